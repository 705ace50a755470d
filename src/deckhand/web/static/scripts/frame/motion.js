/** Cards travel between two views. The new view is usable at once: nothing waits for an animation. */

const TRAVEL = { duration: 320, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @typedef {object} Journey
 * @property {string} to The selector of where a card that has left the view went.
 * @property {boolean} [turnsRound]
 */

/**
 * Run `change`, and move each `data-travel` element from where it was. A new one comes from the
 * element that its `data-from` selects; one that is gone leaves on the journey that `departure` gives.
 * @param {() => void} change
 * @param {(name: string, element: HTMLElement) => Journey | null} departure
 */
export function withTravel(change, departure) {
  if (reducedMotion.matches) return change();
  const before = travellers();
  change();
  const after = travellers();
  for (const [name, { element, box }] of after) {
    const source = element.dataset.from ? document.querySelector(element.dataset.from) : null;
    const origin = before.get(name)?.box ?? source?.getBoundingClientRect();
    if (origin && Math.hypot(origin.x - box.x, origin.y - box.y) > 2) {
      element.animate({ transform: [shift(box, origin), "none"] }, TRAVEL);
    }
  }
  for (const [name, { element, box }] of before) {
    const journey = after.has(name) ? null : departure(name, element);
    if (journey) sendOff(element, box, journey);
  }
}

function travellers() {
  const elements = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-travel]")]);
  return new Map(
    elements.map((element) => [
      element.dataset.travel ?? "",
      { element, box: element.getBoundingClientRect() },
    ]),
  );
}

/** @param {DOMRect} from @param {DOMRect} to */
function shift(from, to) {
  const x = to.x + to.width / 2 - (from.x + from.width / 2);
  const y = to.y + to.height / 2 - (from.y + from.height / 2);
  return `translate(${x}px, ${y}px) scale(${Math.min(to.width / from.width, to.height / from.height)})`;
}

/** @param {HTMLElement} element @param {DOMRect} box @param {Journey} journey */
function sendOff(element, box, { to, turnsRound }) {
  const goal = document.querySelector(to)?.getBoundingClientRect();
  if (!goal) return;
  const ghost = /** @type {HTMLElement} */ (element.cloneNode(true));
  for (const name of ghost.getAttributeNames()) if (name !== "class") ghost.removeAttribute(name);
  ghost.inert = true;
  ghost.setAttribute("aria-hidden", "true");
  ghost.classList.add("ghost");
  const size = { left: box.x, top: box.y, width: box.width, height: box.height };
  for (const [name, pixels] of Object.entries(size)) ghost.style.setProperty(name, `${pixels}px`);
  document.body.append(ghost);
  const pose = (/** @type {string} */ place, /** @type {number} */ angle) => `${place} rotate(${angle}deg)`;
  const still = shift(box, box);
  const transform = turnsRound
    ? [pose(still, 0), pose(still, 180), pose(shift(box, goal), 180)]
    : [still, shift(box, goal)];
  const timing = { duration: TRAVEL.duration * (transform.length - 1), easing: "ease-in-out" };
  ghost.animate({ transform, opacity: [1, 1, 1, 0.3] }, timing).onfinish = () => ghost.remove();
}

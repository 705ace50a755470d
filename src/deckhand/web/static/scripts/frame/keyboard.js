/** A key presses the control that names it in `aria-keyshortcuts`; arrows move within `data-arrows`. */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {KeyboardEvent} event */
export function handleKey(event) {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const name = keyName(event);
  const control = [...(dialog ?? document).querySelectorAll("[aria-keyshortcuts]")].find(
    (element) => element.getAttribute("aria-keyshortcuts") === name && element.getClientRects().length,
  );
  if (control instanceof HTMLElement) {
    event.preventDefault();
    if (!event.repeat || name in ARROWS) control.click();
  } else if (name in ARROWS && !dialog) {
    moveFocus(event, name);
  } else if (event.repeat && name === "Enter") {
    event.preventDefault();
  }
}

/** Layouts without Latin letters, or with shifted digits, go by the key's place. @param {KeyboardEvent} event */
function keyName({ key, code, shiftKey }) {
  const place = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  const letter = /^[a-z0-9]$/i.test(key) ? key.toUpperCase() : key !== "?" && place;
  if (!letter) return key;
  return shiftKey && /[A-Z]/.test(letter) ? `Shift+${letter}` : letter;
}

/** @param {KeyboardEvent} event @param {string} arrow */
function moveFocus(event, arrow) {
  const items = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-arrows] button")]);
  if (!items.length) return;
  event.preventDefault();
  const index = items.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const [across, down] = ARROWS[arrow];
  if (index < 0) items[0].focus();
  else if (across) items.at((index + across) % items.length)?.focus();
  else nearestInColumn(items, items[index], down)?.focus();
}

/** @param {HTMLElement[]} items @param {HTMLElement} from @param {number} down */
function nearestInColumn(items, from, down) {
  const origin = from.getBoundingClientRect();
  const distance = (/** @type {HTMLElement} */ item) => {
    const { x, y } = item.getBoundingClientRect();
    return Math.hypot(x - origin.x, y - origin.y);
  };
  return items
    .filter((item) => (item.getBoundingClientRect().y - origin.y) * down > origin.height / 2)
    .sort((a, b) => distance(a) - distance(b))[0];
}

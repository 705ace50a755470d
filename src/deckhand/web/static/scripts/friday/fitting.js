/** Sizing the cards so that a whole fight is in sight. */

// Rows in card widths, with their gaps.
const FOUR_ABREAST = 4.36;
const THREE_ABREAST = 3.25;
const COMFORTABLE = 88;
const SMALLEST_WITH_WORDS = 62;
const CARD_WIDTHS = [132, 116, 102, 88, 78, 70, 62, 52, 44, 39];

let lastFit = { room: "", count: 0, width: 0 };

/** Use the largest cards with which the whole fight fits. @param {HTMLElement} board */
export function fitCards(board) {
  const scene = board.querySelector(".fight");
  if (!scene) {
    lastFit.room = "";
    return;
  }
  // While real cards are chosen over it, the fight keeps still.
  if (scene.matches("[inert]") && lastFit.room) return;
  const fits = () =>
    [scene, ...scene.querySelectorAll(".side")].every((part) => {
      const last = /** @type {HTMLElement} */ (part.lastElementChild);
      // Offsets ignore transforms, so cards still travelling don't count as overflow.
      return last.offsetTop + last.offsetHeight <= part.clientHeight + 1;
    });
  const sideWidth = scene.querySelector(".cards")?.clientWidth ?? 0;
  const isStacked = sideWidth > scene.clientWidth / 2;
  const widest = isStacked ? sideWidth / FOUR_ABREAST : Math.max(sideWidth / THREE_ABREAST, COMFORTABLE);
  // Each try costs a layout. While the room is the same and the table only grows, larger cards cannot fit.
  const room = `${scene.clientWidth} ${scene.clientHeight}`;
  const count = scene.querySelectorAll(".cards > *").length;
  const limit = room === lastFit.room && count >= lastFit.count ? Math.min(widest, lastFit.width) : widest;
  for (const width of CARD_WIDTHS.filter((width) => width <= limit || width === CARD_WIDTHS.at(-1))) {
    lastFit = { room, count, width };
    board.style.setProperty("--card", `${width}px`);
    board.classList.toggle("tight", width < SMALLEST_WITH_WORDS || board.querySelector(".counsel") !== null);
    if (fits()) return;
  }
}

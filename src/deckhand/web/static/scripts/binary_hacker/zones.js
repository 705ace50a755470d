/** Several players or teams on one screen: each has an open hand, and a key and a zone to touch with. */

import { keyCap } from "../frame/controls.js";
import { h } from "../frame/dom.js";
import { t } from "../frame/words.js";
import { bits, nameOf } from "./pieces.js";
import { hand, heading, seatMarks } from "./seats.js";

/** @import { Own, Table } from "./types" */

/** Far apart, so that several hands fit on one keyboard. */
const KEYS = "QPZMEICB";

/** @param {Table} table */
export function zones(table) {
  const { own, game } = table.view;
  return h(
    "section.zones",
    { "aria-label": t("The players"), "is-many": own.length > 4, "is-small": !game },
    own.map((seat) => zone(table, seat)),
  );
}

/** @param {Table} table @param {Own} own */
function zone(table, own) {
  const { view, act } = table;
  const touch = own.actions.find(({ type }) => type === "touch");
  return h(
    "div.seat.zone",
    seatMarks(view, own.seat),
    heading(view, own.seat),
    view.game && [
      bits(view, view.game.pairs[own.seat]),
      hand(table, own, nameOf(view, own.seat)),
      h(
        "button.button.primary",
        {
          "data-action": "touch",
          "aria-keyshortcuts": KEYS[own.seat],
          "aria-disabled": !touch,
          onclick: touch && (() => act(touch)),
        },
        h("span.unseen", {}, `${nameOf(view, own.seat)}: `),
        h("span", {}, t("Touch!")),
        keyCap(KEYS[own.seat]),
      ),
    ],
  );
}

/** Browsers make no click while another finger is on the screen. @param {HTMLElement} board */
export function pressZonesAtOnce(board) {
  board.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element) target.closest(".zone")?.querySelector("button")?.click();
  });
}

/** The players round the table. */

import { h, icon } from "../frame/dom.js";
import { t } from "../frame/words.js";
import { bits, nameOf, numeral, token } from "./pieces.js";

/** @import { Own, View } from "./types" */

/** The others, clockwise from this seat's left. @param {View} view */
export function rivals(view) {
  const seats = view.seats.map((_, offset) => (view.own[0].seat + offset) % view.seats.length).slice(1);
  return h(
    "section.rivals",
    { "aria-label": t("The other players"), "is-many": seats.length > 4, "is-small": Boolean(view.memory) },
    seats.map((seat) =>
      h(
        "div.seat",
        seatMarks(view, seat),
        heading(view, seat),
        view.game && bits(view, view.game.pairs[seat]),
      ),
    ),
  );
}

/** @param {View} view */
export function ownSeat(view) {
  const { game } = view;
  const me = view.own[0].seat;
  return h(
    "section.seat.own",
    { ...seatMarks(view, me), "aria-label": t("Your seat"), "is-small": !game },
    h("div.assets", {}, heading(view, me), game && bits(view, game.pairs[me])),
    game && hand(view.own[0]),
  );
}

/** @param {View} view @param {number} seat */
function seatMarks({ toMove, round }, seat) {
  return {
    "data-seat": seat,
    "is-to-move": toMove === seat,
    "is-scored": round?.outcome?.seat === seat && round.outcome.kind !== "kept",
    "is-slipped": round?.chooser === seat || round?.falseTouches.some((touch) => touch.seat === seat),
  };
}

/** @param {View} view @param {number} seat */
function heading(view, seat) {
  const { game, memory } = view;
  /** @param {string} picture @param {number} count @param {string} label */
  const counter = (picture, count, label) =>
    h(`span.counter.${picture}`, { role: "img", title: label, "aria-label": label }, icon(picture), count);
  const pairs = memory?.pairs[seat] ?? game?.pairs[seat].length ?? 0;
  const skips = game?.skips[seat] ?? 0;
  return h(
    "div.who",
    {},
    token(view, seat),
    h("b.name", {}, nameOf(view, seat)),
    game && view.toMove === seat && h("span.role", {}, t("Revealer")),
    skips > 0 && counter("pause", skips, t("Turns to miss: {count}", { count: skips })),
    game &&
      seat !== view.me &&
      counter("stack", game.handSizes[seat], t("Cards in hand: {count}", { count: game.handSizes[seat] })),
    counter("star", pairs, t("Pairs: {count}", { count: pairs })),
  );
}

/** @param {Own} own */
function hand({ hand, handHoldsPair }) {
  const cards = hand.map((card, index) => {
    const name = `hand ${card} ${hand.slice(0, index).filter((other) => other === card).length}`;
    return h(
      "li.chip-card",
      { "data-key": name, "data-travel": name, "data-from": "#deck", "data-held": card },
      numeral(card),
    );
  });
  return h(
    "div.held",
    {},
    h("ul.hand", { "aria-label": t("Your hand"), "is-full": hand.length > 6 }, cards),
    !hand.length && h("p.hint", {}, t("Your hand is empty.")),
    handHoldsPair &&
      h("p.hint", {}, t("Matching cards in your hand stay there: a pair needs a revealed card.")),
  );
}

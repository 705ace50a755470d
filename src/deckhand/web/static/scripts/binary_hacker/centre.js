/** The middle of the table: the deck, the open card or the pair that it made, and how the match stands. */

import { h } from "../frame/dom.js";
import { t } from "../frame/words.js";
import { countdown } from "../live/countdown.js";
import { matchOf, numeral, pressing, token } from "./pieces.js";

/** @import { Game, Round, Table, View } from "./types" */

/** @param {Table} table @param {Game} game */
export function centre(table, game) {
  const { view } = table;
  const open = view.phase === "race" ? view.round : null;
  const deadline = open && (open.choiceDeadline ?? open.deadline);
  const deck = h(
    "button.deck",
    { id: "deck", "is-empty": !game.deck, ...pressing(table, "reveal") },
    h("span.unseen", {}, t("Deck")),
    h("b", {}, game.deck),
  );
  return h(
    "section.centre",
    { "data-key": "centre", "aria-label": t("The table") },
    h("div.beside", { "data-key": "deck" }, deck),
    open ? openCard(table, open) : socket(view),
    h(
      "div.beside",
      { "data-key": "facts" },
      deadline
        ? countdown(deadline, open.choiceDeadline ? view.choiceTime : view.countdown * 1000)
        : facts(table),
    ),
  );
}

/**
 * Where the revealed card went, once it has left the view. Nothing flies over a card that is being raced for.
 * @param {View} view @param {string} name
 */
export function departure({ me, round }, name) {
  if (!round?.outcome || !name.startsWith("revealed")) return null;
  const { kind, seat } = round.outcome;
  if (kind !== "kept") return { to: `[data-seat="${seat}"] .bits` };
  return seat === me || me === null ? null : { to: `[data-seat="${seat}"] .stack` };
}

/** @param {Table} table @param {Round} round */
function openCard(table, { card }) {
  return h(
    "button.chip-card.open",
    {
      "data-key": "open",
      "data-travel": `revealed ${table.view.moment}`,
      "data-from": "#deck",
      "data-open-card": card,
      ...pressing(table, "touch"),
    },
    numeral(card),
  );
}

/** A pair stays in sight until the next card, since it is what the game teaches. @param {View} view */
function socket(view) {
  const { round, moment, toMove } = view;
  if (!round?.outcome || round.outcome.kind === "kept")
    return h("div.socket", { "data-key": "socket" }, toMove !== null && token(view, toMove));
  const fromSeat = { "data-travel": `match ${moment}`, "data-from": `[data-seat="${round.outcome.seat}"]` };
  return h(
    "div.pair",
    { "data-key": "pair", "aria-hidden": "true" },
    h("div.chip-card", { "data-travel": `revealed ${moment - 1}` }, numeral(round.card)),
    h("div.chip-card", fromSeat, numeral(matchOf(round.card))),
    h("b", {}, "="),
  );
}

/** @param {Table} table */
function facts({ view, room }) {
  const tableNumber = room?.kind === "class" && room.tableNumber;
  return [
    tableNumber && h("b", {}, t("Table {number}", { number: tableNumber })),
    view.gameCount > 1 &&
      h("span", {}, t("Game {number} of {count}", { number: view.gameNumber, count: view.gameCount })),
  ];
}

/** The middle of the table: the deck and the open card, the Memory grid, or the result. */

import { h, icon } from "../frame/dom.js";
import { t } from "../frame/words.js";
import { countdown } from "../live/countdown.js";
import { nameOf, numeral, offered, token } from "./pieces.js";
import { verdict, victoryReason } from "./story.js";

/** @import { Game, Memory, Table } from "./types" */

/** @param {Table} table */
export function stage(table) {
  const { memory, game } = table.view;
  if (memory) return memoryGrid(table, memory);
  return game && (game.victory ? result(table, game) : centre(table, game));
}

/** @param {Table} table @param {string} type @param {number | null} [value] */
function pressing({ view, act }, type, value = null) {
  const action = offered(view, type, value);
  return { onclick: action && (() => act(action)), "aria-disabled": !action };
}

/** @param {Table} table @param {Game} game */
function centre(table, game) {
  const { view } = table;
  const open = view.phase === "race" ? view.round : null;
  const deadline = open && (open.choiceDeadline ?? open.deadline);
  return h(
    "section.centre",
    { "data-key": "centre", "aria-label": t("The table") },
    h(
      "div.beside",
      { "data-key": "deck" },
      h(
        "button.deck",
        { id: "deck", "is-empty": !game.deck, ...pressing(table, "reveal") },
        h("span.unseen", {}, t("Deck")),
        h("b", {}, game.deck),
      ),
    ),
    open
      ? h(
          "button.chip-card.open",
          {
            "data-key": "open",
            "data-travel": "open",
            "data-from": "#deck",
            "data-open-card": open.card,
            ...pressing(table, "touch"),
          },
          numeral(open.card),
        )
      : h("div.socket", { "data-key": "socket" }, view.toMove !== null && token(view, view.toMove)),
    h(
      "div.beside",
      { "data-key": "facts" },
      deadline
        ? countdown(deadline, open.choiceDeadline ? view.choiceTime : view.countdown * 1000)
        : [
            view.gameCount > 1 &&
              h("b", {}, t("Game {number} of {count}", { number: view.gameNumber, count: view.gameCount })),
            h(
              "span.direction",
              { role: "img", "aria-label": view.clockwise ? t("Clockwise") : t("Counterclockwise") },
              icon(view.clockwise ? "redo" : "undo"),
            ),
          ],
    ),
  );
}

/** @param {Table} table @param {Memory} memory */
function memoryGrid(table, { places }) {
  const cards = places.map((place, index) =>
    h(
      "button.chip-card",
      {
        "data-place": index,
        "data-face": place?.card,
        "is-hidden": !place,
        "is-taken": place && place.owner !== null,
        ...pressing(table, "turn-up", index),
      },
      h("span.unseen", {}, t("Card {number}", { number: index + 1 })),
      place && numeral(place.card),
      place && place.owner !== null && token(table.view, place.owner),
    ),
  );
  return h(
    "section.memory",
    { "data-key": "memory", "aria-label": t("Memory"), "data-arrows": "" },
    h("div.grid", { "is-large": places.length > 16 }, cards),
  );
}

/** @param {Table} table @param {Game} game */
function result({ key, room, view }, game) {
  const isMatch = view.gameCount > 1;
  const headings = [t("Place"), t("Player"), isMatch && t("Games won"), t("Pairs")];
  const rows = view.standings.map(({ seat, rank, gamesWon, pairs }) =>
    h(
      "tr",
      { "is-mine": seat === view.me },
      h("td", {}, rank),
      h(
        "th",
        { scope: "row" },
        h(
          "span.who",
          {},
          token(view, seat),
          nameOf(view, seat),
          view.phase === "over" ? rank === 1 && icon("trophy") : game.winners.includes(seat) && icon("star"),
        ),
      ),
      isMatch && h("td", {}, gamesWon),
      h("td", {}, pairs),
    ),
  );
  const records = Array.from({ length: view.gameNumber }, (_, index) =>
    h(
      "a",
      { href: `${room ? "/join" : "/binary-hacker/tables"}/${key}/games/${index + 1}/record` },
      icon("download"),
      t("Game {number}", { number: index + 1 }),
    ),
  );
  return h(
    "section.result",
    { "data-key": "result", "aria-label": t("Result"), tabindex: 0 },
    h(
      "div.board",
      {},
      h("h2", {}, verdict(view)),
      h("p", {}, victoryReason(view)),
      h(
        "table",
        {},
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            headings.map((text) => text && h("th", { scope: "col" }, text)),
          ),
        ),
        h("tbody", {}, rows),
      ),
      room?.kind !== "class" && h("p.records", {}, records),
      view.breakDeadline !== null && countdown(view.breakDeadline, view.breakTime),
    ),
  );
}

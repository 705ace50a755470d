/** The middle of the table: the choice of an opponent, the fight, or the end. */

import { keyCap } from "../frame/controls.js";
import { art, h, icon } from "../frame/dom.js";
import { signed, t } from "../frame/words.js";
import { explanation, face, opponentHalves, valueBadge } from "./cards.js";
import { game } from "./data.js";
import { dealing } from "./dealing.js";
import { advisedMove, cardKey, litCards, pressCard } from "./picking.js";

/** @import { Ending, Fight, Move, Table, TableCard, View } from "./types" */

const MOST_EMPTY_PLACES = 10;
// Rows in card widths, with their gaps.
const FIVE_ABREAST = 5.5;
const THREE_ABREAST = 3.25;
const SMALLEST_WITH_TITLE = 88;
const CARD_WIDTHS = [132, 116, 102, 88, 78, 70, 62, 52, 44];

let lastFit = { room: "", count: 0, width: 0 };

/** @param {Table} table */
export function stage(table) {
  const { ending, fight, chance } = table.view;
  if (chance && !game.isReplay) return dealing(table, chance);
  if (ending) return endScreen(table.view, ending);
  return fight ? fightScene(table, fight) : choice(table);
}

/** Use the largest cards with which the whole fight fits. @param {HTMLElement} board */
export function fitCards(board) {
  const scene = board.querySelector(".fight");
  if (!scene) {
    lastFit.room = "";
    return;
  }
  const fits = () =>
    [scene, ...scene.querySelectorAll(".side")].every((part) => {
      const last = /** @type {HTMLElement} */ (part.lastElementChild);
      // Offsets ignore transforms, so cards still travelling don't count as overflow.
      return last.offsetTop + last.offsetHeight <= part.clientHeight + 1;
    });
  const sideWidth = scene.querySelector(".cards")?.clientWidth ?? 0;
  const isStacked = sideWidth > scene.clientWidth / 2;
  const widest = isStacked
    ? sideWidth / FIVE_ABREAST
    : Math.max(sideWidth / THREE_ABREAST, SMALLEST_WITH_TITLE);
  // Each try costs a layout. While the room is the same and the table only grows, larger cards cannot fit.
  const room = `${scene.clientWidth} ${scene.clientHeight}`;
  const count = scene.querySelectorAll(".cards > *").length;
  const limit = room === lastFit.room && count >= lastFit.count ? Math.min(widest, lastFit.width) : widest;
  for (const width of CARD_WIDTHS.filter((width) => width <= limit || width === CARD_WIDTHS.at(-1))) {
    lastFit = { room, count, width };
    board.style.setProperty("--card", `${width}px`);
    if (fits()) return;
  }
}

/** @param {Table} table */
function choice(table) {
  const { view, play } = table;
  const cards = view.opponents.map((name, index) => {
    const move = view.moves.find((move) => move.names[0] === name);
    const key = move && String(index + 1);
    const copy = view.opponents.indexOf(name) === index ? name : `${name} twin`;
    return h(
      `${move ? "button" : "div"}.opponent`,
      {
        "data-key": copy,
        "data-travel": `opponent ${copy}`,
        "data-from": view.step === "pirates" ? `[data-pirate="${name}"]` : "#pile-hazardStack",
        "data-move": move?.text,
        "is-advised": move && move === advisedMove(table),
        "aria-keyshortcuts": key,
        onclick: move && (() => play(move)),
      },
      opponentHalves(view, name),
      keyCap(key),
    );
  });
  return h(
    "section.stage.choice",
    { "data-key": "choice", "aria-label": t("Opponents"), "data-arrows": "" },
    cards,
  );
}

/** @param {Table} table @param {Fight} fight */
function fightScene(table, fight) {
  const lit = litCards(table);
  const side = (/** @type {string} */ name) =>
    fight.cards.filter((card) => card.side === name).map((card) => tableCard(table, card, lit));
  const isDrawing = table.view.phase !== "destroy";
  const emptyPlaces = isDrawing && !fight.stopped ? Math.min(fight.freeDraws, MOST_EMPTY_PLACES) : 0;
  const freeNote = fight.stopped ? t("stopped") : t("{count} left", { count: fight.freeDraws });
  return h(
    "section.stage.fight",
    {
      "data-key": "fight",
      "aria-label": t("The fight"),
      "data-arrows": "",
      "is-aiming": lit.size > 0,
      tabindex: 0,
    },
    h(
      "div.opponent.fought",
      { "data-key": fight.opponent, "data-travel": `opponent ${fight.opponent}` },
      opponentHalves(table.view, fight.opponent),
    ),
    tally(table.view, fight),
    h(
      "div.side.free-side",
      { "data-key": "free" },
      h("h2", {}, t("Free cards"), isDrawing && h("span", {}, freeNote)),
      h(
        "div.cards",
        {},
        side("free"),
        Array.from({ length: emptyPlaces }, () => h("span.place")),
      ),
    ),
    h(
      "div.side.paid-side",
      { "data-key": "paid" },
      h("h2", {}, t("Paid cards"), h("span", {}, t("{cost} life each", { cost: fight.paidCost }))),
      h("div.cards", {}, side("paid")),
    ),
  );
}

/** @param {View} view @param {Fight} fight */
function tally(view, { points, target }) {
  if (view.phase === "destroy") {
    return h(
      "div.tally.lost",
      { "data-key": "tally" },
      h("p.sum", {}, icon("destroy"), h("b", {}, view.budget)),
      h("p.outlook", {}, t("left to spend on destroying")),
    );
  }
  return h(
    "div.tally",
    { "data-key": "tally", "is-enough": points >= target },
    h(
      "p.sum",
      {},
      h("span.unseen", {}, t("{points} points against {target}", { points, target })),
      h("b", { "aria-hidden": "true" }, signed(points)),
      h("span", { "aria-hidden": "true" }, `/ ${target}`),
      points >= target && icon("check"),
    ),
    h("progress", {
      max: target || 1,
      value: points >= target ? target || 1 : Math.max(0, points),
      "aria-hidden": "true",
    }),
    h("p.outlook", {}, view.outlook),
  );
}

/** @param {Table} table @param {TableCard} card @param {Map<number | null, Move>} lit */
function tableCard(table, card, lit) {
  const key = cardKey(card.number);
  const isReady = table.view.moves.some((move) => move.verb === "use" && move.card === card.number);
  const advised = advisedMove(table);
  const isAdvised = !lit.size && card.number === (advised?.card ?? advised?.target);
  const notes = [
    card.faceDown && t("Destroyed"),
    card.used && t("Used"),
    card.doubled && t("Doubled"),
    (card.zeroed || !card.counted) && t("Not counted"),
    lit.has(card.number) && t("Can be chosen"),
  ].filter(Boolean);
  const label = [explanation(card.name), ...notes].join(" · ");
  return h(
    "button.card",
    {
      "data-key": card.number,
      "data-card": card.number,
      "data-travel": `card ${card.number}`,
      "data-from": "#pile-stack",
      "aria-label": label,
      title: label,
      "aria-keyshortcuts": key,
      "aria-pressed": String([table.picks.card, table.picks.copied].includes(card.number)),
      "is-lit": lit.has(card.number),
      "is-ready": isReady,
      "is-advised": isAdvised,
      "is-used": card.used && !card.faceDown,
      "is-down": card.faceDown,
      "is-uncounted": !card.counted || card.zeroed,
      onclick: () => pressCard(table, card.number),
    },
    card.faceDown ? h("span.face.back", {}, icon("destroy")) : [face(card.name), valueBadge(card.worth)],
    card.doubled && !card.faceDown && h("span.mark", { "aria-hidden": "true" }, "×2"),
    keyCap(key),
  );
}

/** @param {View} view @param {Ending} ending */
function endScreen(view, ending) {
  const row = (/** @type {string} */ label, /** @type {number} */ points) =>
    h("tr", {}, h("th", { scope: "row" }, label), h("td", {}, signed(points)));
  return h(
    "section.stage.ending",
    { "data-key": "ending", "aria-label": t("The end"), tabindex: 0 },
    h(
      "div.scroll",
      {},
      art(ending.won ? "friday-won" : "friday-lost"),
      h(
        "div",
        {},
        h("h2", {}, ending.headline),
        h("p", {}, ending.cause),
        h(
          "table",
          {},
          h(
            "tbody",
            {},
            ending.lines.map((line) => row(...line)),
          ),
          h("tfoot", {}, row(t("Score"), view.score)),
        ),
        view.assisted && h("p.hint", {}, t("This game was assisted.")),
      ),
    ),
  );
}

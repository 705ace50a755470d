/** The strip under the thumb: the question, and the buttons that answer it. */

import { button, keyCap } from "../frame/controls.js";
import { h, icon } from "../frame/dom.js";
import { t } from "../frame/words.js";
import { afterGame, afterPuzzle } from "./afterwards.js";
import { cardName, explanation, face, valueBadge } from "./cards.js";
import { aidsRow } from "./counsel.js";
import { catalogue, game } from "./data.js";
import { advisedMove, arrangedOrder, cardKey, directUse, isChoosingCopy, litCards } from "./picking.js";

/** @import { ButtonOptions } from "../frame/controls.js" */
/** @import { Move, Table, View } from "./types" */

/** @param {Table} table */
export function dock(table) {
  const { view } = table;
  return h(
    "section.dock",
    { "aria-label": t("Your move") },
    aidsRow(table),
    view.phase === "sort" && sortingTray(table),
    view.lesson &&
      h(
        "div.guide",
        { "data-key": "guide" },
        h("progress", { max: view.lesson.count, value: view.lesson.done, "aria-label": t("Tutorial") }),
        h("p", {}, view.lesson.text),
      ),
    (!view.lesson || table.picks.card !== null) &&
      h("p.prompt", {}, view.reshuffle && h("b.warning", {}, icon("shuffle"), view.reshuffle), prompt(table)),
    h("div.buttons", { "data-key": "buttons" }, game.isReplay ? replayButtons(table) : moveButtons(table)),
  );
}

/** @param {Table} table */
export function prompt(table) {
  const { view, picks } = table;
  const picked = view.fight?.cards.find((card) => card.number === (picks.copied ?? picks.card));
  if (!picked && view.puzzle) {
    const { number, theme } = view.puzzle;
    return `${t("Puzzle {number}: {theme}", { number, theme })} · ${view.puzzle.solved ? t("Solved") : t("Make the best move.")}`;
  }
  if (!picked) return game.isReplay ? (view.log.at(-1)?.join(" ") ?? "") : (view.prompt ?? "");
  if (picked.faceDown)
    return t("{card} is destroyed, and leaves the game after this fight.", { card: cardName(picked.name) });
  if (view.phase !== "fight" || !litCards(table).size) return explanation(picked.name);
  const sentence = catalogue.cards[picked.name].sentence;
  return `${sentence} ${isChoosingCopy(table) ? t("Choose the card to copy.") : t("Choose a lit card.")}`;
}

/** @param {Table} table */
function moveButtons(table) {
  const { view, picks } = table;
  const find = (/** @type {string} */ text) => view.moves.find((move) => move.text === text);
  /** @param {Move | undefined} move @param {string} fallback @param {ButtonOptions} options */
  const offer = (move, fallback, options) =>
    button(move?.label ?? fallback, {
      ...options,
      off: !move,
      press: () => move && table.play(move),
      attributes: { "data-move": move?.text, "is-advised": move && move.text === advisedMove(table)?.text },
    });
  const cancel = button(t("Cancel"), {
    key: "Escape",
    press: () => table.pick({ card: null, copied: null }),
  });
  const use = directUse(table);

  if (view.puzzle?.solved) return afterPuzzle(view.puzzle.next);
  switch (view.phase) {
    case "hazards":
    case "card":
      return [];
    case "choose":
      return [find("skip") && offer(find("skip"), "", { key: "S", icon: "next" })];
    case "fight": {
      if (use && picks.card) {
        const label = t("Use: {power}", { power: powerOf(view, picks.card) });
        return [cancel, offer({ ...use, label }, "", { key: cardKey(picks.card), look: "primary" })];
      }
      if (litCards(table).size) return [cancel];
      const wins = Boolean(find("end")) && (view.fight?.points ?? 0) >= (view.fight?.target ?? 0);
      return [
        offer(find("end"), t("End the fight"), {
          key: "E",
          icon: wins ? "trophy" : "flag",
          look: wins ? "primary" : "plain",
        }),
        offer(find("draw"), t("Draw"), { key: "D", icon: "cards", look: wins ? "plain" : "primary" }),
      ];
    }
    case "again":
      return [
        offer(find("done"), "", { key: "E" }),
        find("again") && offer(find("again"), "", { key: "D", icon: "cards", look: "primary" }),
      ];
    case "sort": {
      const order = arrangedOrder(table);
      const again = find("again");
      return [
        offer(order && { ...order, label: t("Put back") }, "", {
          key: "E",
          icon: "check",
          look: again ? "plain" : "primary",
        }),
        offer(again, t("Look at another"), { key: "D", icon: "sort", look: "primary" }),
      ];
    }
    case "destroy":
      return [offer(find("done"), "", { key: "E", icon: "check", look: "primary" })];
    default:
      return afterGame(view);
  }
}

/** @param {View} view @param {number} number */
function powerOf(view, number) {
  const card = view.fight?.cards.find((card) => card.number === number);
  return (card && catalogue.cards[card.name].power) ?? "";
}

/** @param {Table} table */
function sortingTray({ view, picks, pick }) {
  const kept = picks.order.filter((index) => index !== picks.discarded);
  const placeNames = [t("Top"), t("Second"), t("Third")];
  const places = [...kept, ...picks.order.filter((index) => index === picks.discarded)].map(
    (index, place) => {
      const name = view.lookedAt[index];
      const isDiscarded = index === picks.discarded;
      const [key, discardKey] = ["JKL"[index], "VBN"[index]];
      const toTop = () =>
        pick({
          order: [index, ...picks.order.filter((other) => other !== index)],
          discarded: isDiscarded ? null : picks.discarded,
        });
      return h(
        "div.sorted",
        {
          "data-key": index,
          "data-sorted": index,
          "is-discarded": isDiscarded,
          "data-travel": `look ${index}`,
          "data-from": "#pile-stack",
        },
        h("b", {}, isDiscarded ? t("Discard") : placeNames[place]),
        h(
          "button.card",
          {
            onclick: toTop,
            "aria-keyshortcuts": key,
            title: explanation(name),
            "aria-label": `${t("Move to the top")}: ${explanation(name)}`,
          },
          face(name),
          valueBadge(catalogue.cards[name].value),
          keyCap(key),
        ),
        h(
          "button.button.drop",
          {
            onclick: () => pick({ discarded: isDiscarded ? null : index }),
            "aria-keyshortcuts": discardKey,
            "aria-pressed": String(isDiscarded),
            "aria-label": t("Discard {card}", { card: cardName(name) }),
          },
          icon("trash"),
          keyCap(discardKey),
        ),
      );
    },
  );
  return h("div.tray", { "data-key": "tray", "data-arrows": "", inert: game.isReplay }, places);
}

/** @param {Table} table */
function replayButtons({ view, stepTo }) {
  /** @param {string} label @param {string} picture @param {string} key @param {number} stop */
  const step = (label, picture, key, stop) =>
    button(label, {
      icon: picture,
      key,
      off: stop === view.stop || stop < 0 || stop > view.lastStop,
      press: () => stepTo(stop),
      attributes: { "is-step": true },
    });
  return [
    step(t("First move"), "first", "Home", 0),
    step(t("Back"), "previous", "ArrowLeft", view.stop - 1),
    h("input.scrubber", {
      type: "range",
      min: 0,
      max: view.lastStop,
      value: view.stop,
      "aria-label": t("Move"),
    }),
    step(t("Forward"), "next", "ArrowRight", view.stop + 1),
    step(t("Last move"), "last", "End", view.lastStop),
  ];
}

/** With real cards the player deals: they choose what came to light, from the cards that are possible. */

import { keyCap } from "../frame/controls.js";
import { h } from "../frame/dom.js";
import { t } from "../frame/words.js";
import { cardName, explanation, face, valueBadge } from "./cards.js";
import { catalogue } from "./data.js";

/** @import { Chance, Table } from "./types" */

const KEYS = {
  starting: [..."12345"],
  aging: [..."67890IJKL"],
  knowledge: [..."ABCDEFGHIJKLMNOPQRSTUVWX"].map((letter) => `Shift+${letter}`),
};

/** @param {string} name */
function rank(name) {
  const { kind, hazard, value } = catalogue.cards[name];
  return 10 * Object.keys(KEYS).indexOf(kind) + (hazard?.freeCards ?? (kind === "starting" ? value : 0));
}

const inOrder = Object.keys(catalogue.cards).sort((a, b) => rank(a) - rank(b));

/** A card keeps its key all through every game, so that the fingers can learn it. @param {string} name */
function keyOf(name) {
  const { kind } = catalogue.cards[name];
  return KEYS[kind][inOrder.filter((other) => catalogue.cards[other].kind === kind).indexOf(name)];
}

/** @param {Table} table @param {Chance} chance */
export function dealing(table, chance) {
  const { turnedUp } = table.picks;
  const names = inOrder.filter((name) => chance.names.includes(name));

  /** @param {string} name */
  function choose(name) {
    const copies = chance.names.filter((other) => other === name).length;
    if (turnedUp.includes(name) && copies === 1) return table.pick({ turnedUp: [] });
    const chosen = [...turnedUp, name];
    if (chosen.length < chance.count) return table.pick({ turnedUp: chosen });
    table.play({ text: `${chance.verb} ${chosen.join(" ")}`, warning: null });
  }

  /** @param {string} name */
  function card(name) {
    const key = keyOf(name);
    const attributes = {
      "data-key": name,
      "data-dealt": name,
      "aria-keyshortcuts": key,
      "aria-label": cardName(name),
    };
    return h(
      "button.card",
      {
        ...attributes,
        title: explanation(name),
        "aria-pressed": String(turnedUp.includes(name)),
        onclick: () => choose(name),
      },
      face(name),
      valueBadge(catalogue.cards[name].value),
      keyCap(key),
    );
  }

  const groupOf = (/** @type {string} */ name) =>
    (chance.verb === "hazards" && catalogue.cards[name].hazard?.title) || t("Possible cards");
  const groups = [...new Set(names.map(groupOf))].map((title) =>
    h(
      "div.side",
      { "data-key": title },
      h("h2", {}, title),
      h("div.cards", {}, names.filter((name) => groupOf(name) === title).map(card)),
    ),
  );
  return h(
    "section.stage.dealing",
    {
      "data-key": "dealing",
      "is-over-fight": Boolean(table.view.fight),
      "aria-label": t("Possible cards"),
      "data-arrows": "",
    },
    groups,
  );
}

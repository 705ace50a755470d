/** What lies round the stage: life, the step, the pirates, the piles and the log. */

import { keyCap } from "../frame/controls.js";
import { art, h, icon } from "../frame/dom.js";
import { showDialog } from "../frame/notices.js";
import { t } from "../frame/words.js";
import { cardList, hazardLine, pirateHalves, STEPS } from "./cards.js";
import { catalogue } from "./data.js";

/** @import { Pirate, View } from "./types" */

const LOW_LIFE = 4;

/** @param {View} view */
export function status(view) {
  const reached = STEPS.indexOf(view.step);
  return h(
    "section.status",
    { "aria-label": t("Robinson and the pirates") },
    h(
      "p.life",
      { "is-low": view.life <= LOW_LIFE },
      icon("life"),
      h("span.unseen", {}, t("Life")),
      h("b", { "data-key": view.life }, view.life),
      h("small", {}, `/${view.mostLife}`),
    ),
    h(
      "p.steps",
      {},
      h(
        "span.track",
        {},
        STEPS.map((step, index) =>
          h(`i.${step}`, { "is-now": index === reached, "is-past": index < reached }),
        ),
      ),
      h("b", {}, catalogue.steps[view.step]),
    ),
    view.pirates.map((pirate, index) => pirateChip(view, pirate, index === 0 ? "P" : undefined)),
  );
}

/** @param {View} view @param {Pirate} pirate @param {string | undefined} key */
function pirateChip(view, { name, value, freeCards, beaten }, key) {
  const { title, sentence } = catalogue.pirates[name];
  const showBoth = () =>
    showDialog(
      t("Pirates"),
      h(
        "div.pirate-pair",
        {},
        view.pirates.map((pirate) => h("div.opponent", {}, pirateHalves(pirate))),
      ),
      view.toughPirates && h("p.hint", {}, t("The values include the house rule, tough pirates.")),
    );
  return h(
    "button.pirate",
    { "data-pirate": name, "is-beaten": beaten, "aria-keyshortcuts": key, onclick: showBoth },
    art(name),
    h(
      "span.about",
      {},
      h("b", {}, title),
      h("span", {}, t("Free cards: {count}", { count: freeCards })),
      h("span", {}, sentence),
    ),
    h("b.worth", {}, beaten ? [icon("check"), h("span.unseen", {}, t("Beaten"))] : value),
  );
}

/** @param {View} view @param {boolean} counts Whether to list the face-down piles too. */
export function piles({ piles, reshuffle, counting }, counts) {
  /** @param {string} heading @param {string[]} names @param {(name: string) => string | null} [more] */
  const countedOut = (heading, names, more) =>
    counts && names.length > 0 ? [h("h3", {}, heading), cardList(counted(names), more)] : [];
  const known = (/** @type {string} */ heading, /** @type {string[]} */ names) =>
    names.length > 0 && [h("h3", {}, heading), cardList(names.map((name) => [name, 1]))];
  return h(
    "section.piles",
    { "aria-label": t("Piles") },
    pile("stack", t("Stack"), reshuffle ? "shuffle" : "stack", "Q", piles.stack, () => [
      h(
        "p",
        {},
        t(
          "Robinson draws from here. When a card is needed and none is left, the discards are reshuffled with an aging card.",
        ),
      ),
      ...(known(t("On top, in this order"), piles.knownTop) || []),
      ...countedOut(t("In an unknown order"), counting.stack),
      ...(counts && counting.unseen
        ? [h("p", {}, t("Unseen aging cards: {count}", { count: counting.unseen }))]
        : []),
      ...(known(t("At the bottom, in this order"), piles.knownBottom) || []),
    ]),
    pile("discard", t("Discards"), "discard", "W", piles.discard.length, () => [
      cardList(counted(piles.discard)),
    ]),
    pile("aging", t("Aging"), "aging", "A", piles.aging, () => [
      h(
        "p",
        {},
        t(
          "Each reshuffle takes one of these, unseen. The last three are the worst. A reshuffle with none left ends the game.",
        ),
      ),
      ...countedOut(t("Not seen yet"), counting.aging),
    ]),
    pile("destroyed", t("Destroyed"), "destroy", "X", piles.destroyed.length, () => [
      cardList(counted(piles.destroyed)),
    ]),
    pile("hazardStack", t("Hazards"), "hazard", "T", piles.hazardStack, () => [
      h(
        "p",
        {},
        t(
          "The hazards still to come in this step. When they run out, the next step begins with those that were set aside.",
        ),
      ),
      ...countedOut(t("In an unknown order"), counting.hazardStack, namedHazard),
    ]),
    pile("hazardDiscard", t("Set aside"), "flag", "Y", piles.hazardDiscard.length, () => [
      cardList(counted(piles.hazardDiscard), namedHazard),
    ]),
  );
}

/**
 * @param {string} id @param {string} title @param {string} picture @param {string} key @param {number} count
 * @param {() => HTMLElement[]} contents
 */
function pile(id, title, picture, key, count, contents) {
  const look = () => showDialog(t("{pile}: {count}", { pile: title, count }), contents());
  return h(
    "button.pile",
    {
      id: `pile-${id}`,
      "aria-keyshortcuts": key,
      "is-empty": !count,
      "is-due": picture === "shuffle",
      onclick: look,
    },
    h("span.count", {}, icon(picture), h("b", {}, count), keyCap(key)),
    h("span.label", {}, title),
  );
}

/** Each name with its count, best card first. @param {string[]} names @returns {[string, number][]} */
function counted(names) {
  return [...new Set(names)]
    .sort((a, b) => catalogue.cards[b].value - catalogue.cards[a].value)
    .map((name) => [name, names.filter((other) => other === name).length]);
}

/** @param {string} name */
function namedHazard(name) {
  return `${catalogue.cards[name].hazard?.title} · ${hazardLine(name)}`;
}

/** Newest first. @param {View} view */
export function log(view) {
  const entries = view.log.filter((entry) => entry.length).map((entry) => h("li", {}, entry.join(" ")));
  return h("section.log", { "aria-label": t("What happened") }, h("ol", {}, entries.reverse()));
}

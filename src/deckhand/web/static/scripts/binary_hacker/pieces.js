/** Cards, tokens and rows of bits. */

import { h, icon } from "../frame/dom.js";
import { t } from "../frame/words.js";

/** @import { View } from "./types" */

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸";

/** For running text. @param {string} card */
export function written(card) {
  return card.replace(/\^(\d)/, (_, exponent) => RAISED[Number(exponent)]);
}

/** For the screen reader, which would say "23". @param {string} card */
export function spoken(card) {
  const [, exponent] = card.split("^");
  return exponent ? t("2 to the power of {exponent}", { exponent }) : card;
}

/** `2³ = 8`, from either card. @param {string} card */
export function equation(card) {
  const exponent = Number(card.split("^")[1] ?? Math.log2(Number(card)));
  return `2${RAISED[exponent]} = ${2 ** exponent}`;
}

/** @param {string} card */
export function numeral(card) {
  const [base, exponent] = card.split("^");
  return [
    h(
      "span.numeral",
      { "aria-hidden": "true", "is-long": base.length > 2 },
      base,
      exponent && h("sup", {}, exponent),
    ),
    h("span.unseen", {}, spoken(card)),
  ];
}

/** The action, if it is on offer. @param {View} view @param {string} type @param {number | null} [value] */
export function offered(view, type, value = null) {
  return view.own
    .flatMap(({ actions }) => actions)
    .find((action) => action.type === type && action.value === value);
}

/** @param {View} view @param {number} seat */
export function nameOf(view, seat) {
  if (seat === view.me) return t("You");
  const { name, bot } = view.seats[seat];
  /** @type {Record<string, string>} */
  const bots = {
    Bit: t("Bit"),
    Byte: t("Byte"),
    Nibble: t("Nibble"),
    Pixel: t("Pixel"),
    Chip: t("Chip"),
    Logic: t("Logic"),
    Cache: t("Cache"),
  };
  return (bot && bots[name]) || name;
}

/** @param {View} view @param {number} seat */
export function token(view, seat) {
  const name = view.seats[seat].token;
  return h(`span.token.${name}`, {}, icon(`token-${name}`));
}

/** An Asset Area: a lamp for each pair's value, and the number that they spell. @param {View} view @param {number[]} pairs */
export function bits(view, pairs) {
  const lit = view.bits.filter((value) => pairs.includes(value));
  const number = lit.reduce((sum, value) => sum + value, 0);
  const lamps = view.bits.map((value) => {
    const count = pairs.filter((pair) => pair === value).length;
    return h(
      "span.bit",
      { "is-on": count > 0, "is-twice": count > 1 },
      h("small", {}, value),
      h("b", {}, Math.min(count, 1)),
    );
  });
  const label = lit.length
    ? t("Bits lit: {bits}, which make {number}", { bits: lit.join(", "), number })
    : t("No bits lit");
  return h(
    "div.bits",
    { role: "img", "aria-label": label, "is-wide": view.bits.length > 4 },
    lamps,
    h("span.spelt", {}, `= ${number}`),
  );
}

/** The pupils, one to a row: their figures, and what the teacher can do for each. */

import { tableHead, written } from "../binary_hacker/pieces.js";
import { h, icon } from "../frame/dom.js";
import { confirmed } from "../frame/notices.js";
import { t } from "../frame/words.js";
import { beforeAndAfter, perCent, seconds } from "./figures.js";
import { order } from "./orders.js";

/** @import { DeskView, PupilResults, Stage, Tally } from "./types" */

const WEAK_BELOW = 70;

/** @param {DeskView} view */
export function register({ figures, pupils, stage }) {
  if (!figures.pupils.length) return h("p.hint", {}, t("Nobody has joined yet."));
  const headings = [
    t("Name"),
    t("Number"),
    stage === "playing" && t("Table"),
    t("Right answers"),
    t("False touches"),
    t("Matches let go"),
    ...figures.class.powers.map((_, exponent) => written(`2^${exponent}`)),
    t("Check"),
    t("No race"),
    t("Change device"),
    t("Remove"),
  ];
  return h(
    "table.figures",
    {},
    tableHead(headings),
    h(
      "tbody",
      {},
      figures.pupils.map((pupil) => row(pupil, pupils[pupil.id], stage)),
    ),
  );
}

/** @param {PupilResults} pupil @param {DeskView["pupils"][number]} state @param {Stage} stage */
function row(pupil, { table, isOnline, canChangeDevice, unhurried }, stage) {
  const { id, name } = pupil;
  const noRace = {
    role: "switch",
    "aria-checked": String(unhurried),
    "aria-label": t("No race for {name}", { name }),
    onclick: () => order("unhurry", { pupil: id, on: !unhurried }),
  };
  return h(
    "tr",
    { "data-key": id },
    h(
      "th",
      { scope: "row" },
      h("span", {}, name),
      !isOnline && stage !== "closed" && h("small", {}, t("Not connected")),
    ),
    h("td", {}, pupil.number),
    stage === "playing" && h("td", {}, table),
    tally(pupil),
    h("td", {}, pupil.falseTouches),
    h("td", {}, pupil.letGo),
    pupil.powers.map(tally),
    h("td", {}, beforeAndAfter(pupil)),
    h("td", {}, h("button.switch", noRace)),
    h(
      "td",
      {},
      canChangeDevice && tool("phone", t("Another device for {name}", { name }), () => release(pupil)),
    ),
    h(
      "td",
      {},
      tool("trash", t("Remove {name}", { name }), () => remove(pupil)),
    ),
  );
}

/** @param {string} picture @param {string} label @param {() => unknown} onclick */
function tool(picture, label, onclick) {
  return h("button.tool", { "aria-label": label, title: label, onclick }, icon(picture));
}

/** @param {Tally} tally */
function tally({ accuracy, seconds: speed }) {
  return h(
    "td",
    { "is-weak": accuracy !== null && accuracy < WEAK_BELOW },
    h("b", {}, perCent(accuracy)),
    speed !== null && h("small", {}, seconds(speed)),
  );
}

/** @param {PupilResults} pupil */
async function release({ id, name, number }) {
  const question = t(
    "They join again on any device with the number {number}, and keep their seat and figures.",
    { number: number ?? "" },
  );
  if (await confirmed(t("Another device for {name}", { name }), question, t("Change device")))
    order("release", { pupil: id });
}

/** @param {PupilResults} pupil */
async function remove({ id, name }) {
  const question = t(
    "They leave the class and its figures, and their browser cannot join again in this lesson.",
  );
  if (await confirmed(t("Remove {name}", { name }), question, t("Remove"))) order("remove", { pupil: id });
}

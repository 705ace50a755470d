/** The pupils, one to a row: their figures, and what the teacher can do for each. */

import { written } from "../binary_hacker/pieces.js";
import { h, icon } from "../frame/dom.js";
import { confirmed } from "../frame/notices.js";
import { t } from "../frame/words.js";
import { beforeAndAfter, head, perCent, seconds } from "./figures.js";
import { order } from "./orders.js";

/** @import { DeskView, PupilResults, Tally } from "./types" */

const WEAK_BELOW = 70;

/** @param {DeskView} view */
export function register({ figures, pupils }) {
  if (!figures.pupils.length) return h("p.hint", {}, t("Nobody has joined yet."));
  const headings = [
    t("Name"),
    t("Number"),
    t("Table"),
    t("Accuracy"),
    t("False touches"),
    t("Matches let go"),
    ...figures.class.powers.map((_, exponent) => written(`2^${exponent}`)),
    t("Check"),
    t("No race"),
    t("Remove"),
  ];
  return h(
    "table.figures",
    {},
    head(headings),
    h(
      "tbody",
      {},
      figures.pupils.map((pupil) => row(pupil, pupils[pupil.id])),
    ),
  );
}

/** @param {PupilResults} pupil @param {DeskView["pupils"][number]} state */
function row(pupil, { table, isOnline, unhurried }) {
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
    h("th", { scope: "row" }, h("span", {}, name), !isOnline && h("small", {}, t("Not connected"))),
    h("td", {}, pupil.number),
    h("td", {}, table),
    tally(pupil),
    h("td", {}, pupil.falseTouches),
    h("td", {}, pupil.letGo),
    pupil.powers.map(tally),
    h("td", {}, beforeAndAfter(pupil)),
    h("td", {}, h("button.switch", noRace)),
    h(
      "td",
      {},
      h(
        "button.tool",
        { "aria-label": t("Remove {name}", { name }), onclick: () => remove(pupil) },
        icon("trash"),
      ),
    ),
  );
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
async function remove({ id, name }) {
  const question = t(
    "They leave the class and its figures, and their browser cannot join again in this lesson.",
  );
  if (await confirmed(t("Remove {name}", { name }), question, t("Remove"))) order("remove", { pupil: id });
}

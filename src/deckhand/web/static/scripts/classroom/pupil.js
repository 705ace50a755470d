/** A pupil's screen away from the table. */

import { h, icon } from "../frame/dom.js";
import { t } from "../frame/words.js";
import { check } from "./check.js";

/** @import { PupilView } from "./types" */

/** @param {string} code @param {PupilView} view */
export function pupilScreen(code, view) {
  if (view.check?.question || view.check?.review?.length) return check(code, view.check);
  const [picture, line] = situation(view);
  return [
    h("div.emblem", {}, icon(picture)),
    h("p.badge", {}, t("Your name"), h("b", { translate: "no" }, view.name)),
    h("h2.waiting", { "data-say": line }, line),
  ];
}

/** @param {PupilView} view */
function situation({ stage, paused, check, tableNumber }) {
  if (paused) return ["pause", t("Paused. Listen to your teacher.")];
  if (check) return ["check", check.number === check.count ? t("All done. Thank you!") : t("Time is up.")];
  if (stage === "closed") return ["flag", t("This lesson is over.")];
  if (tableNumber) return ["stack", t("You join table {number} at its next game.", { number: tableNumber })];
  return ["token-rocket", t("You are in! Wait for your teacher to start.")];
}

/** A pupil's screen away from the table. */

import { button } from "../frame/controls.js";
import { art, h } from "../frame/dom.js";
import { t } from "../frame/words.js";
import { check } from "./check.js";

/** @import { PupilView } from "./types" */

/** @param {string} code @param {PupilView} view */
export function pupilScreen(code, view) {
  if (view.check?.question || view.check?.review?.length) return check(code, view.check);
  const [picture, line] = situation(view);
  return [
    art(picture),
    h("p.badge", {}, t("Your name"), h("b", { translate: "no" }, view.name)),
    h("h2.waiting", { "data-say": line }, line),
    view.stage === "playing" &&
      !view.paused &&
      button(t("How to play"), { icon: "help", attributes: { "data-open": "help" } }),
  ];
}

/** @param {PupilView} view */
function situation({ stage, paused, check, tableNumber }) {
  if (paused) return ["robot-pausing", t("Paused. Listen to your teacher.")];
  if (check)
    return ["robot-waving", check.number === check.count ? t("All done. Thank you!") : t("Time is up.")];
  if (stage === "closed") return ["robot-cheering", t("This lesson is over.")];
  if (tableNumber)
    return ["robot-waving", t("You join table {number} at its next game.", { number: tableNumber })];
  return ["robot-waving", t("You are in! Wait for your teacher to start.")];
}

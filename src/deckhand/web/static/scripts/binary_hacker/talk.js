/** The table's commentary: what happened, what is awaited, and why an answer was wrong. */

import { art, h, icon } from "../frame/dom.js";
import { t } from "../frame/words.js";
import { lessonLines } from "./lesson.js";
import { nameOf } from "./pieces.js";
import { news, prompt } from "./story.js";

/** @import { View } from "./types" */

/** @param {View} view */
export function talk(view) {
  const latest = news(view).slice(-2);
  return h(
    "div.talk",
    { "data-key": "talk" },
    h(
      "p.ticker",
      {},
      latest.map((line) => h("span.news", {}, line)),
      h("b", {}, prompt(view)),
    ),
    lesson(view),
    art("robot-waving"),
  );
}

/** A shared screen has room for one lesson: that of the latest false touch. @param {View} view */
function lesson(view) {
  const seat = view.me ?? view.round?.chooser ?? view.round?.falseTouches.at(-1)?.seat;
  const own = view.own.find((own) => own.seat === seat);
  if (!own?.lesson) return null;
  const [what, why] = lessonLines(own.lesson);
  // It stays for slow readers, and must not be taken for advice on the card that lies open now.
  const isPast = view.phase === "race" && !own.hasAnswered;
  const who = view.me === null ? `${nameOf(view, own.seat)}: ` : "";
  return h(
    "div.lesson",
    {},
    icon("bulb"),
    h("p", {}, h("span", {}, who + (isPast ? t("Earlier: {what}", { what }) : what)), h("b", {}, why)),
  );
}

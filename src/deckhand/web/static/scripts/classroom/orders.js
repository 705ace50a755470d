/** The teacher's buttons, on the projector and at the desk alike. */

import { post } from "../frame/api.js";
import { button, noteMove } from "../frame/controls.js";
import { embedded } from "../frame/dom.js";
import { confirmed, toast } from "../frame/notices.js";
import { t } from "../frame/words.js";

/** @import { ButtonOptions } from "../frame/controls.js" */
/** @import { ProjectorView } from "./types" */

/** @type {string} */
export const code = embedded("data").code;
export const api = `/_api/classes/${code}`;

/** @param {string} type @param {{ on?: boolean, pupil?: number }} [details] */
export function order(type, details = {}) {
  noteMove();
  return post(api, { type, ...details }).catch(toast);
}

/** @param {ProjectorView} view */
export function orders({ stage, paused, locked, names }) {
  /** @param {string} label @param {string} type @param {ButtonOptions} options @param {boolean} [on] */
  const offer = (label, type, options, on) =>
    button(label, { press: () => order(type, { on }), attributes: { "data-key": type }, ...options });
  if (stage === "closed")
    return [offer(t("Reopen for the next lesson"), "reopen", { icon: "play", look: "primary" })];
  const off = !names.length;
  const isPlaying = stage === "playing";
  return [
    isPlaying
      ? offer(
          paused ? t("Go on") : t("Pause all"),
          "pause",
          { icon: paused ? "play" : "pause", look: "primary" },
          !paused,
        )
      : offer(t("Start the game"), "start", {
          icon: "play",
          look: stage === "after" ? "plain" : "primary",
          off,
        }),
    isPlaying && offer(t("Reshuffle tables"), "reshuffle", { icon: "shuffle", off }),
    stage === "gathering" && offer(t("Check before"), "before", { icon: "list", off }),
    (isPlaying || stage === "gathering") && offer(t("Check after"), "after", { icon: "check", off }),
    offer(locked ? t("Unlock the room") : t("Lock the room"), "lock", { icon: "token-key" }, !locked),
    offer(t("End the lesson"), "close", {
      icon: "flag",
      look: stage === "after" ? "primary" : "plain",
      press: endLesson,
    }),
  ];
}

async function endLesson() {
  const question = t("All games stop. The figures are kept, and you can reopen the class next lesson.");
  if (await confirmed(t("End the lesson"), question, t("End the lesson"))) order("close");
}

/** One line on how things stand. @param {ProjectorView} view */
export function status({ stage, paused, names, check }) {
  const count = names.length;
  if (check) return t("Check: {finished} of {count} have finished", { finished: check.finished, count });
  if (stage === "closed") return t("This lesson is over.");
  if (paused) return t("Paused. Listen to your teacher.");
  return stage === "playing" ? t("Playing: {count}", { count }) : t("Joined: {count}", { count });
}

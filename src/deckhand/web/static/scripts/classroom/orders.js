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

/** The steps of a lesson, in their order. No button changes its place, and the next one is lit. @param {ProjectorView} view */
export function orders(view) {
  const { stage, paused, locked, names, check } = view;
  if (stage === "closed") return [offer(t("Reopen for the next lesson"), "reopen", { icon: "redo" })];
  const isEmpty = !names.length;
  const isPlaying = stage === "playing";
  /** @param {"before" | "after"} occasion @param {string} label @param {ButtonOptions} options */
  const checking = (occasion, label, options) =>
    stage === occasion
      ? offer(t("Two more minutes"), occasion, {
          icon: "plus",
          off: !check?.isOver || check.finished === names.length,
        })
      : offer(label, occasion, { icon: "check", ...options });
  return [
    checking("before", t("Check before"), { off: isEmpty || stage !== "gathering" }),
    isPlaying
      ? offer(paused ? t("Go on") : t("Pause all"), "pause", {
          icon: paused ? "play" : "pause",
          look: "primary",
          press: () => order("pause", { on: !paused }),
        })
      : offer(t("Start the game"), "start", {
          icon: "play",
          look: stage === "gathering" || (stage === "before" && isCheckDone(view)) ? "primary" : "plain",
          off: isEmpty,
        }),
    checking("after", t("Check after"), { off: isEmpty, press: checkAfter }),
    offer(t("End the lesson"), "close", {
      icon: "flag",
      look: stage === "after" && isCheckDone(view) ? "primary" : "plain",
      press: endLesson,
    }),
    offer(t("Reshuffle tables"), "reshuffle", { icon: "shuffle", off: isEmpty || !isPlaying }),
    offer(locked ? t("Unlock the room") : t("Lock the room"), "lock", {
      icon: "token-key",
      press: () => order("lock", { on: !locked }),
    }),
  ];
}

/** @param {string} label @param {string} type @param {ButtonOptions} options */
function offer(label, type, options) {
  return button(label, { press: () => order(type), attributes: { "data-key": type }, ...options });
}

async function checkAfter() {
  const question = t(
    "All games stop, and pupils see the right answers afterwards. It can be taken once in a lesson.",
  );
  if (await confirmed(t("Check after"), question, t("Check after"))) order("after");
}

async function endLesson() {
  const question = t("All games stop. The figures are kept, and you can reopen the class next lesson.");
  if (await confirmed(t("End the lesson"), question, t("End the lesson"))) order("close");
}

/** @param {ProjectorView} view */
export function isCheckDone({ check, names }) {
  return Boolean(check && (check.isOver || check.finished === names.length));
}

/** One line on how things stand. @param {ProjectorView} view */
export function status({ stage, paused, names, check }) {
  const count = names.length;
  if (check) return t("Check: {finished} of {count} have finished", { finished: check.finished, count });
  if (stage === "closed") return t("This lesson is over.");
  if (paused) return t("Paused. Listen to your teacher.");
  return stage === "playing" ? t("Playing: {count}", { count }) : t("Joined: {count}", { count });
}

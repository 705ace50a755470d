/** The sound of a change at the table. It reads only what every seat is shown, so it gives no hand away. */

import { winners } from "./story.js";

/** @import { Cue } from "../frame/sound.js" */
/** @import { Memory, View } from "./types" */

/** @param {View} before @param {View} after @returns {Cue | null} */
export function cue(before, after) {
  const { memory, round, me } = after;
  const isMine = (/** @type {number | null} */ seat) => me === null || seat === me;
  if (memory) {
    if (turnedUp(memory) <= turnedUp(before.memory)) return null;
    return memory.isPair && isMine(after.toMove) ? "good" : "card";
  }
  if (before.moment === after.moment) return slips(after).length > slips(before).length ? slip(after) : null;
  if (after.game?.victory) return winners(after).some(isMine) ? "win" : "lose";
  if (!round) return "shuffle";
  if (!round.outcome) return "reveal";
  if (round.outcome.kind !== "kept" && isMine(round.outcome.seat)) return "good";
  return slips(after).length > slips(before).length ? slip(after) : "card";
}

/** @param {Memory | null} memory */
function turnedUp(memory) {
  return memory?.places.filter((place) => place?.owner === null).length ?? 0;
}

/** Who has touched falsely in this round, the latest last. @param {View} view */
function slips({ round }) {
  const paid = round?.falseTouches.map(({ seat }) => seat) ?? [];
  return round && round.chooser !== null ? [...paid, round.chooser] : paid;
}

/** @param {View} view @returns {Cue} */
function slip(view) {
  return view.me === null || slips(view).at(-1) === view.me ? "bad" : "tap";
}

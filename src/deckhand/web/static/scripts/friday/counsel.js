/** The coach at the table: hints in three steps, the verdict on a puzzle, and the aids that can be switched on. */

import { get } from "../frame/api.js";
import { button } from "../frame/controls.js";
import { h, icon } from "../frame/dom.js";
import { announce, toast } from "../frame/notices.js";
import { signed, t } from "../frame/words.js";
import { game } from "./data.js";
import { whenCoachIsReady } from "./patience.js";

/** @import { Counsel, Table, View, Weighed } from "./types" */

export const HINTS = ["nudge", "facts", "move"];

/**
 * Fetch the coach's word on a topic into `table.counsel`, unless the table has moved on by then.
 * @param {Table} table @param {string} topic @param {() => void} draw
 */
export async function consult(table, topic, draw, { hasJustAssisted = false } = {}) {
  /** @type {Counsel} */
  const counsel = { topic, lines: [t("The coach is thinking…")], moves: [], isClose: false, hasJustAssisted };
  table.counsel = counsel;
  draw();
  const answer = await ask(topic, (notice) => {
    counsel.lines = [notice];
    draw();
    return table.counsel === counsel;
  });
  if (table.counsel !== counsel) return;
  table.counsel = answer && { ...counsel, lines: [], ...answer };
  draw();
  if (answer) announce(document.querySelector(".counsel-body")?.textContent ?? "");
}

/** @param {Table} table @param {() => void} draw */
export async function updateWinChance(table, draw) {
  const { view } = table;
  if (!table.aids.winChance || !view.moves.length || !view.assisted) return;
  const answer = await ask("chance", () => table.view === view, true);
  if (!answer || table.view !== view) return;
  table.winChance = answer;
  draw();
}

/** @param {string} topic @param {(notice: string) => boolean} keepWaiting @param {boolean} [quietly] */
function ask(topic, keepWaiting, quietly) {
  return whenCoachIsReady(() => get(`/_api/friday/games/${game.id}/counsel/${topic}`), keepWaiting).catch(
    (error) => {
      if (!quietly) toast(error);
      return null;
    },
  );
}

/** @param {Table} table */
export function counselPanel(table) {
  const { counsel, view } = table;
  if (!counsel) return null;
  const step = HINTS.indexOf(counsel.topic);
  const titles = [t("Think about this"), t("The facts"), t("The coach’s move")];
  const title = titles[step] ?? (view.puzzle?.solved ? t("That’s it!") : t("There is a better move"));
  const advised = step === 2 && view.moves.find((move) => move.text === counsel.moves[0]?.text);
  return h(
    "section.counsel",
    { "aria-label": t("Hint"), "data-key": "counsel" },
    h("div.counsel-head", {}, icon(step < 0 && view.puzzle?.solved ? "trophy" : "hint"), h("h2", {}, title)),
    button(t("Close"), {
      look: "tool",
      icon: "close",
      isIconOnly: true,
      key: "Escape",
      press: table.closeCounsel,
    }),
    h(
      "div.counsel-body",
      { tabindex: 0, role: "group", "aria-label": title, "data-key": counsel.topic },
      counsel.lines.map((line) => h("p", {}, line)),
      counsel.moves.map((move, rank) =>
        weighed(move, rank === 0 && (step === 2 || Boolean(view.puzzle?.solved))),
      ),
      counsel.isClose && h("p.hint", {}, t("The first two are almost equally good.")),
      counsel.hasJustAssisted &&
        !view.puzzle &&
        h("p.hint", {}, t("With a hint, this game is left out of your statistics.")),
      view.puzzle &&
        counsel.moves.length > 0 &&
        h(
          "p.hint",
          {},
          t("Each move was played out to the end {games} times.", { games: view.puzzle.games }),
        ),
    ),
    step >= 0 &&
      h(
        "div.buttons",
        {},
        step < 1 && button(t("Facts"), { press: () => table.hint("facts") }),
        step < 2
          ? button(t("Answer"), { key: "C", press: () => table.hint("move") })
          : button(t("Play it"), {
              key: "C",
              look: "primary",
              off: !advised,
              press: () => advised && table.play(advised, { followsCoach: !view.puzzle }),
            }),
      ),
  );
}

/** @param {Weighed} move @param {boolean} isBest */
function weighed({ label, win, life, reasons }, isBest) {
  return h(
    "div.weighed",
    { "is-better": isBest },
    h("b", {}, label),
    h(
      "span.numbers",
      {},
      game.mode === "puzzle"
        ? t("Games won: {chance}", { chance: win })
        : t("win {chance} · final life {life}", { chance: win, life }),
    ),
    reasons.length > 0 && h("p", {}, reasons.join(" ")),
  );
}

/** @param {Table} table */
export function aidsRow({ view, aids, winChance }) {
  if (view.ending || !(aids.counting || aids.winChance)) return null;
  return h(
    "p.aids",
    { "data-key": "aids" },
    aids.counting && countingAids(view).map((text) => h("span", {}, text)),
    aids.winChance &&
      h(
        "span.win-chance",
        {},
        t("Win chance"),
        h("progress", { value: winChance?.win ?? 0, "aria-hidden": "true" }),
        h("b", {}, winChance?.percent ?? "…"),
      ),
  );
}

/** @param {View} view */
function countingAids({ counting: { mean, nextWins }, fight }) {
  const isShort = fight && fight.points < fight.target;
  return [
    mean !== null && t("Next card: {mean} on average", { mean: signed(Number(mean.toFixed(1))) }),
    isShort && nextWins !== null && t("It wins: {chance}%", { chance: Math.round(100 * nextWins) }),
  ].filter((text) => text !== false && text !== null);
}

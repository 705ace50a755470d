/** Where to go when a game or a puzzle is over. */

import { postAndGo } from "../frame/api.js";
import { button, noteMove } from "../frame/controls.js";
import { toast } from "../frame/notices.js";
import { t } from "../frame/words.js";
import { game } from "./data.js";

const HIGHEST_LEVEL = 4;

/** @param {string} label @param {string} address @param {object} body */
function onward(label, address, body) {
  const press = () => {
    noteMove();
    postAndGo(address, body).catch(toast);
  };
  return button(label, { key: "N", icon: "play", look: "primary", press });
}

/** @param {import("./types").View} view */
export function afterGame({ level, toughPirates, ending }) {
  if (game.mode === "tutorial") return [onward(t("Play a real game"), "/_api/friday/games", { level })];
  const review = button(t("Review"), { key: "V", icon: "hint", href: `/friday/games/${game.id}/review` });
  if (game.mode === "companion") {
    return [
      review,
      button(t("New game"), { key: "N", icon: "play", look: "primary", href: "/friday/companion" }),
    ];
  }
  const climbs = ending?.won && game.mode === "dealt" && level < HIGHEST_LEVEL;
  const next = { level: climbs ? level + 1 : level, house: toughPirates ? "tough-pirates" : null };
  return [
    review,
    onward(
      climbs ? t("Try level {level}", { level: next.level }) : t("New game"),
      "/_api/friday/games",
      next,
    ),
  ];
}

/** @param {string | null} next */
export function afterPuzzle(next) {
  return [
    button(t("All puzzles"), { key: "L", icon: "list", href: "/friday/puzzles" }),
    next && onward(t("Next puzzle"), "/_api/friday/puzzles", { puzzle: next }),
  ];
}

/** The strip under the thumb: what happened, and this seat's buttons. */

import { postAndGo } from "../frame/api.js";
import { button, noteMove } from "../frame/controls.js";
import { h } from "../frame/dom.js";
import { toast } from "../frame/notices.js";
import { t } from "../frame/words.js";
import { offered } from "./pieces.js";
import { news, prompt } from "./story.js";

/** @import { ButtonOptions } from "../frame/controls.js" */
/** @import { Table, View } from "./types" */

/** @param {View} view */
export function ticker(view) {
  return h("p.ticker", {}, h("span", {}, news(view).slice(-2).join(" ")), h("b", {}, prompt(view)));
}

/** @param {Table} table */
export function dock(table) {
  return h("section.dock.buttons", { "aria-label": t("Your move"), "data-key": "dock" }, buttons(table));
}

/** @param {Table} table */
function buttons({ id, view, act }) {
  /** @param {string} label @param {string} type @param {ButtonOptions} options @param {number | null} [value] */
  const offer = (label, type, options, value = null) => {
    const action = offered(view, type, value);
    const attributes = { "data-action": type, "data-key": `${type} ${value}` };
    return button(label, { ...options, off: !action, press: () => action && act(action), attributes });
  };
  const choices = view.own.flatMap(({ actions }) => actions).filter(({ type }) => type === "choose");
  if (choices.length) {
    return choices.map(({ value }, index) =>
      offer(
        value ? t("Give back {value}", { value }) : t("Miss a turn"),
        "choose",
        { key: String(index), look: value ? "plain" : "primary" },
        value,
      ),
    );
  }
  switch (view.phase) {
    case "memory":
      return [offer(t("Skip to the game"), "ready", { key: "N", icon: "last" })];
    case "memory-over":
      return [offer(t("Start the game"), "ready", { key: "N", icon: "play", look: "primary" })];
    case "game-over":
      return [offer(t("Next game"), "ready", { key: "N", icon: "play", look: "primary" })];
    case "over": {
      const again = () => {
        noteMove();
        postAndGo(`/_api/binary-hacker/tables/${id}/rematch`, {}).catch(toast);
      };
      return [
        button(t("Options"), { key: "O", icon: "list", href: "/binary-hacker" }),
        button(t("Play again"), { key: "N", icon: "play", look: "primary", press: again }),
      ];
    }
    default:
      if (view.toMove === view.me)
        return [offer(t("Reveal"), "reveal", { key: "R", icon: "stack", look: "primary" })];
      return [
        offer(t("Pass"), "pass", { key: "P" }),
        offer(t("Touch!"), "touch", { key: "T", icon: "hand", look: "primary" }),
      ];
  }
}

/** The strip under the thumb: this seat's buttons. */

import { postAndGo } from "../frame/api.js";
import { button, noteMove } from "../frame/controls.js";
import { h } from "../frame/dom.js";
import { toast } from "../frame/notices.js";
import { t } from "../frame/words.js";
import { order } from "./gathering.js";
import { offered } from "./pieces.js";

/** @import { ButtonOptions } from "../frame/controls.js" */
/** @import { Table } from "./types" */

/** @param {Table} table */
export function dock(table) {
  return h("section.dock.buttons", { "aria-label": t("Your move"), "data-key": "dock" }, buttons(table));
}

/**
 * @param {Table} table
 * @param {string} label
 * @param {string} type
 * @param {ButtonOptions} options
 * @param {number | null} [value]
 */
function offer({ view, act }, label, type, options, value = null) {
  const action = offered(view, type, value);
  const attributes = { "data-action": type, "data-key": `${type} ${value}` };
  return button(label, { ...options, off: !action, press: () => action && act(action), attributes });
}

/** @param {Table} table */
function buttons(table) {
  const { view } = table;
  if (offered(view, "back")) return [offer(table, t("I’m back"), "back", { key: "B", look: "primary" })];
  const choices = view.own.flatMap(({ actions }) => actions).filter(({ type }) => type === "choose");
  if (choices.length) {
    return choices.map(({ value }, index) => {
      const label = value ? t("Give back {value}", { value }) : t("Miss a turn");
      return offer(table, label, "choose", { key: String(index), look: value ? "plain" : "primary" }, value);
    });
  }
  switch (view.phase) {
    case "memory":
      return [offer(table, t("Skip to the game"), "ready", { key: "N", icon: "last" })];
    case "memory-over":
      return [goOn(table, t("Start the game"))];
    case "game-over":
      return [goOn(table, t("Next game"))];
    case "over":
      return afterTheMatch(table);
    default:
      return inARound(table);
  }
}

/** @param {Table} table @param {string} label */
function goOn(table, label) {
  return offer(table, label, "ready", { key: "N", icon: "play", look: "primary" });
}

/** @param {Table} table */
function inARound(table) {
  const { me, toMove, phase, pick } = table.view;
  if (me === null ? phase === "reveal" : toMove === me)
    return [offer(table, t("Reveal"), "reveal", { key: "R", icon: "stack", look: "primary" })];
  if (me === null) return [offer(table, t("Nobody claims it"), "pass", { key: "N" })];
  return [
    offer(table, t("Pass"), "pass", { key: "P" }),
    !pick && offer(table, t("Touch!"), "touch", { key: "T", icon: "hand", look: "primary" }),
  ];
}

/** @param {Table} table */
function afterTheMatch(table) {
  const { key, room, view } = table;
  if (room) {
    const isMaker = room.kind === "party" && room.isMaker;
    return [
      isMaker && button(t("Change seats"), { key: "O", icon: "list", press: order(key, "gather") }),
      goOn(table, t("Play again")),
    ];
  }
  const again = () => {
    noteMove();
    postAndGo(`/_api/binary-hacker/tables/${key}/rematch`, {}).catch(toast);
  };
  return [
    button(t("Options"), {
      key: "O",
      icon: "list",
      href: view.me === null ? "/binary-hacker/friends" : "/binary-hacker",
    }),
    button(t("Play again"), { key: "N", icon: "play", look: "primary", press: again }),
  ];
}

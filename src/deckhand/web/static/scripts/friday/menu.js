/** Undo and redo in the bar, and the game's menu. */

import { button } from "../frame/controls.js";
import { h } from "../frame/dom.js";
import { showDialog } from "../frame/notices.js";
import { t } from "../frame/words.js";
import { game } from "./data.js";

/** @import { Table } from "./types" */

const address = `/friday/games/${game.id}`;

/** @param {Table} table */
export function historyTools({ view, undo, redo }) {
  if (game.isReplay)
    return [button(t("To the table"), { look: "tool", icon: "play", key: "G", href: address })];
  return [
    button(t("Undo"), { look: "tool", icon: "undo", key: "U", off: !view.canUndo, press: undo }),
    button(t("Redo"), { look: "tool", icon: "redo", key: "R", off: !view.canRedo, press: redo }),
  ];
}

/** @param {Table} table */
export function menu({ view, resign }) {
  const { deal } = game;
  const facts = [
    t("Level {level}", { level: view.level }),
    deal ? t("Deal {deal}", { deal: deal.number }) : t("Imported"),
    view.toughPirates && t("Tough pirates"),
    view.assisted && t("Assisted"),
  ];
  const closing = { "data-close": "" };
  return [
    h("p", {}, facts.filter(Boolean).join(" · ")),
    button(t("New and past games"), { icon: "plus", key: "N", href: "/friday" }),
    deal && button(t("Share this deal"), { icon: "link", key: "L", press: () => share(deal.link) }),
    !game.isReplay && button(t("Step through"), { icon: "list", key: "G", href: `${address}/replay` }),
    button(t("Export"), { icon: "download", key: "O", href: `${address}/record`, attributes: closing }),
    view.moves.length > 0 &&
      button(t("Resign"), { icon: "flag", key: "Q", press: resign, attributes: closing }),
  ];
}

/** @param {string} link */
function share(link) {
  const field = /** @type {HTMLInputElement} */ (
    h("input", { readonly: true, value: new URL(link, location.href).href })
  );
  const outcome = h("p.hint", { role: "status" });
  const copy = () => {
    field.select();
    // The clipboard API needs HTTPS, which a school's network doesn't have.
    outcome.textContent = document.execCommand("copy") ? t("Copied.") : t("Copy the link by hand.");
  };
  showDialog(
    t("Share this deal"),
    h("p", {}, t("The same deal number gives the same pirates and the same shuffles, on any Deckhand.")),
    h("label.field", {}, t("Link"), field),
    button(t("Copy the link"), { icon: "link", key: "C", look: "primary", press: copy }),
    outcome,
  );
}

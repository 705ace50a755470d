/** Telling and asking: the screen reader, toasts and dialogs. */

import { button } from "./controls.js";
import { byId, h, icon } from "./dom.js";
import { t } from "./words.js";

const TOAST_MS = 5000;
const ANNOUNCEMENTS_KEPT = 10;
let toastTimer = 0;

/** @param {string} text */
export function announce(text) {
  const announcer = byId("announcer");
  announcer.append(h("p", {}, text));
  if (announcer.childElementCount > ANNOUNCEMENTS_KEPT) announcer.firstElementChild?.remove();
}

/** @param {unknown} message Text or an error; an empty text takes the toast away. */
export function toast(message) {
  byId("toast").textContent = message instanceof Error ? message.message : String(message);
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}

/** @param {HTMLElement} dialog */
export function openDialog(dialog) {
  if (!(dialog instanceof HTMLDialogElement)) return;
  dialog.showModal();
  dialog.dispatchEvent(new Event("open"));
}

/**
 * @param {string} title
 * @param {...import("./dom.js").Child} content
 * @returns {Promise<string>} Once it is closed: the `data-close` of the button that closed it.
 */
export function showDialog(title, ...content) {
  const close = h("button.tool", { "data-close": "", "aria-label": t("Close") }, icon("close"));
  const dialog = /** @type {HTMLDialogElement} */ (
    h(
      "dialog",
      { "aria-label": title },
      h("div.dialog-head", {}, h("h2", {}, title), close),
      h("div.dialog-body", { tabindex: 0, role: "group", "aria-label": title }, ...content),
    )
  );
  document.body.append(dialog);
  openDialog(dialog);
  return new Promise((resolve) => {
    // The close event comes a moment after the press, when a quick player's next key may already be in.
    dialog.addEventListener("click", ({ target }) => {
      const pressed = target instanceof Element && target.closest("[data-close]");
      if (pressed) resolve(pressed.getAttribute("data-close") ?? "");
    });
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve("");
    });
  });
}

/** @param {string} title @param {string} question @param {string} yes */
export async function confirmed(title, question, yes) {
  const answers = h(
    "div.buttons",
    {},
    button(t("Go back"), { key: "N", attributes: { "data-close": "", autofocus: true } }),
    button(yes, { key: "Y", look: "danger", attributes: { "data-close": "yes" } }),
  );
  return (await showDialog(title, h("p", {}, question), answers)) === "yes";
}

/** Whether sound is wanted. The browser remembers it, for both games and all its tabs. */

import { iconAddress } from "./dom.js";

const KEY = "deckhand-sound";
/** Among thirty other devices a page starts silent, and a choice lasts only as long as its tab. */
const isQuiet = document.body.classList.contains("quiet");
const memory = isQuiet ? sessionStorage : localStorage;

export function isSoundOn() {
  return isQuiet ? memory.getItem(KEY) === "on" : memory.getItem(KEY) !== "off";
}

/** Bring the page's `data-sound` buttons to life. */
export function wireSoundSwitches() {
  const switches = document.querySelectorAll("[data-sound]");
  const show = () => {
    for (const control of switches) {
      control.setAttribute("aria-pressed", String(isSoundOn()));
      control.querySelector("use")?.setAttribute("href", iconAddress(isSoundOn() ? "sound" : "silence"));
    }
  };
  for (const control of switches) {
    control.addEventListener("click", () => {
      memory.setItem(KEY, isSoundOn() ? "off" : "on");
      show();
    });
  }
  window.addEventListener("storage", show);
  window.addEventListener("pageshow", show);
  show();
}

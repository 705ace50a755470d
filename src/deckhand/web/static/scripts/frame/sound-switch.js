/** Whether sound is wanted. The browser remembers it, for both games and all its tabs. */

import { iconAddress } from "./dom.js";

const KEY = "deckhand-sound";

export function isSoundOn() {
  return localStorage.getItem(KEY) !== "off";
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
      localStorage.setItem(KEY, isSoundOn() ? "off" : "on");
      show();
    });
  }
  window.addEventListener("storage", show);
  window.addEventListener("pageshow", show);
  show();
}

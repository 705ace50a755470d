/** Following a table. The server holds each request until this seat's view changes. */

import { get, Refusal } from "../frame/api.js";
import { toast } from "../frame/notices.js";

const RETRY_MS = 1000;

/**
 * While the page is hidden or a dialog covers it we stop asking, and a table that nobody watches stands still.
 * @param {string} address
 * @param {(view: import("./types").View, now: number) => void} show
 */
export function follow(address, show) {
  /** @type {AbortController | undefined} */
  let watching;

  /** @param {AbortSignal} signal */
  async function watch(signal) {
    let known = "";
    let wasLost = false;
    while (!signal.aborted) {
      try {
        const { view, tag, now } = await get(`${address}?known=${known}`, signal);
        if (wasLost) toast("");
        [known, wasLost] = [tag, false];
        show(view, now);
      } catch (error) {
        if (signal.aborted) return;
        if (!(error instanceof Refusal)) throw error;
        toast(error);
        if (error.status === 404) return;
        [known, wasLost] = ["", true];
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  function reconsider() {
    watching?.abort();
    if (document.hidden || document.querySelector("dialog[open]")) return;
    watching = new AbortController();
    watch(watching.signal);
  }

  for (const change of ["visibilitychange", "open", "close"]) {
    document.addEventListener(change, reconsider, { capture: true });
  }
  reconsider();
}

/** The daily deal's number is the date, as in 20261225, so it is the same for everybody. */

import { byId } from "../frame/dom.js";

const button = /** @type {HTMLButtonElement} */ (byId("daily"));

button.addEventListener("click", () => {
  const today = new Date();
  const field = /** @type {HTMLInputElement} */ (button.form?.elements.namedItem("deal"));
  field.value = String(today.getFullYear() * 10000 + (today.getMonth() + 1) * 100 + today.getDate());
});

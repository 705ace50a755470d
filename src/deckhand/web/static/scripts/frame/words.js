import { embedded } from "./dom.js";

/** @type {Record<string, string>} */
const words = embedded("words");

/**
 * Translate. The catalogue's extractor finds each call, so `text` must be a plain string.
 * @param {string} text
 * @param {Record<string, string | number>} [values]
 */
export function t(text, values = {}) {
  return (words[text] ?? text).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {number} number */
export function signed(number) {
  return String(number).replace("-", "−");
}

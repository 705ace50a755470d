/** Readings above the kanji on pupils' pages. Without a list of readings in the page, text stays as it is. */

import { h, render } from "../frame/dom.js";

const READING = /(\p{sc=Han}+)\((.+?)\)/gu;
/** @type {string[]} */
const entries = JSON.parse(document.getElementById("readings")?.textContent ?? "[]");
const dictionary = new Map(entries.map((entry) => [entry.replace(READING, "$1"), entry]));
let words = pattern([]);

/** Names cannot be read from a dictionary. @param {string[]} names */
export function leaveUnread(names) {
  words = pattern(names);
}

/** `render`, with furigana. @param {Element} parent @param {...import("../frame/dom.js").Child} children */
export function paint(parent, ...children) {
  render(parent, [...annotate(h("div", {}, ...children)).childNodes]);
}

/** The longest word wins. @param {string[]} names */
function pattern(names) {
  const known = [...dictionary.keys(), ...names].sort((a, b) => b.length - a.length);
  return new RegExp(`(${known.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`);
}

/** @param {Element} root */
function annotate(root) {
  if (!dictionary.size) return root;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) {
    const parts = text.data.split(words);
    const isExempt = text.parentElement?.closest(
      "ruby-text, [translate=no], .unseen, option, script, noscript",
    );
    // One wrapper, so that a flex or grid parent still sees a single item.
    if (parts.length > 1 && !isExempt) text.replaceWith(h("ruby-text", {}, parts.flatMap(withRuby)));
  }
  return root;
}

/** @param {string} word */
function withRuby(word) {
  const parts = dictionary.get(word)?.split(READING) ?? [word];
  // A screen reader reads kanji itself, and would say everything twice.
  const ruby = (/** @type {number} */ at) =>
    h("ruby", {}, parts[at], h("rt", { "aria-hidden": "true" }, parts[at + 1]));
  return parts.map((part, at) => [part, at % 3 === 1 && ruby(at), null][at % 3]);
}

annotate(document.body);
for (const line of document.querySelectorAll("#toast, .error")) {
  new MutationObserver(() => annotate(line)).observe(line, { childList: true });
}

/** The grid of Memory. */

import { h } from "../frame/dom.js";
import { t } from "../frame/words.js";
import { numeral, pressing, token } from "./pieces.js";

/** @import { Memory, Table } from "./types" */

/** @param {Table} table @param {Memory} memory */
export function memoryGrid(table, { places }) {
  const cards = places.map((place, index) =>
    h(
      "button.chip-card",
      {
        "data-place": index,
        "data-face": place?.card,
        "is-hidden": !place,
        "is-taken": place && place.owner !== null,
        ...pressing(table, "turn-up", index),
      },
      h("span.unseen", {}, t("Card {number}", { number: index + 1 })),
      place && numeral(place.card),
      place && place.owner !== null && token(table.view, place.owner),
    ),
  );
  return h(
    "section.memory",
    { "data-key": "memory", "aria-label": t("Memory"), "data-arrows": "" },
    h("div.grid", { "is-large": places.length > 16 }, cards),
  );
}

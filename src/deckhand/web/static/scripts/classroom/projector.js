/** What the whole room sees: the way in, who is there, and the tables. Never anybody's mistakes. */

import { bits } from "../binary_hacker/pieces.js";
import { art, byId, h } from "../frame/dom.js";
import { t } from "../frame/words.js";
import { Connection } from "../live/connection.js";
import { countdown, runCountdown } from "../live/countdown.js";
import { paint } from "../live/furigana.js";
import { Invitation } from "../live/invitation.js";
import { code, orders, status } from "./orders.js";

/** @import { ProjectorView } from "./types" */

const invitation = new Invitation(byId("invitation"), code);

/** @param {ProjectorView} view */
function show(view) {
  if (view.isGone) return location.assign("/classroom");
  byId("projector").dataset.stage = view.stage;
  byId("invitation").hidden = view.locked || view.stage === "closed";
  invitation.expect(view.stage === "gathering" && !view.names.length);
  paint(byId("status"), status(view));
  paint(byId("scene"), scene(view));
  paint(byId("orders"), orders(view));
  runCountdown(connection);
}

/** @param {ProjectorView} view */
function scene({ stage, names, tables, check, change }) {
  if (check)
    return check.isOver ? h("p.headline", {}, t("Time is up.")) : countdown(check.deadline, check.span);
  if (stage === "closed") {
    const values = { before: change?.before ?? 0, after: change?.after ?? 0 };
    return [
      art("binary-hero"),
      h("p.headline", {}, t("Well played, everybody!")),
      change && h("p.lead", {}, t("The class’s score in the check: {before} before, {after} after", values)),
    ];
  }
  if (stage === "playing")
    return h(
      "ol.tables",
      { "is-many": tables.length > 6, "is-crowded": tables.length > 8 },
      tables.map(table),
    );
  return names.length
    ? h(
        "ul.names",
        { translate: "no", "is-many": names.length > 20 },
        names.map((name) => h("li", { "data-key": name }, name)),
      )
    : h("p.lead", {}, t("Names appear here as pupils join."));
}

/** @param {ProjectorView["tables"][number]} table @param {number} index */
function table({ names, game, games, pairs, bits: values }, index) {
  return h(
    "li",
    {},
    h(
      "div.table-head",
      {},
      h("h3", {}, t("Table {number}", { number: index + 1 })),
      h("small", {}, game ? t("Game {number} of {count}", { number: game, count: games }) : t("Memory")),
    ),
    h(
      "ul",
      { translate: "no" },
      names.map((name) => h("li", {}, name)),
    ),
    bits({ bits: values }, pairs),
  );
}

const connection = new Connection("projector", code, show);

/** Friends gather before the game. */

import { post } from "../frame/api.js";
import { button } from "../frame/controls.js";
import { h, icon } from "../frame/dom.js";
import { toast } from "../frame/notices.js";
import { t } from "../frame/words.js";
import { nameOf, token } from "./pieces.js";

/** @import { Party } from "./types" */

const MOST_SEATS = 8;

/** @param {string} code @param {string} type @param {number} [value] */
export function order(code, type, value) {
  return () => post(`/_api/parties/${code}`, { type, value }).catch(toast);
}

/** @param {string} code @param {Party} party */
export function gathering(code, party) {
  const { seats, isMaker, member } = party;
  const bots = seats.filter(({ bot }) => bot).length;
  const waiting =
    party.stage === "playing"
      ? t("They are playing now. You join the next match.")
      : t("Waiting for {name} to start…", { name: seats[0].name });
  return [
    h("h2", {}, t("At the table")),
    h(
      "ul.company",
      {},
      seats.map((_, number) => person(code, party, number, bots)),
      seats.length < 2 && h("li.hint", {}, t("Wait for a friend, or add a bot.")),
    ),
    isMaker
      ? h(
          "div.buttons",
          {},
          button(t("Add a bot"), {
            key: "B",
            icon: "plus",
            off: seats.length === MOST_SEATS,
            press: order(code, "bots", bots + 1),
          }),
          button(t("Start"), {
            key: "N",
            icon: "play",
            look: "primary",
            off: seats.length < 2,
            press: order(code, "start"),
          }),
        )
      : [
          h("p.lead", { "data-say": waiting }, waiting),
          button(t("Leave"), { press: order(code, "remove", member) }),
        ],
  ].flat();
}

/** @param {string} code @param {Party} party @param {number} number @param {number} bots */
function person(code, party, number, bots) {
  const { member } = party.seats[number];
  const name = nameOf({ seats: party.seats, me: null }, number);
  const remove = member === null ? order(code, "bots", bots - 1) : order(code, "remove", member);
  return h(
    "li.who",
    { "data-key": member ?? name, "data-say": t("{name} is here.", { name }) },
    token(party, number),
    h("b.name", {}, name),
    member === party.member && h("small", {}, t("You")),
    member === null && h("small", {}, t("Bot")),
    party.isMaker &&
      member !== party.member &&
      h("button.tool", { "aria-label": t("Remove {name}", { name }), onclick: remove }, icon("close")),
  );
}

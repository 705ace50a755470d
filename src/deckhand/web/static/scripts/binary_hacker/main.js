/** Binary Hacker's table: it shows this seat's view, and sends back one of the actions on offer. */

import { post } from "../frame/api.js";
import { noteMove } from "../frame/controls.js";
import { byId, embedded, render } from "../frame/dom.js";
import { withTravel } from "../frame/motion.js";
import { announce, toast } from "../frame/notices.js";
import { t } from "../frame/words.js";
import { follow } from "./connection.js";
import { dock, ticker } from "./dock.js";
import { spoken } from "./pieces.js";
import { ownSeat, rivals } from "./seats.js";
import { stage } from "./stage.js";
import { news, prompt, verdict } from "./story.js";

/** @import { Table, View } from "./types" */

const { id } = embedded("data");
const api = `/_api/binary-hacker/tables/${id}`;
const board = byId("table");
/** Table time minus this page's time. */
let clockOffset = 0;
/** @type {string[]} */
let announced = [];

/** @param {View} view @param {number} now */
function show(view, now) {
  clockOffset = now - performance.now();
  /** @type {Table} */
  const table = {
    id,
    view,
    act(action) {
      noteMove();
      post(api, { ...action, moment: view.moment }).catch(toast);
    },
  };
  const taker = view.round?.outcome?.seat;
  withTravel(
    () => render(board, rivals(view), stage(table), ticker(view), ownSeat(view), dock(table)),
    () => (taker === undefined ? null : { to: `[data-seat="${taker}"] .bits` }),
  );
  Object.assign(board.dataset, { phase: view.phase, moment: view.moment });
  tell(view);
  tickCountdown();
}

/** Announce each line once. @param {View} view */
function tell(view) {
  const turnedUp = view.memory?.places.flatMap((place) => (place?.owner === null ? [place.card] : []));
  const shown = turnedUp ?? (view.phase === "race" && view.round ? [view.round.card] : []);
  const lines = [
    ...shown.map((card) => t("The card is {card}.", { card: spoken(card) })),
    ...news(view),
    view.game?.victory ? verdict(view) : prompt(view),
    view.own[0].hand.length ? `${t("Your hand")}: ${view.own[0].hand.map(spoken).join(", ")}` : "",
  ];
  const fresh = lines.filter((line) => line && !announced.includes(line));
  announced = lines;
  if (fresh.length) announce(fresh.join(" "));
}

let frame = 0;

function tickCountdown() {
  cancelAnimationFrame(frame);
  const dial = board.querySelector(".countdown");
  if (!(dial instanceof HTMLElement) || document.querySelector("dialog[open]")) return;
  const left = Math.max(0, Number(dial.dataset.deadline) - (performance.now() + clockOffset));
  render(dial, Math.ceil(left / 1000));
  dial.style.setProperty("--left", String(left / Number(dial.dataset.span)));
  frame = requestAnimationFrame(tickCountdown);
}

follow(api, show);

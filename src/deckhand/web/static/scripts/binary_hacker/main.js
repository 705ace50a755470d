/** A player's page. It shows the table, or the room while there is none, and sends back what is on offer. */

import { pupilScreen } from "../classroom/pupil.js";
import { button, noteMove } from "../frame/controls.js";
import { byId, embedded, h } from "../frame/dom.js";
import { withTravel } from "../frame/motion.js";
import { announce } from "../frame/notices.js";
import { sound } from "../frame/sound.js";
import { t } from "../frame/words.js";
import { Connection } from "../live/connection.js";
import { runCountdown } from "../live/countdown.js";
import { leaveUnread, paint } from "../live/furigana.js";
import { Invitation } from "../live/invitation.js";
import { centre, departure } from "./centre.js";
import { cue } from "./cues.js";
import { dock } from "./dock.js";
import { gathering } from "./gathering.js";
import { memoryGrid } from "./memory.js";
import { result } from "./result.js";
import { ownSeat, rivals } from "./seats.js";
import { spokenLines } from "./story.js";
import { talk } from "./talk.js";
import { pressZonesAtOnce, zones } from "./zones.js";

/** @import { Room, Sight, Table, View } from "./types" */

/** A finger on its way to Touch must not land on the button that takes its place. */
const SETTLING_MS = 700;

const { screen, key } = embedded("data");
const board = byId("table");
/** @type {Sight} */
let sight = {};
/** @type {Invitation | undefined} */
let invitation;
let cardShownAt = 0;
let isSettling = false;
/** @type {string[]} */
let announced = [];

/** @param {Sight} next */
function show(next) {
  const [before, after] = [sight.table, next.table];
  if (before?.moment !== after?.moment || before?.phase !== after?.phase) {
    cardShownAt = performance.now();
    isSettling = Boolean(before?.own.some(({ actions }) => actions.some(({ type }) => type === "touch")));
    if (isSettling) setTimeout(settle, SETTLING_MS);
  }
  sight = next;
  draw();
  const heard = before && after && cue(before, after);
  if (heard) sound(heard);
}

function settle() {
  isSettling = false;
  draw();
}

function draw() {
  const { table, room = null } = sight;
  const shown = room?.kind === "class" && room.paused ? null : table;
  // At the table a pupil is "You", and must still know the name that the teacher calls.
  if (room?.kind === "class") document.querySelector("h1")?.replaceChildren(room.name);
  allowHelp(!(room?.kind === "class" && room.check?.question));
  board.hidden = !shown;
  byId("room").hidden = Boolean(shown);
  if (shown) drawTable(shown, room);
  else drawRoom(room);
  runCountdown(connection);
}

/** @param {View} view @param {Room | null} room */
function drawTable(view, room) {
  const isOnHold = isSettling && view.phase !== "race";
  /** @type {Table} */
  const table = {
    key,
    room,
    view: isOnHold ? { ...view, own: view.own.map((own) => ({ ...own, actions: [] })) } : view,
    act(action) {
      // On a shared screen, two taps in a row are two people.
      if (view.me !== null || action.type !== "touch") noteMove();
      connection.act({ ...action, moment: view.moment, reaction: performance.now() - cardShownAt });
    },
  };
  const parts =
    view.me === null
      ? [stage(table), talk(view), zones(table)]
      : [rivals(view), stage(table), talk(view), ownSeat(table)];
  leaveUnread(view.seats.map(({ name }) => name));
  paint(byId("company"));
  withTravel(
    () => paint(board, parts, dock(table)),
    (name) => departure(view, name),
  );
  Object.assign(board.dataset, { phase: view.phase, moment: view.moment });
  board.classList.toggle(
    "teaching",
    view.own.some(({ lesson }) => lesson),
  );
  invitation?.expect(false);
  tell(spokenLines(view));
}

/** @param {Table} table */
function stage(table) {
  const { memory, game } = table.view;
  if (memory) return memoryGrid(table, memory);
  return game && (game.victory ? result(table) : centre(table, game));
}

/** The help lists the powers of two, which are the answers to the check. @param {boolean} isAllowed */
function allowHelp(isAllowed) {
  document.querySelector(".bar [data-open=help]")?.toggleAttribute("hidden", !isAllowed);
  if (!isAllowed) /** @type {HTMLDialogElement} */ (byId("help")).close();
}

/** @param {Room | null} room */
function drawRoom(room) {
  const isInviting = room?.kind === "party" && room.stage === "gathering";
  paint(board);
  delete board.dataset.phase;
  byId("invitation").hidden = !isInviting;
  byId("room").classList.toggle("narrow", !isInviting);
  if (isInviting) invitation ??= new Invitation(byId("invitation"), key);
  invitation?.expect(isInviting && room.seats.filter(({ bot }) => !bot).length === 1);
  const company = byId("company");
  paint(company, !room ? gone() : room.kind === "party" ? gathering(key, room) : pupilScreen(key, room));
  tell([...company.querySelectorAll("[data-say]")].map((line) => line.getAttribute("data-say") ?? ""));
}

function gone() {
  return [
    h("h2", { "data-say": t("You have no seat here now.") }, t("You have no seat here now.")),
    button(t("Join again"), { href: `/join?code=${key}`, look: "primary" }),
  ];
}

/** Announce each line once. @param {string[]} lines */
function tell(lines) {
  const fresh = lines.filter((line) => line && !announced.includes(line));
  announced = lines;
  if (fresh.length) announce(fresh.join(" "));
}

const connection = new Connection(screen, key, show);
pressZonesAtOnce(board);

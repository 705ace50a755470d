/** What `deckhand/binary_hacker/view.py` sends. Seats are numbers, and times are the table's milliseconds. */

import type { PupilView } from "../classroom/types";

export interface Seat {
  name: string;
  token: string;
  bot: string | null;
}

export interface Action {
  /** Null for everybody at this screen. */
  seat: number | null;
  type: string;
  value: number | null;
}

export interface Round {
  card: string;
  revealer: number;
  deadline: number | null;
  chooser: number | null;
  choiceDeadline: number | null;
  falseTouches: { seat: number; returned: number | null }[];
  outcome: Outcome | null;
}

export interface Outcome {
  kind: "claimed" | "matched" | "kept";
  seat: number;
  rival: number | null;
  byLot: boolean;
  reaction: number | null;
  margin: number | null;
}

export interface Lesson {
  verdict: "false-touch" | "let-go";
  card: string;
  mistaken: string | null;
}

/** What only this screen is told about a seat. */
export interface Own {
  seat: number;
  hand: string[];
  handHoldsPair: boolean;
  actions: Action[];
  hasAnswered: boolean;
  isResting: boolean;
  isReady: boolean;
  lesson: Lesson | null;
}

export interface Game {
  deck: number;
  handSizes: number[];
  pairs: number[][];
  skips: number[];
  winners: number[];
  victory: "primary" | "secondary" | null;
}

export interface Memory {
  places: ({ card: string; owner: number | null } | null)[];
  pairs: number[];
  isPair: boolean | null;
}

export interface View {
  /** Null when several people share this screen. */
  me: number | null;
  own: Own[];
  moment: number;
  phase: "memory" | "memory-over" | "reveal" | "race" | "game-over" | "over";
  toMove: number | null;
  clockwise: boolean;
  anyFour: boolean;
  pick: boolean;
  unhurried: boolean;
  countdown: number;
  breakTime: number;
  breakDeadline: number | null;
  choiceTime: number;
  bits: number[];
  gameNumber: number;
  gameCount: number;
  seats: (Seat & { away: boolean })[];
  memory: Memory | null;
  game: Game | null;
  round: Round | null;
  standings: { seat: number; rank: number; gamesWon: number; pairs: number }[];
}

export interface Party {
  kind: "party";
  stage: "gathering" | "playing";
  member: number;
  isMaker: boolean;
  seats: (Seat & { member: number | null })[];
}

export type Room = Party | PupilView;

/** Both are missing for somebody who has no seat any more. */
export interface Sight {
  table?: View | null;
  room?: Room | null;
}

/** What the parts of the screen are drawn from, and what they can do. */
export interface Table {
  key: string;
  room: Room | null;
  view: View;
  act(action: Action): void;
}

/** What `deckhand/binary_hacker/view.py` sends. Seats are numbers, and times are the table's milliseconds. */

export interface Action {
  type: string;
  value: number | null;
}

export interface Round {
  card: string;
  revealer: number;
  deadline: number | null;
  answered: boolean;
  chooser: number | null;
  choiceDeadline: number | null;
  falseTouches: { seat: number; returned: number | null }[];
  outcome: { kind: "claimed" | "matched" | "kept"; seat: number } | null;
}

export interface Game {
  deck: number;
  hand: string[];
  handHoldsPair: boolean;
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
  me: number;
  moment: number;
  phase: "memory" | "memory-over" | "reveal" | "race" | "game-over" | "over";
  toMove: number | null;
  clockwise: boolean;
  anyFour: boolean;
  countdown: number;
  choiceTime: number;
  bits: number[];
  gameNumber: number;
  gameCount: number;
  seats: { name: string; token: string; bot: string | null }[];
  actions: Action[];
  memory: Memory | null;
  game: Game | null;
  round: Round | null;
  standings: { seat: number; rank: number; gamesWon: number; pairs: number }[];
}

/** What the parts of the screen are drawn from, and what they can do. */
export interface Table {
  id: string;
  view: View;
  act(action: Action): void;
}

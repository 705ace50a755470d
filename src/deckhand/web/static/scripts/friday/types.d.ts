/** What `deckhand/friday/view.py` sends. */

export interface PrintedCard {
  title: string;
  value: number;
  power: string | null;
  sentence: string;
  icon: string;
  copies: number;
  kind: "starting" | "aging" | "knowledge";
  hazard: { kind: string; title: string; freeCards: number; values: number[] } | null;
}

export interface Catalogue {
  cards: Record<string, PrintedCard>;
  pirates: Record<string, { title: string; sentence: string; value: number; freeCards: number }>;
  steps: Record<string, string>;
}

export interface TableCard {
  number: number;
  name: string;
  side: "free" | "paid";
  used: boolean;
  faceDown: boolean;
  worth: number;
  counted: boolean;
  doubled: boolean;
  zeroed: boolean;
}

export interface Fight {
  opponent: string;
  points: number;
  target: number;
  freeDraws: number;
  stopped: boolean;
  paidCost: number;
  cards: TableCard[];
}

export interface Move {
  text: string;
  verb: string;
  names: string[];
  card: number | null;
  copied: number | null;
  target: number | null;
  label: string;
  warning: string | null;
}

export interface Pirate {
  name: string;
  value: number;
  freeCards: number;
  beaten: boolean;
}

export interface Ending {
  won: boolean;
  headline: string;
  cause: string;
  lines: [string, number][];
}

export interface Chance {
  verb: string;
  count: number;
  names: string[];
}

export interface Weighed {
  text: string;
  label: string;
  win: string;
  life: string;
  reasons: string[];
}

export interface Counsel {
  topic: string;
  lines: string[];
  moves: Weighed[];
  isClose: boolean;
  hasJustAssisted: boolean;
}

export interface Aids {
  counting: boolean;
  winChance: boolean;
}

export interface View {
  version: number;
  stop: number;
  lastStop: number;
  assisted: boolean;
  isOver: boolean;
  canUndo: boolean;
  canRedo: boolean;
  undoWouldAssist: boolean;
  moves: Move[];
  log: string[][];
  phase: "hazards" | "card" | "choose" | "fight" | "again" | "sort" | "destroy" | "over";
  level: number;
  toughPirates: boolean;
  life: number;
  mostLife: number;
  step: string;
  score: number;
  pirates: Pirate[];
  piles: {
    stack: number;
    knownTop: string[];
    knownBottom: string[];
    discard: string[];
    destroyed: string[];
    aging: number;
    hazardStack: number;
    hazardDiscard: string[];
  };
  opponents: string[];
  fight: Fight | null;
  lookedAt: string[];
  budget: number;
  prompt: string | null;
  outlook: string | null;
  reshuffle: string | null;
  ending: Ending | null;
  chance: Chance | null;
  counting: {
    stack: string[];
    unseen: number;
    aging: string[];
    hazardStack: string[];
    mean: number | null;
    nextWins: number | null;
  };
  lesson: { text: string; done: number; count: number } | null;
  puzzle: {
    number: number;
    theme: string;
    games: number;
    tries: number;
    solved: boolean;
    next: string | null;
  } | null;
}

export interface About {
  id: string;
  deal: { number: number; link: string } | null;
  mode: "dealt" | "imported" | "retry" | "companion" | "tutorial" | "puzzle" | "coach";
  isReplay: boolean;
}

/** What the player has picked so far, on the way to a move. */
export interface Picks {
  card: number | null;
  copied: number | null;
  /** In a sort: indexes into `lookedAt`, top first, and the one to discard. */
  order: number[];
  discarded: number | null;
  /** With real cards: the first of two hazards. */
  turnedUp: string[];
}

/** What the parts of the screen are drawn from, and what they can do. */
export interface Table {
  view: View;
  picks: Picks;
  pick(changes: Partial<Picks>): void;
  counsel: Counsel | null;
  aids: Aids;
  winChance: { win: number; percent: string } | null;
  play(move: Pick<Move, "text" | "warning">, options?: { followsCoach?: boolean }): void;
  /** Without a topic, one step more than is shown. */
  hint(topic?: string): void;
  closeCounsel(): void;
  switchAid(name: keyof Aids): void;
  undo(): void;
  redo(): void;
  resign(): void;
  stepTo(stop: number): void;
}

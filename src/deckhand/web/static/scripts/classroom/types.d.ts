/** What `deckhand/classroom/view.py` sends. */

export type Stage = "gathering" | "before" | "playing" | "after" | "closed";
export type Topic = "power" | "exponent" | "from-binary" | "to-binary";

export interface CheckTime {
  deadline: number;
  span: number;
  isOver: boolean;
}

export interface Question {
  topic: Topic;
  subject: string;
}

export interface OwnCheck extends CheckTime {
  number: number;
  count: number;
  question: (Question & { choices: string[] }) | null;
  review: (Question & { right: string; answer: string })[] | null;
}

export interface PupilView {
  kind: "class";
  stage: Stage;
  paused: boolean;
  name: string;
  tableNumber: number | null;
  check: OwnCheck | null;
}

export interface Scores {
  before: number | null;
  after: number | null;
  change: number | null;
}

export interface ProjectorView {
  isGone?: boolean;
  stage: Stage;
  locked: boolean;
  paused: boolean;
  names: string[];
  tables: { names: string[]; game: number; games: number; bits: number[]; pairs: number[] }[];
  check: (CheckTime & { finished: number }) | null;
  change: Scores | null;
  questions: number;
}

export interface Tally {
  answers: number;
  claimed: number;
  falseTouches: number;
  letGo: number;
  accuracy: number | null;
  seconds: number | null;
}

export interface Results extends Tally, Scores {
  powers: Tally[];
}

export interface PupilResults extends Results {
  id: number;
  name: string;
  number: number | null;
}

export interface Figures {
  pupils: PupilResults[];
  class: Results & { compared: number };
  topics: { topic: Topic; before: number | null; after: number | null }[];
  mistakes: { kind: "twin" | "false-touch" | "let-go"; exponent: number | null; count: number }[];
  slips: { slip: string; before: number; after: number }[];
}

export interface DeskView extends ProjectorView {
  figures: Figures;
  pupils: Record<
    number,
    { table: number | null; isOnline: boolean; canChangeDevice: boolean; unhurried: boolean }
  >;
}

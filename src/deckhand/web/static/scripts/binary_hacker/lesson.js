/** Explains why an answer was wrong. Only the seat that gave it is shown this. */

import { t } from "../frame/words.js";
import { exponentOf, matchOf, spoken, written } from "./pieces.js";

/** @import { LessonView, TableView } from "./views" */

/** Return a sentence that gives a power's value and corrects its usual misreading. @param {number} exponent */
function explainPower(exponent) {
  if (exponent === 0) return t("2⁰ is 1, not 0: it is half of 2¹.");
  if (exponent === 1) return t("2¹ is a single 2.");
  if (exponent === 2) return t("2² is 2×2 = 4.");
  return t("{power} is {product} = {value}, not 2×{exponent}.", {
    power: written(`2^${exponent}`),
    product: Array(exponent).fill(2).join("×"),
    value: 2 ** exponent,
    exponent,
  });
}

/**
 * Return what went wrong, and then what a power is worth, or advice on a typical mistake if there is any.
 * @param {LessonView} lesson @param {(card: string) => string} write
 */
export function lessonLines(lesson, write) {
  const { card, mistaken, explanation } = lesson;
  const what = mistakeLine(lesson, write);
  if (explanation) return [what, explanation.advice ? t(explanation.advice) : ""];
  // It is the power that gets misread, whether it lies on the table or in the hand.
  const misread = !card.includes("^") && mistaken?.includes("^") ? mistaken : card;
  return [what, explainPower(exponentOf(misread))];
}

/** Return all that a screen reader says about a mistake. @param {LessonView} lesson @param {TableView} view */
export function spokenLesson(lesson, view) {
  const workings = lesson.explanation?.workings ?? [];
  const write = (/** @type {string} */ card) => (workings.length ? spoken(card) : written(card, view));
  return [...lessonLines(lesson, write), ...workings.map(({ equation }) => equation)];
}

/** @param {LessonView} lesson @param {(card: string) => string} write */
function mistakeLine({ verdict, card, mistaken, explanation }, write) {
  const match = explanation?.match ?? matchOf(card);
  const values = { card: write(card), match: write(match), held: write(mistaken ?? card) };
  if (verdict === "let-go") return t("You held {match}, the match of {card}.", values);
  if (mistaken === card) return t("Two equal cards are no pair: {card} needs {match}.", values);
  if (!mistaken) return t("{card} needs {match}, which you don’t hold.", values);
  return t("{card} needs {match}, not {held}.", values);
}

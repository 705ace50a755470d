/** The two-minute check, as a pupil takes it. */

import { explainPower } from "../binary_hacker/lesson.js";
import { exponentOf, numeral, spoken, written } from "../binary_hacker/pieces.js";
import { post } from "../frame/api.js";
import { keyCap, noteMove } from "../frame/controls.js";
import { h, icon } from "../frame/dom.js";
import { toast } from "../frame/notices.js";
import { t } from "../frame/words.js";
import { countdown } from "../live/countdown.js";

/** @import { OwnCheck, Question, Topic } from "./types" */

/** @param {string} code @param {OwnCheck} view */
export function check(code, view) {
  const { question, number, count } = view;
  if (!question) return review(view);
  const asked = wording(question.topic);
  /** @param {string} answer @param {number} index */
  const choice = (answer, index) => {
    const onclick = () => {
      noteMove();
      post(`/_api/classes/${code}/answers`, { number, answer }).catch(toast);
    };
    const key = String(index + 1);
    return h(
      "button.button",
      { "data-answer": answer, "aria-keyshortcuts": key, onclick },
      numeral(answer),
      keyCap(key),
    );
  };
  return [
    h(
      "div.check-head",
      {},
      h("b", {}, t("Question {number} of {count}", { number: number + 1, count })),
      h("progress", { max: count, value: number, "aria-hidden": "true" }),
      countdown(view.deadline, view.span),
    ),
    h("h2.waiting", { "data-say": `${asked} ${spoken(question.subject)}` }, asked),
    h("p.subject", { "data-question": number }, numeral(question.subject)),
    h("div.answers", { "data-arrows": "" }, question.choices.map(choice)),
  ];
}

/** @param {Topic} topic */
function wording(topic) {
  return {
    power: t("What number is this?"),
    exponent: t("Which power equals this number?"),
    "from-binary": t("This is binary. What number is it?"),
    "to-binary": t("How is this number written in binary?"),
  }[topic];
}

/** @param {OwnCheck} view */
function review({ review, count }) {
  const marked = review ?? [];
  const score = t("{score} of {count} right", {
    score: marked.filter(({ right, answer }) => right === answer).length,
    count,
  });
  const rows = marked.map((row) => {
    const isRight = row.answer === row.right;
    return h(
      "li",
      { "is-wrong": !isRight },
      icon(isRight ? "check" : "close"),
      h(
        "div",
        {},
        h("b", {}, explain(row)),
        !isRight && h("small", {}, t("You chose {answer}.", { answer: written(row.answer) })),
      ),
    );
  });
  return [h("h2.waiting", { "data-say": score }, score), h("ul.lessons.review", {}, rows)];
}

/** @param {Question & { right: string }} question */
function explain({ topic, subject, right }) {
  if (topic === "power" || topic === "exponent") return explainPower(exponentOf(subject));
  const bits = topic === "from-binary" ? subject : right;
  const lit = [...bits].flatMap((bit, place) => (bit === "1" ? [2 ** (bits.length - 1 - place)] : []));
  return t("Binary {bits} is {sum} = {value}.", {
    bits,
    sum: lit.join(" + "),
    value: Number.parseInt(bits, 2),
  });
}

// Marks the answers to a local lesson: the score, and the table to download.

import { markAnswer, quizScore } from "./marking.js";
import { practiceOrder, quizOrder } from "./order.js";
import { unpackAnswer } from "./packed-answers.js";
import { wholePercent } from "./percent.js";
import { phaseOf } from "./place.js";

/** A round's answers in order, each a marking with {part, isTest, number, step, answer, spelt}. */
export function marked(lesson, round) {
  const part = (name, steps, answers, first) =>
    answers.map((packed, index) => {
      const [step, answer] = [steps[first + index], unpackAnswer(lesson, packed)];
      const spelt = [answer ?? []]
        .flat()
        .map((claim) => claim.label ?? claim)
        .join(", ");
      const place = { part: name, isTest: name === "quiz", number: first + index + 1 };
      return { ...place, step, answer, spelt, ...markAnswer(lesson.task, step, answer) };
    });
  const forgotten = round.practised - round.practice.length;
  return [
    ...part("practice", practiceOrder(lesson, round.number), round.practice, forgotten),
    ...part("quiz", quizOrder(lesson, round.number), round.quiz, 0),
  ];
}

export const inPart = (marks, part) => marks.filter((mark) => mark.part === part);

export const tally = (marks) => ({
  right: marks.filter((mark) => mark.correct).length,
  asked: marks.length,
});

/** A whole percentage, or null if the round has no finished quiz. */
export function quizPercent(lesson, round) {
  if (phaseOf(lesson, round) !== "finished" || !round.quiz.length) return null;
  return wholePercent(quizScore(inPart(marked(lesson, round), "quiz"), lesson.classes.length));
}

export function resultOf(lesson, marks) {
  const classes = new Map(
    lesson.classes.map(({ name }) => [name, { right: 0, asked: 0, false_alarms: 0 }]),
  );
  for (const { found, missed, false_alarms } of marks) {
    for (const name of found) classes.get(name).right += 1;
    for (const name of [...found, ...missed]) classes.get(name).asked += 1;
    for (const name of false_alarms) classes.get(name).false_alarms += 1;
  }
  return {
    ...tally(marks),
    score: quizScore(marks, classes.size),
    classes: Object.fromEntries(classes),
  };
}

/** A CSV with a row for each answer of each round. */
export function answerTable(lesson, name, rounds) {
  // The apostrophe keeps a spreadsheet from running a name as a formula.
  const text = (cell) =>
    `"${cell.replace(/^(?=[\t\r\n]|\s*[=+\-@＝＋－＠])/, "'").replaceAll('"', '""')}"`;
  const title = `${lesson.title ?? "Lesson"} (${lesson.id.slice(0, 6)})`;
  const rows = rounds.flatMap((round) => {
    const date = round.time ? new Date(round.time).toISOString().replace(/\.\d+/, "") : "";
    const session = [text(name ?? ""), text(title), date, round.number + 1, quizPercent(lesson, round)];
    return marked(lesson, round).map(({ part, number, step, spelt, correct }) =>
      [...session, part, number, text(step.label), text(spelt), Number(correct)].join(),
    );
  });
  const header = "name,lesson,date,session,quiz_percent,part,number,class,answer,correct";
  return new Blob(["\ufeff", [header, ...rows, ""].join("\r\n")], { type: "text/csv" });
}

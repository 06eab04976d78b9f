// Marks the answers to a local lesson: the score, what is mastered, and the table to download.

import { practiceOrder, quizOrder } from "./order.js";
import { phaseOf } from "./place.js";

// A class is mastered when its latest answers were all right, there were enough of them, and
// no other class is still taken for it.
const LATEST_ANSWERS = 3;
const FEWEST_ANSWERS = 2;

/** A round's answers in order, each as {part, number, step, answer, correct}. */
export function marked(lesson, round) {
  const part = (name, steps, answers, first) =>
    answers.map((position, index) => {
      const [step, answer] = [steps[first + index], lesson.classes[position].name];
      return { part: name, number: first + index + 1, step, answer, correct: answer === step.label };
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
  const { right, asked } = tally(inPart(marked(lesson, round), "quiz"));
  return Math.round((100 * right) / asked);
}

function marksByClass(lesson, marks) {
  const groups = new Map(lesson.classes.map(({ name }) => [name, []]));
  for (const mark of marks) groups.get(mark.step.label).push(mark);
  return [...groups];
}

export function resultOf(lesson, marks) {
  const classes = marksByClass(lesson, marks).map(([name, own]) => [name, tally(own)]);
  return { ...tally(marks), classes: Object.fromEntries(classes) };
}

export function masteryOf(lesson, marks) {
  const byClass = marksByClass(lesson, marks);
  const confused = byClass.flatMap(([label, own]) => confusions(label, own.slice(-LATEST_ANSWERS)));
  const mastery = { mastered: [], learning: [], confused: confused.sort((a, b) => b.count - a.count) };
  for (const [label, own] of byClass) {
    const isMastered =
      own.length >= FEWEST_ANSWERS &&
      own.slice(-LATEST_ANSWERS).every((mark) => mark.correct) &&
      !confused.some(({ answer }) => answer === label);
    mastery[isMastered ? "mastered" : "learning"].push(label);
  }
  return mastery;
}

function confusions(label, latest) {
  const wrong = latest.filter((mark) => !mark.correct).map((mark) => mark.answer);
  if (wrong.length === 1 && latest.at(-1).correct) return []; // it has been put right since
  const count = (answer) => wrong.filter((other) => other === answer).length;
  return [...new Set(wrong)].map((answer) => ({ label, answer, count: count(answer) }));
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
    return marked(lesson, round).map(({ part, number, step, answer, correct }) =>
      [...session, part, number, text(step.label), text(answer), Number(correct)].join(),
    );
  });
  const header = "name,lesson,date,session,quiz_percent,part,number,class,answer,correct";
  return new Blob(["\ufeff", [header, ...rows, ""].join("\r\n")], { type: "text/csv" });
}

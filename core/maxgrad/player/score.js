// The end of a lesson: the score, by class, and the images that were missed.

import { counted, h, named, once, saveFile } from "./dom.js";
import { framed } from "./picture.js";

export function marked(lesson, answers) {
  return answers.map((answer, index) => {
    const step = lesson.quiz[index];
    const guess = lesson.classes[answer];
    return { step, guess, right: guess === step.label };
  });
}

const countRight = (marks) => marks.filter((mark) => mark.right).length;

export const percentRight = (marks) => Math.round((100 * countRight(marks)) / marks.length);

export function scoreScreen(lesson, place, restart) {
  const again = h("button.button", { onclick: once(restart) }, "Start again");
  const heading = (...text) => h("h1", { tabindex: -1, "data-focus": true }, text);
  if (!lesson.quiz.length) {
    const guessed = `You guessed ${place.guessedRight} of ${counted(lesson.practice.length, "image")}.`;
    const text = h("p", null, guessed, " This lesson has no quiz.");
    return h("div.card", null, heading("Lesson finished"), text, h("div.actions", null, again));
  }
  const marks = marked(lesson, place.answers);
  const rows = lesson.classes
    .map((name) => [name, marks.filter((mark) => mark.step.label === name)])
    .filter(([, asked]) => asked.length);
  const download = () => saveFile(scoreTable(rows), "score.csv");
  const missed = marks.filter((mark) => !mark.right);
  return h(
    "div.card",
    null,
    h("p.total", null, `${percentRight(marks)}%`),
    heading(`You got ${countRight(marks)} of ${marks.length} right`),
    h(
      "table.bars",
      null,
      h("caption.unseen", null, "Score by class"),
      h("tbody", null, rows.map(classRow)),
    ),
    h(
      "div.actions",
      null,
      h("button.button.primary", { onclick: once(download) }, "Download the score as CSV"),
      again,
    ),
    missed.length > 0 && [h("h2", null, "What you missed"), h("ul.missed", null, missed.map(miss))],
  );
}

function classRow([name, marks]) {
  return h(
    "tr",
    null,
    h("th", { scope: "row" }, named(name)),
    h("td.share", null, h("div.bar", { "--share": countRight(marks) / marks.length })),
    h("td.number", null, `${countRight(marks)} of ${marks.length}`),
  );
}

function miss({ step, guess }) {
  return h(
    "li",
    null,
    framed(step.image, "A missed image", null, "lazy"),
    h("strong", null, named(step.label)),
    h("span.muted", null, "You chose ", named(guess)),
  );
}

function scoreTable(rows) {
  // The apostrophe keeps a spreadsheet from running a class name as a formula.
  const cell = (text) =>
    `"${text.replace(/^(?=[\t\r\n]|\s*[=+\-@＝＋－＠])/, "'").replaceAll('"', '""')}"`;
  const line = ([name, marks]) => [
    cell(name),
    countRight(marks),
    marks.length,
    percentRight(marks),
  ];
  const lines = ["class,right,asked,percent", ...rows.map(line), ""];
  return new Blob(["\ufeff", lines.join("\r\n")], { type: "text/csv" });
}

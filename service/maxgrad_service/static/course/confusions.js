// Which class was taken for which: as a matrix, as a ranked list, and as a score for each class.

import { counted, h, named } from "../../player/dom.js";
import { percent } from "../../player/percent.js";
import { disclosure, formSection, heading, scrolling } from "../parts/controls.js";
import { figure } from "../parts/wording.js";
import { mistake } from "./wording.js";

const LARGEST_MATRIX = 12;
const [ROWS_SHOWN, MOST_ROWS] = [8, 200];

export function confusionSection({ classes, confusions }, task) {
  if (task !== "name") return missesSection(classes, confusions);
  const shown = matrixClasses(classes, confusions);
  const hint = [
    "Each row is a true class, and shows what it was called, in practice and exams.",
    shown.length < classes.length &&
      ` These are the ${shown.length} most confused of ${classes.length} classes.`,
  ];
  return h(
    "section.stack",
    null,
    heading("What is confused with what", hint),
    h(
      "div.matrix-and-list",
      null,
      scrolling("Confusion matrix", matrix(shown, confusions, shown.length < classes.length)),
      confusions.length > 0 &&
        h("div.outlet", null, h("h3", null, "Commonest mistakes"), mistakeList(confusions)),
    ),
  );
}

/** Where an image has several classes or none, one can be missed or claimed with no confusion. */
function missesSection(classes, confusions) {
  const panel = (title, hint, rows) =>
    rows.length > 0 && formSection(title, ranked(title, rows), h("p.hint", null, hint));
  const counts = (countOf) =>
    classes.map((entry) => [named(entry.label), countOf(entry)]).filter(([, count]) => count);
  return h(
    "div.panels",
    null,
    panel(
      "Missed",
      "It was there, and they did not say so.",
      counts(({ asked, right }) => asked - right),
    ),
    panel(
      "False alarms",
      "They claimed it, and it was not there.",
      counts((entry) => entry.false_alarms),
    ),
    confusions.length > 0 && formSection("Commonest mistakes", mistakeList(confusions)),
  );
}

/** With many classes: those of the commonest mistakes, in that order, so that pairs lie together. */
function matrixClasses(classes, confusions) {
  if (classes.length <= LARGEST_MATRIX) return classes;
  const byLabel = new Map(classes.map((entry) => [entry.label, entry]));
  const worst = new Set([
    ...confusions.flatMap(({ label, answer }) => [label, answer]),
    ...byLabel.keys(),
  ]);
  return [...worst].slice(0, LARGEST_MATRIX).map((label) => byLabel.get(label));
}

function matrix(classes, confusions, hasOthers) {
  const counts = new Map(
    confusions.map(({ label, answer, count }) => [JSON.stringify([label, answer]), count]),
  );
  function row({ label, asked, right }) {
    const called = classes.map((other) =>
      other.label === label ? right : (counts.get(JSON.stringify([label, other.label])) ?? 0),
    );
    if (hasOthers) called.push(asked - called.reduce((sum, count) => sum + count));
    const cell = (count, column) =>
      h(
        classes[column]?.label === label ? "td.right" : "td",
        {
          "--strength": count && Math.sqrt(count / asked), // so that a rare mistake shows
          title: `${figure(count)} of ${counted(asked, "answer")}`,
        },
        count > 0 && (count / asked < 0.005 ? "<1%" : percent(count / asked)),
      );
    return h("tr", null, h("th", { scope: "row" }, named(label)), called.map(cell));
  }
  const titles = [...classes.map(({ label }) => named(label)), hasOthers && "Another"].filter(
    Boolean,
  );
  return h(
    classes.length > 6 ? "table.matrix.dense" : "table.matrix",
    null,
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        h("td.hint", null, "Called →"),
        titles.map((title) => h("th", { scope: "col" }, title)),
      ),
    ),
    h("tbody", null, classes.map(row)),
  );
}

export const mistakeList = (confusions) =>
  ranked(
    "Mistakes",
    confusions.slice(0, MOST_ROWS).map((confusion) => [mistake(confusion), confusion.count]),
  );

/** `rows` are `[title, count]`. The largest comes first. */
function ranked(caption, rows) {
  const sorted = rows.toSorted((one, other) => other[1] - one[1]);
  return bars(
    caption,
    sorted.map(([title, count]) => [title, count / sorted[0][1], figure(count)]),
    "mistakes",
  );
}

export function difficultyBars(classes) {
  const hardest = classes.toSorted((one, other) => other.difficulty - one.difficulty);
  return bars(
    "Difficulty by class",
    hardest.map(({ label, difficulty }) => [named(label), difficulty, percent(difficulty)]),
    "mistakes",
  );
}

/** `scores` are `{label, right, asked}`. The weakest class comes first. */
export function classBars(scores) {
  const share = ({ right, asked }) => (asked ? right / asked : Infinity);
  const row = (entry) =>
    entry.asked
      ? [named(entry.label), share(entry), `${figure(entry.right)} of ${figure(entry.asked)}`]
      : [named(entry.label), 0, "not asked"];
  return bars(
    "Right answers by class",
    scores.toSorted((one, other) => share(one) - share(other) || 0).map(row),
    "scores-by-class",
  );
}

function bars(caption, rows, kind) {
  const row = ([title, share, number]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, title),
      h("td.share", null, h("div.bar", { "--share": share })),
      h("td.number", null, number),
    );
  const table = (some) =>
    h(
      `table.bars.${kind}`,
      null,
      h("caption.unseen", null, caption),
      h("tbody", null, some.map(row)),
    );
  const rest = rows.slice(ROWS_SHOWN);
  return [
    table(rows.slice(0, ROWS_SHOWN)),
    rest.length > 0 && disclosure(`${figure(rest.length)} more`, table(rest)),
  ];
}

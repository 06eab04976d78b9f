// Which class was taken for which: as a matrix, as a ranked list, and as a score for each class.

import { counted, h, named } from "../../player/dom.js";
import { percent } from "../../player/percent.js";
import { disclosure, heading, scrolling } from "../parts/controls.js";
import { figure } from "../parts/wording.js";
import { mistake } from "./wording.js";

const LARGEST_MATRIX = 12;
const [ROWS_SHOWN, MOST_ROWS] = [8, 200];

export function confusionSection({ classes, confusions }) {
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

/** With many classes: those of the commonest mistakes, in that order, so that pairs lie together. */
function matrixClasses(classes, confusions) {
  if (classes.length <= LARGEST_MATRIX) return classes;
  const byLabel = new Map(classes.map((entry) => [entry.label, entry]));
  const ranked = new Set([
    ...confusions.flatMap(({ label, answer }) => [label, answer]),
    ...byLabel.keys(),
  ]);
  return [...ranked].slice(0, LARGEST_MATRIX).map((label) => byLabel.get(label));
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

export function mistakeList(confusions) {
  const rows = confusions
    .slice(0, MOST_ROWS)
    .map((confusion) => [
      mistake(confusion),
      confusion.count / confusions[0].count,
      figure(confusion.count),
    ]);
  return bars("Mistakes", rows, "mistakes");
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

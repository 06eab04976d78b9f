// What was found in the dataset, and what was left out.

import { counted, h, named } from "../player/dom.js";

const CLASSES_SHOWN = 12;

export function datasetSection({ format, classes, images, splits, skipped }) {
  const counts = Object.entries(classes);
  const largest = Math.max(...Object.values(classes));
  const row = ([name, count]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, named(name)),
      h("td.share", null, h("div.bar", { "--share": count / largest })),
      h("td.number", null, count.toLocaleString("en")),
    );
  const table = (rows) =>
    h(
      "table.bars",
      null,
      h("caption.unseen", null, "Images by class"),
      h("tbody", null, rows.map(row)),
    );
  const rest = counts.slice(CLASSES_SHOWN);
  return h(
    "section.box.stack.dataset",
    null,
    h("h2", null, "Dataset"),
    h(
      "p.hint",
      null,
      `${counted(images, "image")}, read as ${format}.`,
      tally(splits, " Splits: "),
    ),
    table(counts.slice(0, CLASSES_SHOWN)),
    rest.length > 0 &&
      h(
        "details",
        null,
        h("summary", null, counted(rest.length, "more class", "more classes")),
        table(rest),
      ),
    skipped.count > 0 && skippedList(skipped),
  );
}

function skippedList({ count, by_code, items }) {
  const entry = ({ id, detail }) => h("li", null, named(id), h("span.hint", null, detail));
  return h(
    "details",
    null,
    h("summary", null, `${count.toLocaleString("en")} left out`),
    h("p.hint", null, tally(by_code, ""), items.length < count && ` The first ${items.length}:`),
    h("ul.skipped", { tabindex: 0, "aria-label": "Left out" }, items.map(entry)),
  );
}

function tally(counts, opening) {
  const parts = Object.entries(counts).map(
    ([name, n]) => `${n.toLocaleString("en")} ${name.replaceAll("_", " ")}`,
  );
  return parts.length > 0 && `${opening}${parts.join(", ")}.`;
}

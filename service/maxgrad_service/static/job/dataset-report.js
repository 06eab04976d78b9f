// What was found in the dataset, and what was left out.

import { counted, h, named } from "../../player/dom.js";
import { disclosure } from "../parts/controls.js";
import { inPlainWords } from "../parts/plain-words.js";
import { figure } from "../parts/wording.js";
import { resendButton } from "./unfinished.js";

const CLASSES_SHOWN = 12;

/** Says that only a sample was used, and offers the whole. */
export function sampleNotice(job) {
  const { sample, images } = job.result.dataset;
  if (!sample) return null;
  const outlet = h("div.outlet");
  const whole = {
    label: `Use all ${figure(sample.total_images)} images`,
    fields: { dataset: { sample: null } },
  };
  return h(
    "div.notice.info.heading",
    null,
    h(
      "p",
      null,
      `To be quick, this used a sample: ${figure(images)} of your ${figure(sample.total_images)} images, at most ${figure(sample.per_class)} a class.`,
      job.result.task === "name" && " Only their labels were checked.",
    ),
    resendButton("button.button.small", job, outlet, whole),
    outlet,
  );
}

/** Where images with several labels were left out, offers the task that uses them. */
export function severalLabelsNotice(job) {
  const notice = job.result.warnings.find(({ code }) => code === "several_labels");
  if (!notice) return null;
  const outlet = h("div.outlet");
  const all = { label: "Teach ticking every class", fields: { task: "all" } };
  return h(
    "div.notice.warning.heading",
    null,
    h("p", null, inPlainWords(notice)),
    resendButton("button.button.small", job, outlet, all),
    outlet,
  );
}

export function datasetSection(job) {
  const { classes, images, splits, skipped, choices, group_column, empty_images } =
    job.result.dataset;
  const outlet = h("div.outlet");
  // Corrections name the classes of the present reading, so they do not carry over to another.
  const reread = ({ label, fields }) =>
    resendButton("button.button.small", job, outlet, {
      label,
      fields: { ...fields, dataset: { relabel: null, confirm: null, ...fields.dataset } },
    });
  const canGrow = /^(?!upload:|demo:)./.test(job.request.dataset.uri ?? "");
  const counts = Object.entries(classes);
  const largest = Math.max(...Object.values(classes));
  const row = ([name, count]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, named(name)),
      h("td.share", null, h("div.bar", { "--share": count / largest })),
      h("td.number", null, figure(count)),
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
      `${counted(images, "image")}. `,
      labelSource(job.result.dataset),
      group_column && [" Grouped by ", h("strong", null, named(group_column)), "."],
      tally(splits, " Splits: "),
      empty_images > 0 && ` ${counted(empty_images, "image has", "images have")} no class.`,
    ),
    pictureFacts(job),
    groupList(job.result.class_groups),
    choices.length > 0 &&
      disclosure("Read the labels another way", h("div.actions", null, choices.map(reread))),
    table(counts.slice(0, CLASSES_SHOWN)),
    rest.length > 0 &&
      h(
        "details",
        null,
        h("summary", null, counted(rest.length, "more class", "more classes")),
        table(rest),
      ),
    skipped.count > 0 && skippedList(skipped),
    h(
      "div.actions.hint",
      null,
      h("a", { href: `#/jobs/${job.id}/edit` }, "Change the settings"),
      canGrow &&
        resendButton("button.link", job, outlet, {
          label: "Look for new files",
          fields: {},
          keep: true,
        }),
    ),
    outlet,
  );
}

function pictureFacts({ request, result }) {
  const scales = Object.entries(result.dataset.scale);
  const bands = request.dataset.bands ?? [];
  const number = (value) => value.toLocaleString("en", { maximumSignificantDigits: 6 });
  const ends = ([kind, [black, white]]) =>
    `${scales.length > 1 ? `In ${kind} pictures` : "In every picture"}, ${number(black)} is black and ${number(white)} is white. `;
  const shown =
    bands.length > 1
      ? `Bands ${bands.join(", ")} are shown as colours.`
      : bands.length > 0 && `Band ${bands[0]} is shown.`;
  return (scales.length > 0 || shown) && h("p.hint", null, scales.map(ends), shown);
}

function groupList(groups) {
  const entry = ([name, classes]) =>
    h("li", null, h("strong", null, named(name)), h("span.hint", null, named(classes.join(", "))));
  const entries = Object.entries(groups);
  return (
    entries.length > 0 &&
    disclosure(
      `Taught in ${counted(entries.length, "group")}`,
      h("ul.skipped", { tabindex: 0, "aria-label": "Groups" }, entries.map(entry)),
    )
  );
}

function labelSource({ format, label_files, label_column }) {
  if (!label_files.length)
    return format.endsWith("folders") ? "The labels are the folders' names." : `Read as ${format}.`;
  const name = (text) => h("strong", null, named(text));
  const others = label_files.length - 1;
  return [
    "The labels come from ",
    label_column && ["the column ", name(label_column), " of "],
    name(inPlainWords({ detail: label_files[0] })),
    others > 0 && ` and ${counted(others, "other file")}`,
    ".",
  ];
}

function skippedList({ count, by_code, items }) {
  const entry = ({ id, detail }) =>
    h("li", null, named(id), h("span.hint", null, inPlainWords({ detail })));
  return h(
    "details",
    null,
    h("summary", null, `${figure(count)} left out`),
    h("p.hint", null, tally(by_code, ""), items.length < count && ` The first ${items.length}:`),
    h("ul.skipped", { tabindex: 0, "aria-label": "Left out" }, items.map(entry)),
  );
}

function tally(counts, opening) {
  const parts = Object.entries(counts).map(
    ([name, n]) => `${figure(n)} ${name.replaceAll("_", " ")}`,
  );
  return parts.length > 0 && `${opening}${parts.join(", ")}.`;
}

// A course's versions: what changed in each, and for whom.

import { h, named } from "../../player/dom.js";
import { listVersions } from "../api/courses.js";
import { ruleFacts } from "../course/rules-form.js";
import { disclosure, formSection } from "../parts/controls.js";
import { entryOf } from "../parts/guide-form.js";
import { dateAndTime } from "../parts/wording.js";
import { effectList } from "./revising.js";

const [VERSIONS_SHOWN, CHANGES_SHOWN] = [5, 6];
const LISTS = {
  exclude: "struck",
  restore: "put back",
  include: "added to the lesson",
  confirm: "keeps its label",
};

/** @param {import("../api/shapes.js").OwnersScene} scene */
export async function historySection({ course, base, signal }) {
  /** @param {import("../api/shapes.js").Version} version */
  function entry({ version, created_at, changes, before, regraded }) {
    const lines = changeLines(changes, before).map((line) => h("li", null, line));
    return h(
      "li.outlet",
      null,
      h(
        "p",
        null,
        h("strong", null, `Version ${version}`),
        h("span.hint", null, ` · ${dateAndTime(created_at)}`),
      ),
      version === 1
        ? h("p", null, "Published.")
        : [
            shortened(lines, CHANGES_SHOWN, "ul"),
            effectList(regraded, base) ?? h("p.hint", null, "No earlier exam got another verdict."),
          ],
    );
  }
  const versions = await listVersions(course.id, signal);
  return formSection(
    "History",
    h(
      "div.stack.history",
      null,
      shortened(versions.reverse().map(entry), VERSIONS_SHOWN, "ol.stack"),
    ),
  );
}

/** @param {HTMLElement[]} items @param {number} shown @param {string} list */
const shortened = (items, shown, list) => [
  h(list, null, items.slice(0, shown)),
  items.length > shown &&
    disclosure(`${items.length - shown} more`, h(list, null, items.slice(shown))),
];

/** @param {Record<string, any>} changes @param {Record<string, any>} before */
function changeLines(changes, before) {
  const pairs = (/** @type {string} */ name) => Object.entries(changes[name] ?? {});
  const was = (/** @type {unknown} */ words) =>
    words != null && h("span.muted", null, " (was ", words, ")");
  const earlier = new Map(ruleFacts(before));
  return [
    ...pairs("relabel").map(([id, right]) => [
      named(id),
      " is now ",
      labelWords(right),
      was(labelWords(entryOf(before.relabel, id))),
    ]),
    ...Object.entries(LISTS).flatMap(([list, words]) =>
      (changes[list] ?? []).map((/** @type {string} */ id) => [named(id), ` ${words}`]),
    ),
    ...pairs("swap").map(([old, id]) => [named(id), " is taught in place of ", named(old)]),
    ...pairs("class_names").map(([old, name]) => [
      "The class ",
      named(old),
      " is now called ",
      named(name),
    ]),
    ...ruleFacts(changes).map(([name, value]) => [`${name}: `, value, was(earlier.get(name))]),
    ...(changes.job
      ? [["Took ", h("a", { href: `#/jobs/${changes.job}` }, `lesson ${changes.job.slice(0, 6)}`)]]
      : []),
  ];
}

/** @param {string | (string | {label: string})[] | undefined} right */
function labelWords(right) {
  if (right === undefined) return null;
  const names = [right].flat().map((one) => (typeof one === "string" ? one : one.label));
  return named(names.join(", ") || "empty");
}

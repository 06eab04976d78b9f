// Saves edits to a course's guide beside those that someone else made meanwhile.

import { h, named } from "../../player/dom.js";
import { holdCourse } from "../api/courses.js";
import { Problem } from "../api/problem.js";
import { choose } from "../parts/dialog.js";
import { editedGuide, entryOf } from "../parts/guide-form.js";

/** @typedef {import("../api/shapes.js").Guide} Guide */

const MOST_TRIES = 5;
const PARTS = {
  title: "the title",
  introduction: "the introduction",
  classes: "the note on ",
  images: "the note on ",
  marks: "the boxes on ",
};

/**
 * Where both changed the same text, it asks. Rejects with an AbortError if the owner cancels.
 * @param {string} id
 * @param {Guide} base The guide from which the edits began.
 * @param {Guide} mine
 * @returns {Promise<{course: import("../api/shapes.js").Course, wasChanged: boolean}>}
 */
export async function saveGuide(id, base, mine) {
  let wasChanged = false;
  for (let tries = 1; ; tries++) {
    const { course, change } = await holdCourse(id);
    const theirs = course.guide;
    wasChanged ||= changedPaths(base, theirs).length > 0;
    let guide = theirs;
    for (const path of changedPaths(base, mine)) {
      const [before, other, own] = [base, theirs, mine].map((one) => valueAt(one, path));
      const isFree = same(other, before) || same(other, own);
      guide = editedGuide(guide, path, isFree ? own : await settle(path, other, own));
    }
    try {
      return { course: await change({ guide }), wasChanged };
    } catch (problem) {
      if (!(problem instanceof Problem && problem.status === 412) || tries === MOST_TRIES)
        throw problem;
      [base, mine] = [theirs, guide];
    }
  }
}

/** @param {Guide} one @param {Guide} other */
export function changedPaths(one, other) {
  const entries = /** @type {const} */ (["classes", "images", "marks"]).flatMap((part) =>
    Object.keys({ ...one[part], ...other[part] }).map((key) => [part, key]),
  );
  return [["title"], ["introduction"], ...entries].filter(
    (path) => !same(valueAt(one, path), valueAt(other, path)),
  );
}

/** @param {Guide} guide @param {string[]} path */
const valueAt = (guide, path) => path.reduce(entryOf, guide) || null;

/** @param {unknown} one @param {unknown} other */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {string[]} path @param {any} theirs @param {any} mine Texts, lists of marks, or null. */
async function settle([part, key], theirs, mine) {
  const both = part === "marks" ? [theirs, mine].flat() : `${theirs}\n${mine}`;
  const kept = [
    ...(theirs && mine && part !== "title" ? [["Keep both", both]] : []),
    ["Keep mine", mine],
    ["Keep theirs", theirs],
  ];
  /** @param {string} whose @param {string | import("../api/shapes.js").Mark[] | null} value */
  const quote = (whose, value) =>
    h(
      "span.quote",
      null,
      h("strong", null, whose),
      named(
        Array.isArray(value)
          ? value.map(({ text }) => `□ ${text}`).join("\n")
          : (value ?? "(nothing)"),
      ),
    );
  const answer = await choose(
    "Changed in another tab, or by someone else",
    [
      "You both changed ",
      entryOf(PARTS, part),
      key && named(key),
      ".",
      quote("Theirs", theirs),
      quote("Mine", mine),
    ],
    kept.map(([words]) => words),
  );
  if (answer === null) throw new DOMException("Nothing was saved.", "AbortError");
  return kept[answer][1];
}

// The personal links of the people who were just enrolled, to copy or to download.

import { counted, h, named, saveFile } from "../../player/dom.js";
import { linkLine, linkWarnings } from "../course/links.js";
import { courseTitle, learnerName } from "../course/wording.js";
import { copyButton } from "../parts/copy.js";
import { closeButton } from "../parts/dialog.js";
import { figure } from "../parts/wording.js";

/** @typedef {{learner: string, name: string | null, cohort: string | null, url: string, is_new: boolean}} Enrolled */

const LINKS_SHOWN = 50;

/**
 * @param {import("../api/shapes.js").Course} course
 * @param {{learners: Enrolled[], warnings: import("../api/shapes.js").Notice[]}} receipt
 */
export function linksMade(course, receipt) {
  const people = receipt.learners;
  /** @param {Enrolled} person */
  const row = (person) =>
    h(
      "li",
      null,
      h(
        "p",
        null,
        h("strong", null, named(learnerName(person))),
        !person.is_new && h("span.hint", null, " was already in the course"),
      ),
      linkLine(person.url),
    );
  const table = [
    ["name", "learner", "cohort", "link"],
    ...people.map((person) =>
      [learnerName(person), person.learner, person.cohort ?? "", person.url].map(asText),
    ),
  ];
  const written = (/** @type {string} */ separator) =>
    table.map((cells) => cells.map(quoted).join(separator) + "\r\n").join("");
  const tabbed = h("pre.unseen", { "aria-hidden": "true" }, written("\t"));
  const save = () =>
    saveFile(
      new Blob(["\ufeff", written(",")], { type: "text/csv" }),
      `${courseTitle(course)} links.csv`,
    );
  const known = people.filter((person) => !person.is_new).length;
  return [
    h(
      "div.heading",
      null,
      h(
        "p.hint",
        { role: "status" },
        counted(people.length, "link"),
        known > 0 && `, ${figure(known)} of them for people who were enrolled before`,
        ". Whoever has a link can answer as that person, so give it only to them.",
      ),
      copyButton(tabbed, "Copy all"),
      h("button.button.small", { onclick: save }, "Download as CSV"),
    ),
    linkWarnings([receipt]),
    h(
      "ul.personal-links",
      { "aria-label": "Personal links" },
      people.slice(0, LINKS_SHOWN).map(row),
    ),
    people.length > LINKS_SHOWN &&
      h("p.hint", null, `The download has the other ${figure(people.length - LINKS_SHOWN)} too.`),
    tabbed,
    h("div.actions", null, closeButton("Done")),
  ];
}

/** A spreadsheet would run a cell that starts with one of these as a formula. @param {string} cell */
const asText = (cell) => (/^[=+\-@]/.test(cell) ? `'${cell}` : cell);

/** @param {string} cell */
const quoted = (cell) => (/[",;]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

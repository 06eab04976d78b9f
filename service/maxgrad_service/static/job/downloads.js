// A button for each export.

import { h } from "../../player/dom.js";
import { attempt, icon } from "../parts/controls.js";

const LESSON = [
  ["html", "Web page", "works offline"],
  ["label-studio", "Label Studio", "a whole project"],
  ["scorm", "SCORM 1.2", "for any LMS"],
  ["moodle", "Moodle", "question bank"],
  ["anki", "Anki", "flash cards"],
  ["sheet", "Contact sheet", "one PNG"],
  ["zip", "Images", "numbered, in a ZIP"],
  ["csv", "Table", "CSV"],
];
const DATASET = [
  ["labels", "Corrected labels", "every image, CSV"],
  ["suspects", "Labels to check", "CSV"],
];

export const FORMATS = [...LESSON, ...DATASET].map(([format]) => format);

export function downloadsSection(download) {
  const outlet = h("div.outlet");
  const button = ([format, title, remark]) =>
    h(
      "li",
      null,
      h(
        "button.plain",
        { value: format, onclick: attempt(outlet, () => download(format)) },
        h("strong", null, title),
        h("span.hint", null, remark),
        icon("download"),
      ),
    );
  return h(
    "section.box.stack",
    null,
    h("h2", null, "Download"),
    h("ul.downloads", { "aria-label": "The lesson" }, LESSON.map(button)),
    h("ul.downloads", { "aria-label": "The labels" }, DATASET.map(button)),
    outlet,
  );
}

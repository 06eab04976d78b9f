// A button for each export.

import { h } from "../../player/dom.js";
import { stored } from "../../player/storage.js";
import { attempt, field, icon } from "../parts/controls.js";
import { languageSelect } from "../parts/languages.js";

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
const CANNOT_CARRY = {
  name: [],
  all: ["label-studio", "moodle", "suspects"],
  find: ["label-studio", "moodle", "suspects", "csv"],
};
const DATASET = [
  ["labels", "Corrected labels", "every image, CSV"],
  ["suspects", "Labels to check", "CSV"],
];

export const FORMATS = [...LESSON, ...DATASET].map(([format]) => format);

const language = stored("localStorage", "export-language");

/** Null leaves it to the learner's browser. */
export const exportLanguage = () => language.load();

export function downloadsSection(task, download) {
  const chooser = languageSelect({ onchange: () => language.save(chooser.value || null) });
  chooser.value = exportLanguage() ?? "";
  const isOffered = ([format]) => !CANNOT_CARRY[task].includes(format);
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
    h("ul.downloads", { "aria-label": "The lesson" }, LESSON.filter(isOffered).map(button)),
    h("ul.downloads", { "aria-label": "The labels" }, DATASET.filter(isOffered).map(button)),
    field("Learners' language", chooser),
    outlet,
  );
}

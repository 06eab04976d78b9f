// A button for each export. Files are fetched and then saved, since a plain link carries no key.

import { h, saveFile } from "../player/dom.js";
import { fetchExport } from "./api.js";
import { attempt, icon } from "./controls.js";

const FORMATS = [
  ["html", "Web page", "works offline"],
  ["label-studio", "Label Studio", "a whole project"],
  ["scorm", "SCORM 1.2", "for any LMS"],
  ["moodle", "Moodle", "question bank"],
  ["anki", "Anki", "flash cards"],
  ["sheet", "Contact sheet", "one PNG"],
  ["zip", "Images", "numbered, in a ZIP"],
  ["csv", "Table", "CSV"],
];

export function downloadsSection(jobId) {
  const outlet = h("div.outlet");
  function button([format, title, remark]) {
    async function download() {
      const { blob, name } = await fetchExport(jobId, format);
      saveFile(blob, name);
    }
    const attributes = { value: format, onclick: attempt(outlet, download) };
    return h(
      "li",
      null,
      h(
        "button.plain",
        attributes,
        h("strong", null, title),
        h("span.hint", null, remark),
        icon("download"),
      ),
    );
  }
  return h(
    "section.box.stack",
    null,
    h("h2", null, "Export"),
    h("ul.downloads", null, FORMATS.map(button)),
    outlet,
  );
}

// The first view: a new job, and the recent ones.

import { fill, h } from "../player/dom.js";
import { newJobForm } from "./new-job.js";
import { recentJobs } from "./recent-jobs.js";

const STEPS = [
  ["Bring labelled images", "Class folders, or an export from your labelling tool."],
  ["Review the set", "See why each image was chosen. Strike or require any."],
  ["Teach it", "Here, or in Label Studio, Moodle, Anki or a SCORM platform."],
];

export function showHome(view, signal) {
  const step = ([title, text]) =>
    h("li", null, h("strong", null, title), h("span.muted", null, text));
  fill(
    view,
    h(
      "div.page.home",
      null,
      h(
        "div.pitch",
        null,
        h("h1", null, "Teach a dataset in ", h("em", null, "a few images")),
        h(
          "p.lead",
          null,
          "maxgrad picks the images that tell your classes apart, puts them in order, and makes them a lesson with a quiz.",
        ),
      ),
      newJobForm(signal),
      h("ol.steps", null, STEPS.map(step)),
      recentJobs(signal),
    ),
  );
  window.scrollTo(0, 0);
}

// The first view: a new job, and the recent ones.

import { fill, h } from "../../player/dom.js";
import { jobForm } from "./job-form.js";
import { recentJobs } from "./recent-jobs.js";

const STEPS = [
  ["Bring labelled images", "Class folders, or an export from your labelling tool."],
  ["Review the lesson", "Correct doubtful labels, and swap any image for a better one."],
  ["Send a link", "See who has passed, and what they still confuse."],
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
      jobForm(signal),
      h("ol.steps", null, STEPS.map(step)),
      recentJobs(signal),
    ),
  );
}

// One job: its progress while it runs, and then how it ended.

import { fill, h } from "../../player/dom.js";
import { deleteJobAndUploads, getJob } from "../api/jobs.js";
import { attempt } from "../parts/controls.js";
import { pause } from "../parts/polling.js";
import { keepScroll } from "../parts/scroll.js";
import { isFinal, jobTitle, relativeTime } from "../parts/wording.js";
import { memoryOf } from "./draft.js";
import { progressView } from "./progress.js";
import { resultView } from "./result.js";
import { unfinishedView } from "./unfinished.js";

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [250, 2000];

export async function showJob(view, signal, id) {
  let job = await getJob(id, signal);
  document.title = `${jobTitle(job)} · maxgrad`;
  if (!isFinal(job)) job = await follow(job, view, signal);
  fill(view, (job.result ? resultView : unfinishedView)(job, footer(job), signal));
  keepScroll(id, signal);
}

async function follow(job, view, signal) {
  const progress = progressView(job, signal);
  fill(view, progress.element);
  for (let wait = FIRST_PAUSE_MS; !isFinal(job); wait = Math.min(wait * 1.1, LONGEST_PAUSE_MS)) {
    await pause(wait);
    try {
      progress.show((job = await getJob(job.id, signal)));
    } catch (problem) {
      if (!problem.mayPass) throw problem;
      progress.showOutage(problem);
    }
  }
  return job;
}

function footer(job) {
  const outlet = h("div.outlet");
  const files = [job.request.dataset.uri, job.request.dataset.labels]
    .filter((uri) => uri?.startsWith("upload:"))
    .map((uri) => job.upload_names[uri] ?? "your upload")
    .join(" and ");
  async function remove() {
    const uploads = files && ` That removes ${files} too, unless another lesson uses it.`;
    if (
      !confirm(`Delete this lesson and its images for good?${uploads} Courses made from it stay.`)
    )
      return;
    await deleteJobAndUploads(job.id);
    memoryOf(job.id).save(null);
    location.hash = "#/";
  }
  return h(
    "footer.colophon",
    null,
    h(
      "p",
      null,
      "Job ",
      h("code", null, job.id),
      job.expires_at && ` expires ${relativeTime(job.expires_at)}.`,
    ),
    h("button.link", { onclick: attempt(outlet, remove) }, "Delete it now"),
    outlet,
  );
}

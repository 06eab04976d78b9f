// One job: its progress while it runs, and then how it ended.

import { fill, h, named } from "../player/dom.js";
import { deleteJob, getJob, revise } from "./api.js";
import { attempt } from "./controls.js";
import { sourceOf } from "./draft.js";
import { alarm } from "./notices.js";
import { progressView } from "./progress.js";
import { resultView } from "./result.js";
import { keepScroll } from "./scroll.js";
import { isFinal, jobName, relativeTime } from "./wording.js";

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [250, 2000];

export async function showJob(view, signal, id) {
  let job = await getJob(id, signal);
  document.title = `${jobName(job)} · maxgrad`;
  if (!isFinal(job)) job = await follow(job, view, signal);
  fill(view, job.result ? resultView(job, footer(job)) : unfinishedView(job));
  view.querySelector("h1").focus({ preventScroll: true });
  keepScroll(id, signal);
}

async function follow(job, view, signal) {
  const progress = progressView(job, signal);
  fill(view, progress.element);
  for (let pause = FIRST_PAUSE_MS; !isFinal(job); pause = Math.min(pause * 1.1, LONGEST_PAUSE_MS)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    try {
      progress.show((job = await getJob(job.id, signal)));
    } catch (problem) {
      if (!problem.mayPass) throw problem;
      progress.showOutage(problem);
    }
  }
  return job;
}

function unfinishedView(job) {
  const outlet = h("div.outlet");
  const failed = job.status === "failed";
  const source = sourceOf(job.id).load();
  const runAgain = async () => (location.hash = `#/jobs/${(await revise(job.id, {})).id}`);
  return h(
    "div.page.narrow.stack",
    null,
    h("p.eyebrow", null, named(jobName(job))),
    h("h1", { tabindex: -1 }, failed ? "No lesson could be made" : "This job was canceled"),
    failed && alarm(job.error),
    outlet,
    h(
      "div.actions",
      null,
      source
        ? h("a.button.primary", { href: `#/jobs/${source}` }, "Back to your changes")
        : h("a.button.primary", { href: "#/" }, "New lesson"),
      h("button.button", { onclick: attempt(outlet, runAgain) }, "Run it again"),
    ),
    footer(job),
  );
}

function footer(job) {
  const outlet = h("div.outlet");
  async function remove() {
    if (!confirm("Delete this job and its images for good?")) return;
    await deleteJob(job.id);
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

// The list of jobs, newest first, kept fresh while any of them is at work.

import { fill, h, named } from "../player/dom.js";
import { listJobs } from "./api.js";
import { attempt } from "./controls.js";
import { alarm, loading } from "./notices.js";
import { isFinal, jobName, relativeTime, statusName } from "./wording.js";

const PAGE = 8;
const REFRESH_MS = 3000;

export function recentJobs(signal) {
  const list = h("ul.jobs");
  const outlet = h("div.outlet", null, loading());
  const older = h(
    "button.link",
    { hidden: true, onclick: attempt(outlet, loadMore) },
    "Show older jobs",
  );
  const rows = new Map();
  let cursor = null;

  function show(job) {
    if (!rows.has(job.id)) rows.set(job.id, list.appendChild(jobRow(job)));
    const status = rows.get(job.id).querySelector(".status");
    status.dataset.status = job.status;
    status.textContent = statusName(job);
  }

  async function loadMore() {
    const page = await listJobs(PAGE, cursor, signal);
    page.jobs.forEach(show);
    cursor = page.next_cursor;
    older.hidden = !cursor;
    return page.jobs;
  }

  async function refreshWhileBusy(jobs) {
    while (!jobs.every(isFinal)) {
      await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
      ({ jobs } = await listJobs(PAGE, null, signal));
      jobs.filter((job) => rows.has(job.id)).forEach(show);
    }
  }

  async function load() {
    const jobs = await loadMore();
    fill(
      outlet,
      !jobs.length && h("p.empty", null, "No jobs yet. The demo needs no data of your own."),
    );
    await refreshWhileBusy(jobs);
  }

  load().catch((problem) => signal.aborted || fill(outlet, alarm(problem)));
  return h("section.recent.stack", null, h("h2", null, "Recent jobs"), list, outlet, older);
}

function jobRow(job) {
  const { budget, method } = job.request.teacher ?? {};
  const details = [budget && `budget ${budget}`, method].filter(Boolean).join(" · ");
  return h(
    "li",
    null,
    h(
      "a",
      { href: `#/jobs/${job.id}` },
      h("strong", null, named(jobName(job))),
      h("span.hint.details", null, details),
      h("time.hint", { datetime: job.created_at }, relativeTime(job.created_at)),
      h("span.status"),
    ),
  );
}

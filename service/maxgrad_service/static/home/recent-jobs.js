// The list of jobs, newest first.

import { counted, h, named } from "../../player/dom.js";
import { listJobs } from "../api/jobs.js";
import { liveList } from "../parts/live-list.js";
import { jobTitle, revisionName, statusName, timeAgo } from "../parts/wording.js";

const PAGE = 8;

export function recentJobs(signal) {
  const list = h("ul.rows.jobs");
  const { footer } = liveList(list, {
    async fetchPage(cursor) {
      const page = await listJobs({ limit: PAGE, cursor }, signal);
      return { items: page.jobs, next: page.next_cursor };
    },
    keyOf: (job) => job.id,
    row,
    empty: "No lessons yet. The demo needs no data of your own.",
    moreLabel: "Show older lessons",
    signal,
  });
  return h("section.recent.stack", null, h("h2", null, "Recent lessons"), list, footer);
}

function row(job) {
  const { budget, method } = job.request.teacher ?? {};
  const details = [
    revisionName(job),
    budget && counted(budget, "image"),
    method !== "maxgrad-aligned" && method,
  ];
  return h(
    "li",
    null,
    h(
      "a",
      { href: `#/jobs/${job.id}` },
      h("strong", null, named(jobTitle(job))),
      h("span.hint.details", null, details.filter(Boolean).join(" · ")),
      timeAgo(job.created_at),
      h("span.status", { "data-status": job.status }, statusName(job)),
    ),
  );
}

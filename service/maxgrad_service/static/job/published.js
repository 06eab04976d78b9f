// What came of a job: its later revisions, its courses, and the labels that their learners dispute.

import { fill, h, named } from "../../player/dom.js";
import { getReport, listCourses } from "../api/courses.js";
import { listJobs } from "../api/jobs.js";
import { courseStatus, courseTitle, headcount, learnerCount } from "../course/wording.js";
import { joined } from "../parts/controls.js";
import { relativeTime, revisionName, statusName } from "../parts/wording.js";
import { disputedSection } from "./label-review.js";

const COURSES_SHOWN = 20;
const REVISIONS_SHOWN = 5;

export function publishedSections(job, draft, signal) {
  const [revisions, courses, disputed] = [h("div.outlet"), h("div.outlet"), h("div.outlet")];
  const row = (course) =>
    h(
      "li",
      null,
      h("a", { href: `#/courses/${course.id}` }, named(courseTitle(course))),
      h("p.hint", null, `${courseStatus(course)} · ${headcount(course)}`),
    );

  async function loadRevisions() {
    const { jobs } = await listJobs({ parent: job.id, limit: REVISIONS_SHOWN }, signal);
    const link = (later) => [
      h("a", { href: `#/jobs/${later.id}` }, revisionName(later)),
      ` (${later.status === "succeeded" ? relativeTime(later.created_at) : statusName(later).toLowerCase()})`,
    ];
    if (jobs.length)
      fill(
        revisions,
        h(
          "p.notice.info",
          null,
          "This lesson was revised later: ",
          joined(jobs.map(link), ", "),
          ".",
        ),
      );
  }

  async function loadCourses() {
    const found = (await listCourses({ job: job.id, limit: COURSES_SHOWN }, signal)).courses;
    if (!found.length) return;
    fill(
      courses,
      h(
        "section.box.stack",
        null,
        h("h2", null, "Published as"),
        h("ul.stack", null, found.map(row)),
      ),
    );
    const taken = found.filter(
      ({ learners }) => job.result.task === "name" && learnerCount(learners) > learners.invited,
    );
    const reports = await Promise.all(taken.map((course) => getReport(course.id, null, signal)));
    const byId = new Map(
      reports.flatMap((report) => report.disputed).map((image) => [image.id, image]),
    );
    fill(disputed, disputedSection([...byId.values()], draft));
  }

  // A service can run jobs and refuse courses. The page of courses then says why.
  for (const load of [loadRevisions, loadCourses])
    load().catch((problem) => problem.detail || signal.aborted || reportError(problem));
  return { revisions, courses, disputed };
}

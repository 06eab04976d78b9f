// The courses that were made from a job, and the labels that their learners dispute.

import { fill, h, named } from "../../player/dom.js";
import { getReport, listCourses } from "../api/courses.js";
import { courseStatus, courseTitle, headcount } from "../course/wording.js";
import { disputedSection } from "./label-review.js";

const COURSES_SHOWN = 5;

export function publishedSections(job, draft, signal) {
  const [courses, disputed] = [h("div.outlet"), h("div.outlet")];
  const row = (course) =>
    h(
      "li",
      null,
      h("a", { href: `#/courses/${course.id}` }, named(courseTitle(course))),
      h("p.hint", null, `${courseStatus(course)} · ${headcount(course)}`),
    );

  async function load() {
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
    const passed = found.filter((course) => course.learners.passed > 0);
    const reports = await Promise.all(passed.map((course) => getReport(course.id, signal)));
    const byId = new Map(
      reports.flatMap((report) => report.disputed).map((image) => [image.id, image]),
    );
    fill(disputed, disputedSection([...byId.values()], draft));
  }

  // A service can run jobs and refuse courses. The page of courses then says why.
  load().catch((problem) => problem.detail || signal.aborted || reportError(problem));
  return { courses, disputed };
}

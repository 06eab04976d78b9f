// The list of courses, newest first.

import { fill, h, named } from "../../player/dom.js";
import { listCourses } from "../api/courses.js";
import { liveList } from "../parts/live-list.js";
import { timeAgo } from "../parts/wording.js";
import { platformsSection } from "./platforms.js";
import { courseTitle, headcount, statusPill } from "./wording.js";

const PAGE = 20;

export function showCourses(view, signal) {
  const list = h("ul.rows", { "aria-label": "Courses" });
  const { footer } = liveList(list, {
    async fetchPage(cursor) {
      const page = await listCourses({ limit: PAGE, cursor }, signal);
      return { items: page.courses, next: page.next_cursor };
    },
    keyOf: (course) => course.id,
    row,
    empty: [
      "No courses yet. ",
      h("a", { href: "#/" }, "Make a lesson"),
      ", and publish it from its page.",
    ],
    moreLabel: "Show older courses",
    signal,
  });
  document.title = "Courses · maxgrad";
  fill(
    view,
    h(
      "div.page.medium.stack",
      null,
      h("h1", null, "Courses"),
      h("p.muted", null, "A course is a lesson published for people, with an exam and a roster."),
      list,
      footer,
      platformsSection(signal),
    ),
  );
}

const row = (course) =>
  h(
    "li",
    null,
    h(
      "a",
      { href: `#/courses/${course.id}` },
      h("strong", null, named(courseTitle(course))),
      h("span.hint.details", null, course.study && "Study · ", headcount(course)),
      timeAgo(course.created_at),
      statusPill(course),
    ),
  );

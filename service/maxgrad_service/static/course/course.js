// One course: its title, its state and its four tabs.

import { counted, fill, h, named } from "../../player/dom.js";
import { exactPercent } from "../../player/percent.js";
import { getCourse } from "../api/courses.js";
import { backLink } from "../parts/controls.js";
import { alarm, warning } from "../parts/notices.js";
import { keepFresh } from "../parts/polling.js";
import { guideTab } from "./guide.js";
import { resultsTab } from "./results.js";
import { learnersTab } from "./roster.js";
import { deleteButton, settingsTab } from "./settings.js";
import { courseTitle, statusPill } from "./wording.js";

const TABS = {
  learners: ["Learners", learnersTab],
  results: ["Results", resultsTab],
  guide: ["Guide", guideTab],
  settings: ["Settings", settingsTab],
};

export async function showCourse(view, signal, id, tab = "learners") {
  let course = await getCourse(id, signal);
  document.title = `${courseTitle(course)} · maxgrad`;
  if (course.status === "preparing") {
    const outlet = h("div.outlet", { role: "status" });
    fill(
      view,
      unreadyView(
        course,
        h("div.bar.busy"),
        h(
          "p.muted",
          null,
          "Choosing the images for practice and for the exams. You can close this page: the work goes on.",
        ),
        outlet,
      ),
    );
    const isPreparing = async () => (course = await getCourse(id, signal)).status === "preparing";
    await keepFresh(isPreparing, { outlet, signal, milliseconds: 700 });
    if (course.status === "preparing") return;
  }
  if (course.status === "failed") return void fill(view, unreadyView(course, alarm(course.error)));

  const header = h("header.stack");
  function showHeader(changed) {
    fill(
      header,
      h(
        "div.title",
        null,
        h("div", null, h("h1", null, named(courseTitle(changed))), summary(changed)),
        statusPill(changed),
      ),
      changed.status === "closed" &&
        warning("This course is closed, so nobody can start or answer. Reopen it under Settings."),
    );
  }
  showHeader(course);
  const link = ([name, [words]]) =>
    h(
      "a",
      {
        href: `#/courses/${id}${name === "learners" ? "" : `/${name}`}`,
        "aria-current": name === tab && "page",
      },
      words,
    );
  const content = await TABS[tab][1](course, signal, showHeader);
  fill(
    view,
    h(
      "div.page.wide.stack",
      null,
      header,
      h("nav.tabs", { "aria-label": "Course" }, Object.entries(TABS).map(link)),
      h("div.sections", null, content),
    ),
  );
}

function summary({ classes, questions, exam, study }) {
  const parts = [
    study && `A study with ${counted(study.arms.length, "arm")}`,
    counted(classes.length, "class", "classes"),
    `an exam of ${counted(questions, "question")}`,
    !study && `${exactPercent(exam.pass_mark)} to pass`,
  ];
  return h("p.muted", null, parts.filter(Boolean).join(" · "));
}

function unreadyView(course, ...content) {
  const outlet = h("div.outlet");
  return h(
    "div.page.narrow.stack",
    null,
    backLink(`#/jobs/${course.job}`, named(courseTitle(course))),
    h("h1", null, course.status === "failed" ? "No course could be made" : "Preparing the course"),
    content,
    outlet,
    h("div.actions", null, deleteButton(course, outlet)),
  );
}

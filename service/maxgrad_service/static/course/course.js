// One course: its title, its state and its tabs.

import { counted, fill, h, named } from "../../player/dom.js";
import { cancelRevision, getCourse, getOverview } from "../api/courses.js";
import { attempt, backLink, icon, joined, tabBar } from "../parts/controls.js";
import { alarm, warning } from "../parts/notices.js";
import { TASKS } from "../parts/plain-words.js";
import { keepFresh } from "../parts/polling.js";
import { imagesTab } from "../versions/images-tab.js";
import { workTab } from "../work/work-tab.js";
import { guideTab } from "./guide.js";
import { learnersTab } from "./learners-tab.js";
import { resultsTab } from "./results.js";
import { deleteButton, settingsTab } from "./settings.js";
import { undeliveredNotice } from "./undelivered.js";
import { courseTitle, examLength, passMark, statusPill } from "./wording.js";

const TABS = {
  learners: ["Learners", learnersTab],
  results: ["Results", resultsTab],
  images: ["Images", imagesTab],
  guide: ["Guide", guideTab],
  work: ["Work", workTab],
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

  await showTabs(view, signal, course, tab);
}

async function showTabs(view, signal, first, tab) {
  const [header, content, news] = [
    h("header.stack"),
    h("div.sections"),
    h("div.news", { role: "status", tabindex: -1 }),
  ];
  const base = `#/courses/${first.id}`;
  let [course, scene, drawn] = [first, null, null];
  signal.addEventListener("abort", () => drawn.abort());

  function onChange(changed) {
    course = scene.course = changed;
    fill(
      header,
      h(
        "div.title",
        null,
        h("div", null, h("h1", null, named(courseTitle(course))), summary(course)),
        statusPill(course),
      ),
      course.status === "closed" &&
        warning("This course is closed, so nobody can start or answer. Reopen it under Settings."),
    );
  }

  async function draw() {
    drawn?.abort();
    const own = (drawn = new AbortController()).signal;
    const overview = await getOverview(course.id, null, own);
    scene = { course, overview, base, signal: own, onChange, onRevised };
    onChange(course);
    fill(content, await TABS[tab][1](scene));
  }

  /** A revision may be done at once, or wait for a worker. */
  async function onRevised(revised) {
    const version = (revised.pending ?? revised).version;
    const say = (...words) =>
      fill(
        news,
        h("div", null, words),
        h("button.plain", { "aria-label": "Dismiss", onclick: () => fill(news) }, icon("strike")),
      );
    const outlet = h("div.outlet");
    const cancel = h(
      "button.link",
      { onclick: attempt(outlet, () => cancelRevision(course.id)) },
      "Cancel it",
    );
    if (revised.pending)
      say(
        `Preparing version ${version}. Until then, the course goes on as it is. `,
        cancel,
        outlet,
      );
    const isPending = async () => (course = await getCourse(course.id, signal)).pending !== null;
    await keepFresh(isPending, { outlet, signal, milliseconds: 700 });
    if (signal.aborted || course.pending) return;
    if (course.version < version)
      return say(course.error ? alarm(course.error) : "The change was canceled.");
    try {
      if (tab !== "guide") await draw(); // the guide may hold words that are not saved
      say(
        `Learners now get version ${course.version}. `,
        tab !== "settings" && h("a", { href: `${base}/settings` }, "See the history"),
      );
      if (document.activeElement === document.body) news.focus({ preventScroll: true });
    } catch (problem) {
      if (problem.name !== "AbortError") say(alarm(problem));
    }
  }

  await draw();
  const tabs = Object.entries(TABS).filter(([name]) => name !== "work" || !course.study);
  fill(
    view,
    h(
      "div.page.wide.stack",
      null,
      header,
      undeliveredNotice(course.id, signal),
      tabBar(
        base,
        tabs.map(([name, [words]]) => [name, words]),
        tab,
      ),
      content,
      news,
    ),
  );
  if (course.pending) onRevised(course);
}

function summary(course) {
  const { classes, exam, study, task, version } = course;
  const parts = [
    study && `A study with ${counted(study.arms.length, "arm")}`,
    task !== "name" && TASKS[task],
    counted(classes.length, "class", "classes"),
    `an exam of ${examLength(course)}`,
    !study && passMark(exam),
    version > 1 && `version\u00a0${version}`,
  ];
  return h("p.muted", null, joined(parts));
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
    h(
      "div.actions",
      null,
      course.status === "failed" &&
        h(
          "a.button.primary",
          { href: `#/jobs/${course.job}/${course.study ? "study" : "publish"}` },
          "Publish with other rules",
        ),
      deleteButton(course, outlet),
    ),
  );
}

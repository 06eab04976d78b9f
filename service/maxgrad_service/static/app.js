// Shows the view that the address names.

import { fill } from "../player/dom.js";
import { startKeyButtons, viewWith } from "./api/key.js";
import { showCourse } from "./course/course.js";
import { showLearner } from "./course/learner.js";
import { showCourses } from "./course/list.js";
import { showPublish } from "./course/publish.js";
import { showToViewer } from "./course/viewer.js";
import { showHome } from "./home/home.js";
import { showJob } from "./job/job.js";
import { showLesson } from "./job/lesson.js";
import { showEdit } from "./job/unfinished.js";
import { closeDialogs } from "./parts/dialog.js";
import { mayLeave } from "./parts/leaving.js";
import { failure, loading } from "./parts/notices.js";
import { showStudySetup } from "./study/setup.js";

// Each view gets the element to fill, a signal that aborts when it is left, and the groups.
const ROUTES = [
  [/^#\/jobs\/([\w-]+)$/, showJob],
  [/^#\/jobs\/([\w-]+)\/lesson$/, showLesson],
  [/^#\/jobs\/([\w-]+)\/edit$/, showEdit],
  [/^#\/jobs\/([\w-]+)\/publish$/, showPublish],
  [/^#\/jobs\/([\w-]+)\/study$/, showStudySetup],
  [/^#\/courses$/, showCourses],
  [/^#\/courses\/([\w-]+)(?:\/(results|images|guide|work|settings))?$/, showCourse],
  [/^#\/courses\/([\w-]+)\/learners\/(.+)$/, showLearner],
  [/^#\/view\/([\w-]+)\/([\w.-]+)(?:\/(results)|\/learners\/(.+))?$/, showToViewer],
  [/^/, showHome],
];

const view = document.getElementById("view");
let leaving;

async function route() {
  const fromTab = document.activeElement.closest(".tabs");
  leaving?.abort();
  const { signal } = (leaving = new AbortController());
  const [pattern, show] = ROUTES.find(([pattern]) => pattern.test(location.hash));
  document.title = "maxgrad";
  viewWith(null);
  closeDialogs();
  fill(view, loading());
  window.scrollTo(0, 0);
  try {
    await show(
      view,
      signal,
      ...location.hash
        .match(pattern)
        .slice(1)
        .map((part) => part && decodeURIComponent(part)),
    );
  } catch (problem) {
    if (!signal.aborted) fill(view, failure("This could not be opened", problem, route));
  }
  if (signal.aborted || view.contains(document.activeElement)) return;
  // The keyboard and a screen reader go on from the new view, not from the top of the page.
  view.querySelector("h1")?.setAttribute("tabindex", -1);
  const start = (fromTab && view.querySelector(".tabs [aria-current]")) || view.querySelector("h1");
  start?.focus({ preventScroll: true });
}

// A file dropped beside the drop zone would make the browser leave the page.
for (const name of ["dragover", "drop"]) {
  window.addEventListener(name, (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
}
window.addEventListener("hashchange", ({ oldURL }) =>
  mayLeave() ? route() : history.pushState(null, "", oldURL),
);
startKeyButtons(route);
route();

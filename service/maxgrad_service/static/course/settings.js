// The tab with a course's rules, and the means to close, reopen and delete it.

import { counted, fill, h, named } from "../../player/dom.js";
import { exactPercent } from "../../player/percent.js";
import { changeCourse, deleteCourse, getCourse } from "../api/courses.js";
import { attempt, form } from "../parts/controls.js";
import { success, warnings } from "../parts/notices.js";
import { FIELD_NAMES } from "../parts/plain-words.js";
import { dateAndTime } from "../parts/wording.js";
import { addressInput, formSection, namedField } from "./publish.js";
import { courseTitle, FEEDBACK, learnerCount, TUTORS } from "./wording.js";

export const settingsTab = (course, _signal, onChange) =>
  h(
    "div.stack.column",
    null,
    rulesSection(course),
    endingSection(course),
    stateSection(course, onChange),
  );

function rulesSection(course) {
  const { exam, study } = course;
  const lesson = (job) => h("a", { href: `#/jobs/${job}` }, `Lesson ${job.slice(0, 6)}`);
  const arm = ({ name, job, tutor, feedback }) => [
    ["Arm ", named(name)],
    [lesson(job), `. ${TUTORS[tutor]}. ${FEEDBACK[feedback]}.`],
  ];
  const teaching = study
    ? study.arms.map(arm)
    : [
        ["Made from", lesson(course.job)],
        ["Practice", TUTORS[course.tutor]],
        ["Feedback", FEEDBACK[course.feedback]],
      ];
  const facts = [
    ["Published", dateAndTime(course.created_at)],
    ...teaching,
    [FIELD_NAMES.max_practice, course.max_practice],
    [FIELD_NAMES["exam.size"], course.questions],
    [FIELD_NAMES["exam.pass_mark"], study ? null : exactPercent(exam.pass_mark)],
    [
      FIELD_NAMES["exam.class_pass_mark"],
      exam.class_pass_mark === null ? null : exactPercent(exam.class_pass_mark),
    ],
    [FIELD_NAMES["exam.attempts"], exam.attempts],
    [FIELD_NAMES["study.completion_code"], study?.completion_code],
    ["Consent text", study?.consent],
  ];
  return formSection(
    "The rules",
    h(
      "dl.facts-list",
      null,
      facts
        .filter(([, value]) => value != null)
        .map(([name, value]) => [h("dt", null, name), h("dd", null, value)]),
    ),
    h(
      "p.hint",
      null,
      "They stay fixed, so that all scores compare. For other rules, publish the lesson again.",
    ),
    course.warnings.length > 0 && warnings(course.warnings),
  );
}

function endingSection(course) {
  const [address, outlet] = [addressInput(course.return_url), h("div.outlet")];
  async function save() {
    if (!address.reportValidity()) return;
    await changeCourse(course.id, { return_url: address.value || null });
    fill(outlet, success("Saved."));
  }
  return formSection(
    "The last screen",
    form(
      "form.inline",
      null,
      namedField("return_url", address),
      h("button.button", { onclick: attempt(outlet, save) }, "Save"),
    ),
    outlet,
  );
}

function stateSection(course, onChange) {
  const outlet = h("div.outlet");
  let { status } = course;
  const words = () => (status === "closed" ? "Reopen the course" : "Close the course");
  async function toggle() {
    const changed = await changeCourse(course.id, {
      status: status === "closed" ? "ready" : "closed",
    });
    ({ status } = changed);
    button.textContent = words();
    onChange(changed);
  }
  const button = h("button.button", { onclick: attempt(outlet, toggle) }, words());
  return formSection(
    "Close or delete",
    h(
      "p.hint",
      null,
      "A closed course keeps its results and links, and takes no answers until you reopen it. Deleting removes its images and every answer.",
    ),
    h("div.actions", null, button, deleteButton(course, outlet)),
    outlet,
  );
}

export function deleteButton(course, outlet) {
  async function remove() {
    const people = learnerCount((await getCourse(course.id)).learners);
    const lost = people ? `, with the answers of ${counted(people, "learner")}` : "";
    if (!confirm(`Delete “${courseTitle(course)}” for good${lost}?`)) return;
    await deleteCourse(course.id);
    location.hash = "#/courses";
  }
  return h("button.button.danger", { onclick: attempt(outlet, remove) }, "Delete the course");
}

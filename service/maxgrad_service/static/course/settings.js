// The tab with a course's rules and history, where its results go, and the means to end it.

import { counted, fill, h, named } from "../../player/dom.js";
import { changeCourse, deleteCourse, getCourse } from "../api/courses.js";
import {
  addressInput,
  attempt,
  factList,
  form,
  formSection,
  namedField,
} from "../parts/controls.js";
import { success, warnings } from "../parts/notices.js";
import { FIELD_NAMES } from "../parts/plain-words.js";
import { changeRules, renameClass, takeLesson } from "../versions/changes.js";
import { historySection } from "../versions/history.js";
import { ruleFacts } from "./rules-form.js";
import { courseTitle, FEEDBACK, learnerCount, TUTORS } from "./wording.js";

export const settingsTab = async (scene) =>
  h(
    "div.halves.apart",
    null,
    h("div.stack", null, rulesSection(scene), await historySection(scene)),
    h(
      "div.stack",
      null,
      addressesSection(scene.course),
      stateSection(scene.course, scene.onChange),
    ),
  );

function rulesSection(scene) {
  const { course } = scene;
  const { study } = course;
  const outlet = h("div.outlet");
  const lesson = (job) => h("a", { href: `#/jobs/${job}` }, `Lesson ${job.slice(0, 6)}`);
  const arm = ({ name, job, tutor, feedback }) => [
    ["Arm ", named(name)],
    [lesson(job), `. ${TUTORS[tutor]}. ${FEEDBACK[feedback]}.`],
  ];
  const facts = study
    ? [
        ...study.arms.map(arm),
        ...ruleFacts({ max_practice: course.max_practice, exam: { size: course.questions } }),
        [FIELD_NAMES["study.completion_code"], study.completion_code],
        ["Consent text", study.consent],
      ]
    : [["Made from", lesson(course.job)], ...ruleFacts(course)];
  const button = (words, change) =>
    h("button.button.small", { onclick: attempt(outlet, () => change(scene)) }, words);
  return formSection(
    "The rules",
    factList(facts),
    course.warnings.length > 0 && warnings(course.warnings),
    study
      ? h("p.hint", null, "A study's rules stay fixed, so that all scores compare.")
      : h(
          "div.actions",
          null,
          button("Change the rules", changeRules),
          button("Rename a class", renameClass),
          button("Take another lesson", takeLesson),
        ),
    outlet,
  );
}

function addressesSection(course) {
  function addressForm(name, hint) {
    const [address, outlet] = [addressInput(course[name]), h("div.outlet")];
    let saved = address.value;
    async function save() {
      if (!address.reportValidity()) return;
      // The service shows a callback's address without its secrets, which saving that would erase.
      if (address.value !== saved) await changeCourse(course.id, { [name]: address.value || null });
      saved = address.value;
      fill(outlet, success("Saved."));
    }
    const button = h(
      "button.button",
      { "aria-label": `Save: ${FIELD_NAMES[name]}`, onclick: attempt(outlet, save) },
      "Save",
    );
    return h(
      "div.outlet",
      null,
      form("form.inline", null, namedField(name, address), button),
      h("p.hint", null, hint),
      outlet,
    );
  }
  return formSection(
    "After the exam",
    addressForm("return_url", "A link on a learner's last screen."),
    addressForm(
      "callback_url",
      "Your own program, which is told who passed. Results that are waiting go to the new address. A password or query in it is not shown here, so give it again with any change.",
    ),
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

// The form that sets up a study. It starts as the paper's: this lesson against random images.

import { counted, fill, h } from "../../player/dom.js";
import { getJob, listJobs } from "../api/jobs.js";
import { showCourseForm } from "../course/publish.js";
import { FEEDBACK, TUTORS } from "../course/wording.js";
import {
  addressInput,
  disclosure,
  field,
  formSection,
  icon,
  namedField,
  numberIn,
  numberInput,
  select,
  textarea,
} from "../parts/controls.js";
import { figure, jobDescription } from "../parts/wording.js";

const [FEWEST_ARMS, MOST_ARMS] = [2, 8];
const SPREAD = 22; // the standard deviation of people's scores in published trials, in points

export async function showStudySetup(view, signal, id) {
  const [job, { jobs }] = await Promise.all([
    getJob(id, signal),
    listJobs({ status: "succeeded", limit: 100 }, signal),
  ]);
  if (!job.result) return location.replace(`#/jobs/${id}`);
  const lessons = [
    [id, "This lesson"],
    ...jobs.filter((other) => other.id !== id).map((other) => [other.id, jobDescription(other)]),
  ];

  const [difference, needed] = [
    numberInput(10, { required: true, min: 1, max: 50 }),
    h("p.big-answer", { role: "status" }),
  ];
  function showNeeded() {
    const each = Math.ceil(15.7 * (SPREAD / numberIn(difference)) ** 2); // 80% power at the 5% level
    fill(
      needed,
      difference.validity.valid && [
        h("strong", null, `${counted(each, "person", "people")} an arm`),
        `, ${figure(each * arms.count())} in all`,
      ],
    );
  }
  const arms = armList(lessons, showNeeded);
  difference.addEventListener("input", showNeeded);
  showNeeded();

  const size = numberInput(20, { required: true, min: 1, max: 1000 });
  const consent = textarea(null, { rows: 4, maxlength: 20_000 });
  const [code, returnUrl] = [
    h("input", { maxlength: 200, spellcheck: "false" }),
    addressInput(null),
  ];
  showCourseForm(view, signal, job, {
    title: "Set up a study",
    lead: "Everyone gets one link, and is given one arm at random. All arms take the same kind of exam, once.",
    action: "Start the study",
    sections: (guide) => [
      formSection(
        "The arms",
        h(
          "p.hint",
          null,
          "Each arm is compared with the last, so put your control last. All lessons must come from the same images and classes.",
        ),
        arms.element,
      ),
      formSection(
        "How many people",
        h(
          "div.pair",
          null,
          field("Difference to detect (points)", difference),
          namedField("exam.size", size),
        ),
        needed,
        h(
          "p.hint",
          null,
          `That many finishers show a real difference of this size four times in five, if scores spread by ${SPREAD} points, as in published trials. Fix the number now, and judge only once it is reached.`,
        ),
      ),
      formSection(
        "What participants see",
        field("Consent text", consent, "Optional. They must agree to it before they start."),
        h(
          "div.pair.wraps",
          null,
          namedField(
            "study.completion_code",
            code,
            "Optional. Shown after the exam, as Prolific needs.",
          ),
          namedField("return_url", returnUrl, "Optional."),
        ),
        disclosure("The title and the guide", guide),
      ),
    ],
    request: () => ({
      exam: { size: numberIn(size), pass_mark: 0 }, // nobody passes or fails a study
      max_practice: Math.max(60, job.result.teaching_set.length),
      return_url: returnUrl.value || null,
      study: {
        arms: arms.read(),
        consent: consent.value.trim() || null,
        completion_code: code.value.trim() || null,
      },
    }),
  });
}

function armList(lessons, onChange) {
  const list = h("ol.stack.arms");
  const readers = new Map();

  function arm(name, tutor) {
    const controls = {
      name: h("input", { value: name, required: true, maxlength: 100, pattern: ".*\\S.*" }),
      job: select(lessons),
      tutor: select(Object.entries(TUTORS), tutor),
      feedback: select(Object.entries(FEEDBACK), "label"),
    };
    function remove() {
      element.remove();
      changed();
      add.focus();
    }
    const element = h(
      "li",
      null,
      field("Arm's name", controls.name),
      field("Lesson", controls.job),
      field("Practice", controls.tutor),
      field("Feedback", controls.feedback),
      h(
        "button.plain.remove",
        { type: "button", "aria-label": "Remove this arm", onclick: remove },
        icon("strike"),
      ),
    );
    readers.set(element, () =>
      Object.fromEntries(Object.entries(controls).map(([key, { value }]) => [key, value.trim()])),
    );
    return element;
  }

  function showButtons() {
    add.hidden = list.children.length >= MOST_ARMS;
    for (const button of list.querySelectorAll(".remove"))
      button.hidden = list.children.length <= FEWEST_ARMS;
  }
  function changed() {
    showButtons();
    onChange();
  }
  function addArm() {
    const added = list.insertBefore(arm("", "adaptive"), list.lastChild); // the control stays last
    changed();
    added.querySelector("input").focus();
  }
  const add = h("button.link", { type: "button", onclick: addArm }, "Add an arm");
  list.append(arm("Chosen images", "fixed"), arm("Random images", "random"));
  showButtons();
  return {
    element: [list, add],
    count: () => list.children.length,
    read: () => [...list.children].map((element) => readers.get(element)()),
  };
}

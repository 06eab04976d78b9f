// The form that publishes a job's lesson as a course. A study's form is built on the same frame.

import { counted, fill, h, named } from "../../player/dom.js";
import { createCourse } from "../api/courses.js";
import { getJob } from "../api/jobs.js";
import { createDraft } from "../job/draft.js";
import { classExamples } from "../job/result.js";
import { attempt, backLink, disclosure, field, form, numberIn, select } from "../parts/controls.js";
import { guideFields } from "../parts/guide-form.js";
import { FIELD_NAMES } from "../parts/plain-words.js";
import { jobTitle, plainTitle } from "../parts/wording.js";
import { FEEDBACK, TUTORS } from "./wording.js";

export const wholeNumber = (value, min, max) =>
  h("input", { type: "number", required: value !== null, value, min, max });
export const namedField = (path, control, hint) => field(FIELD_NAMES[path], control, hint);
export const addressInput = (value) =>
  h("input", { type: "url", value, placeholder: "https://…", maxlength: 2048 });
export const formSection = (title, ...content) =>
  h("section.box.stack", null, h("h2", null, title), content);

export async function showPublish(view, signal, id) {
  const job = await getJob(id, signal);
  if (!job.result) return location.replace(`#/jobs/${id}`);
  const classes = Object.keys(job.result.dataset.classes).length;
  const [size, attempts] = [
    wholeNumber(Math.min(1000, Math.max(24, classes)), 1, 1000),
    wholeNumber(3, 1, 100),
  ];
  const [passMark, classPassMark] = [wholeNumber(80, 0, 100), wholeNumber(null, 0, 100)];
  const maxPractice = wholeNumber(
    Math.min(5000, Math.max(60, 3 * classes, job.result.teaching_set.length)),
    1,
    5000,
  );
  const [tutor, feedback] = [TUTORS, FEEDBACK].map((options) => select(Object.entries(options)));
  const heldOut = job.result.evaluation?.held_out;
  const returnUrl = addressInput(null);
  const share = (input) => (numberIn(input) === null ? null : numberIn(input) / 100);

  showCourseForm(view, signal, job, {
    title: "Publish as a course",
    lead: [
      "Learners practise on your lesson, and on more of your images where they need it. Then they take an exam on images that they have not seen. To compare ways of teaching, ",
      h("a", { href: `#/jobs/${id}/study` }, "set up a study"),
      " instead.",
    ],
    action: "Publish",
    sections: (guide) => [
      formSection("The guide", guide),
      formSection(
        "The exam",
        h(
          "div.trio",
          null,
          namedField("exam.size", size),
          field(`${FIELD_NAMES["exam.pass_mark"]} (%)`, passMark),
          namedField("exam.attempts", attempts),
        ),
        heldOut > 0 &&
          h(
            "p.hint",
            null,
            `About ${counted(heldOut, "image")} of yours are never taught. Once a learner has seen them all, a retest repeats some.`,
          ),
        disclosure(
          "More options",
          field(
            `${FIELD_NAMES["exam.class_pass_mark"]} (%)`,
            classPassMark,
            "Optional. It stops someone from passing with one class wrong.",
          ),
          h("div.pair.wraps", null, field("Practice", tutor), field("Feedback", feedback)),
          namedField("max_practice", maxPractice),
          namedField("return_url", returnUrl, "Optional. A link on their last screen."),
        ),
      ),
    ],
    request: () => ({
      tutor: tutor.value,
      feedback: feedback.value,
      max_practice: numberIn(maxPractice),
      exam: {
        size: numberIn(size),
        pass_mark: share(passMark),
        class_pass_mark: share(classPassMark),
        attempts: numberIn(attempts),
      },
      return_url: returnUrl.value || null,
    }),
  });
}

/** `sections` gets the guide's fields to place, and `request` gives all of the body but them. */
export function showCourseForm(view, signal, job, { title, lead, action, sections, request }) {
  const draft = createDraft(job, signal); // the guide is shared with the job's page
  const guide = () => ({
    ...draft.current().guide,
    title: draft.current().guide.title ?? plainTitle(job).slice(0, 200),
  });
  const [fields, outlet] = [h("div.stack"), h("div.outlet")];
  draft.keepDrawn(() =>
    fill(fields, guideFields(guide(), classExamples(job.result), draft.editGuide)),
  );
  async function publish() {
    if (!element.reportValidity()) return;
    const course = await createCourse({ job: job.id, guide: guide(), ...request() }, signal);
    location.hash = `#/courses/${course.id}`;
  }
  const element = form(
    "form.stack",
    { "aria-label": title },
    // Enter in a field would publish a half-written course; a disabled first button prevents that.
    h("button", { disabled: true, hidden: true }),
    sections(fields),
    outlet,
    h(
      "div.actions",
      null,
      h("button.button.primary", { onclick: attempt(outlet, publish) }, action),
      h("p.hint", null, "Nobody can open it until you give them a link."),
    ),
  );
  document.title = `${title} · maxgrad`;
  fill(
    view,
    h(
      "div.page.form-page.stack",
      null,
      backLink(`#/jobs/${job.id}`, named(jobTitle(job))),
      h("h1", null, title),
      h("p.muted", null, lead),
      element,
    ),
  );
}

// The form that publishes a job's lesson as a course. A study's form is built on the same frame.

import { fill, h, named } from "../../player/dom.js";
import { createCourse } from "../api/courses.js";
import { getJob } from "../api/jobs.js";
import { createDraft } from "../job/draft.js";
import { classExamples } from "../job/result.js";
import {
  addressInput,
  attempt,
  backLink,
  disclosure,
  form,
  formSection,
  namedField,
} from "../parts/controls.js";
import { guideFields } from "../parts/guide-form.js";
import { jobTitle, plainTitle } from "../parts/wording.js";
import { DEFAULT_RULES, rulesForm } from "./rules-form.js";

export async function showPublish(view, signal, id) {
  const job = await getJob(id, signal);
  if (!job.result) return location.replace(`#/jobs/${id}`);
  const returnUrl = addressInput(null);
  const rules = rulesForm(DEFAULT_RULES, Object.keys(job.result.dataset.classes));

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
        rules.exam,
        disclosure(
          "More options",
          rules.more,
          namedField("return_url", returnUrl, "Optional. A link on their last screen."),
        ),
      ),
    ],
    request: () => ({ ...rules.read(), return_url: returnUrl.value || null }),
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

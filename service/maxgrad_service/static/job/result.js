// A finished job: the lesson to review, beside its evaluation, downloads and dataset report.

import { counted, fill, h, named } from "../../player/dom.js";
import { downloadExport } from "../api/jobs.js";
import { attempt, disclosure, heading } from "../parts/controls.js";
import { guideFields } from "../parts/guide-form.js";
import { alarm, warnings } from "../parts/notices.js";
import { TASKS } from "../parts/plain-words.js";
import { dateAndTime, figure, jobTitle, revisionName } from "../parts/wording.js";
import { arriveAt, changesBar, takeStep } from "./applying.js";
import { browsingSection, burnedInNotice } from "./browsing.js";
import { changesSection } from "./changes.js";
import { curlSection } from "./curl.js";
import { curveSection } from "./curve.js";
import { datasetSection, sampleNotice, severalLabelsNotice } from "./dataset-report.js";
import { downloadsSection, exportLanguage, FORMATS } from "./downloads.js";
import { createDraft } from "./draft.js";
import { quizSection, teachingSetSection } from "./galleries.js";
import { suspectsNotice, suspectsSection } from "./label-review.js";
import { publishedSections } from "./published.js";
import { renewSwaps } from "./swap.js";

const HAVE_OWN_NOTICES = ["sampled", "several_labels", "burned_in_text"];

export function resultView(job, footer, signal) {
  const { result } = job;
  const waiting = arriveAt(job);
  const draft = createDraft(job, signal);
  const outlet = h("div.outlet");
  const visit = (part) => async () => (location.hash = `#/jobs/${job.id}/${part}`);
  const steps = {
    lesson: { run: visit("lesson") },
    publish: { run: visit("publish"), takesGuide: true },
    ...Object.fromEntries(
      FORMATS.map((format) => [
        format,
        { run: () => downloadExport(job, format, exportLanguage()) },
      ]),
    ),
  };
  if (waiting) steps[waiting].run().catch((problem) => fill(outlet, alarm(problem)));

  function stepLink(selector, name, words) {
    const take = attempt(outlet, () => takeStep(draft, steps, name));
    function onclick(event) {
      if (!draft.summary().length) return; // an ordinary link, which can open in a new tab
      event.preventDefault();
      take(event);
    }
    return h(selector, { href: `#/jobs/${job.id}/${name}`, onclick }, words);
  }

  const guide = h("div.stack");
  draft.keepDrawn(() =>
    fill(guide, guideFields(draft.current().guide, classExamples(result), draft.editGuide)),
  );
  renewSwaps(draft);
  const suspects = suspectsSection(job, draft);
  const published = publishedSections(job, draft, signal);
  return h(
    "div.page.result",
    null,
    h(
      "header.title",
      null,
      h("div", null, h("h1", null, named(jobTitle(job))), summary(job)),
      h(
        "div.actions",
        null,
        stepLink("a.button", "lesson", "Take the lesson"),
        stepLink("a.button.primary", "publish", "Publish as a course"),
      ),
    ),
    h(
      "div.outlet.notices",
      null,
      outlet,
      published.revisions,
      burnedInNotice(draft),
      sampleNotice(job),
      severalLabelsNotice(job),
      suspects && suspectsNotice(result, suspects),
      warnings(result.warnings.filter(({ code }) => !HAVE_OWN_NOTICES.includes(code))),
    ),
    h(
      "div.review",
      null,
      teachingSetSection(result.teaching_set, draft),
      suspects,
      published.disputed,
    ),
    h(
      "div.facts",
      null,
      published.courses,
      datasetSection(job),
      curveSection(result),
      downloadsSection(result.task, (format) => takeStep(draft, steps, format)),
    ),
    h(
      "div.rest",
      null,
      h(
        "section.stack",
        null,
        heading("The guide", "Learners read it first. The downloads of the lesson carry it."),
        disclosure("Write the guide", guide),
      ),
      browsingSection(draft, signal),
      changesSection(draft),
      h("div.stack", null, quizSection(result.quiz, draft), curlSection(job.request)),
    ),
    footer,
    changesBar(draft),
  );
}

function summary(job) {
  const { teaching_set, dataset, task } = job.result;
  const classes = counted(Object.keys(dataset.classes).length, "class", "classes");
  return h(
    "p.muted",
    null,
    `${counted(teaching_set.length, "image")} chosen from ${figure(dataset.images)} · ${classes} · `,
    task !== "name" && `${TASKS[task]} · `,
    job.parent && [
      `${revisionName(job)} of `,
      h("a", { href: `#/jobs/${job.parent}` }, `lesson ${job.parent.slice(0, 6)}`),
      " · ",
    ],
    dateAndTime(job.created_at),
  );
}

/** Each class with the first image that teaches it, if any does. */
export const classExamples = ({ dataset, teaching_set }) =>
  Object.keys(dataset.classes).map((label) => ({
    label,
    image_url: teaching_set.find((item) => (item.labels ?? [item.label]).includes(label))
      ?.image_url,
  }));

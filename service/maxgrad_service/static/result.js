// A finished job: the set beside its evaluation, exports and dataset report.

import { counted, h, named } from "../player/dom.js";
import { changesBar, changesSection } from "./changes.js";
import { curlSection } from "./curl.js";
import { curveSection } from "./curve.js";
import { datasetSection } from "./dataset-report.js";
import { downloadsSection } from "./downloads.js";
import { createDraft } from "./draft.js";
import { quizSection, suspectsSection, teachingSetSection } from "./galleries.js";
import { warning } from "./notices.js";
import { jobName } from "./wording.js";

export function resultView(job, footer) {
  const { result } = job;
  const draft = createDraft(job);
  const summary = [
    `${counted(result.teaching_set.length, "image")} chosen from ${result.dataset.images.toLocaleString("en")}`,
    counted(Object.keys(result.dataset.classes).length, "class", "classes"),
    result.provenance.teacher.method,
  ];
  return h(
    "div.page.result",
    null,
    h(
      "header.title",
      null,
      h(
        "div",
        null,
        h("h1", { tabindex: -1 }, named(jobName(job))),
        h("p.muted", null, summary.filter(Boolean).join(" · ")),
      ),
      h("a.button.primary", { href: `#/jobs/${job.id}/lesson` }, "Take the lesson"),
    ),
    h(
      "div.outlet.warnings",
      null,
      result.warnings.map(({ detail }) => warning(detail)),
    ),
    h(
      "div.review",
      null,
      teachingSetSection(result.teaching_set, draft),
      suspectsSection(result.suspects, draft),
    ),
    h(
      "div.facts",
      null,
      curveSection(result.evaluation),
      downloadsSection(job.id),
      datasetSection(result.dataset),
    ),
    h(
      "div.rest",
      null,
      changesSection(draft),
      quizSection(result.quiz, draft),
      curlSection(job.request),
    ),
    footer,
    changesBar(job.id, draft),
  );
}

// The tab that shows how the whole group did.

import { counted, h, named } from "../../player/dom.js";
import { percent } from "../../player/percent.js";
import { getReport } from "../api/courses.js";
import { getJob } from "../api/jobs.js";
import { changesBar } from "../job/applying.js";
import { createDraft } from "../job/draft.js";
import { disputedSection } from "../job/label-review.js";
import { disclosure, heading } from "../parts/controls.js";
import { histogram } from "../parts/histogram.js";
import { lineChart } from "../parts/line-chart.js";
import { figure } from "../parts/wording.js";
import { zoomableImage } from "../parts/zoomable.js";
import { studySections } from "../study/report.js";
import { classBars, confusionSection } from "./confusions.js";
import { formSection } from "./publish.js";
import { tableButtons } from "./roster.js";
import { headcount } from "./wording.js";

const IMAGES_SHOWN = 12;
const MOST_POINTS = 12;

export async function resultsTab(course, signal) {
  const report = await getReport(course.id, signal);
  const outlet = h("div.outlet");
  const top = h(
    "div.outlet",
    null,
    heading(
      "Results",
      `${headcount({ ...course, learners: report.learners })}.`,
      tableButtons(course, outlet),
    ),
    outlet,
  );
  const study = course.study && studySections(report);
  if (!report.classes.some(({ asked }) => asked)) {
    return [
      top,
      study,
      h("p.empty", null, "Nobody has answered yet. Results appear here with the first answer."),
    ];
  }
  const examined = report.classes.map(({ label, exam_right, exam_asked }) => ({
    label,
    right: exam_right,
    asked: exam_asked,
  }));
  const hasExams = report.histogram.some(({ count }) => count);
  return [
    top,
    study,
    h(
      "div.panels",
      null,
      curveSection(report.curve),
      hasExams &&
        !study &&
        formSection(
          "Exam scores",
          histogram(report.histogram, { mark: course.exam.pass_mark }),
          h("p.hint", null, "People by score. The line is the pass mark."),
        ),
      hasExams && formSection("Exam, by class", classBars(examined)),
    ),
    confusionSection(report),
    await disputedLabels(course, report.disputed, signal),
    missedSection(report.images.filter(({ missed }) => missed > 0)),
  ];
}

/** One step alone is noisy, so neighbouring steps are pooled. */
function curveSection(curve) {
  if (!curve.length) return null;
  const width = Math.ceil(curve.length / MOST_POINTS);
  const points = [];
  for (let start = 0; start < curve.length; start += width) {
    const steps = curve.slice(start, start + width);
    const [right, asked] = ["right", "asked"].map((name) =>
      steps.reduce((sum, step) => sum + step[name], 0),
    );
    const x = steps.at(-1).step;
    points.push({
      x,
      share: right / asked,
      words: `Around image ${x}: ${percent(right / asked)} of ${counted(asked, "answer")}.`,
    });
  }
  return formSection(
    "Learning curve",
    lineChart([{ kind: "taught", points }], {
      axis: "practice images",
      description: points.map(({ words }) => words).join(" "),
    }),
    h(
      "p.hint",
      null,
      "Right answers in each person's first practice. Late points count only those who were still practising.",
    ),
  );
}

/** A correction is a revision of the lesson, so it needs the job, which may have expired. */
async function disputedLabels(course, images, signal) {
  if (!images.length) return null;
  const job = await getJob(course.job, signal).catch((problem) =>
    problem.status === 404 ? null : Promise.reject(problem),
  );
  if (!job) {
    const remark = ({ count, asked, resembles }) => [
      `${count} of ${asked} who passed say `,
      named(resembles),
    ];
    return h(
      "section.stack",
      null,
      heading(
        "Labels that learners dispute",
        "The lesson is gone, so correct these in your own files.",
      ),
      gallery("Labels that learners dispute", images, remark),
    );
  }
  const draft = createDraft(job);
  return h(
    "div.outlet",
    null,
    disputedSection(images, draft),
    h(
      "p.hint",
      null,
      "Applying your changes makes a corrected lesson, which you can publish. This course stays as it is.",
    ),
    changesBar(draft),
  );
}

function missedSection(images) {
  if (!images.length) return null;
  const remark = ({ missed, asked, called }) => [
    `missed ${figure(missed)} of ${counted(asked, "time")}, ${missed > 1 ? "mostly " : ""}as `,
    named(called),
  ];
  const rest = images.slice(IMAGES_SHOWN);
  return h(
    "section.stack",
    null,
    heading("Most-missed images", "Some may be exam images, so show them only to people who have finished."),
    gallery("Most-missed images", images.slice(0, IMAGES_SHOWN), remark),
    rest.length > 0 &&
      disclosure(`${rest.length} more`, gallery("More missed images", rest, remark)),
  );
}

function gallery(label, images, remark) {
  const card = (image) =>
    h(
      "li",
      null,
      zoomableImage(image),
      h("strong.label", null, named(image.label)),
      h("span.hint", null, remark(image)),
      h("span.hint.file", null, named(image.id)),
    );
  return h("ul.gallery", { "aria-label": label }, images.map(card));
}

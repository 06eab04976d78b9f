// The tab that shows how the whole group did.

import { counted, fill, h, named } from "../../player/dom.js";
import { percent } from "../../player/percent.js";
import { getReport } from "../api/courses.js";
import { disclosure, formSection, heading } from "../parts/controls.js";
import { histogram } from "../parts/histogram.js";
import { lineChart } from "../parts/line-chart.js";
import { alarm } from "../parts/notices.js";
import { figure } from "../parts/wording.js";
import { studySections } from "../study/report.js";
import { imageCard } from "../versions/correcting.js";
import { cohortChooser } from "./cohorts.js";
import { classBars, confusionSection, difficultyBars } from "./confusions.js";
import { tableButtons } from "./roster.js";
import { headcount } from "./wording.js";

const IMAGES_SHOWN = 12;
const MOST_POINTS = 12;

export async function resultsTab(scene) {
  const { overview, signal } = scene;
  const [count, outlet, body] = [h("span"), h("div.outlet"), h("div.sections")];
  const cohorts = cohortChooser(
    overview,
    () => load().catch((problem) => signal.aborted || fill(body, alarm(problem))),
    signal,
  );
  async function load() {
    const cohort = cohorts.chosen();
    const report = await getReport(overview.id, cohort, signal);
    if (cohort !== cohorts.chosen()) return;
    fill(count, `${headcount({ learners: report.learners, study: overview.is_study })}.`);
    fill(body, reportSections(scene, report));
  }
  await load();
  return h(
    "div.stack",
    null,
    heading("Results", count, tableButtons(scene, cohorts, outlet)),
    outlet,
    body,
  );
}

function reportSections(scene, report) {
  const { overview } = scene;
  const study = overview.is_study && studySections(report);
  if (!report.classes.some(({ asked }) => asked)) {
    return [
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
    study,
    disputedSection(scene, report.disputed),
    panels(
      curveSection(report.curve),
      hasExams &&
        !study &&
        formSection(
          "Exam scores",
          histogram(report.histogram, { mark: overview.pass_mark }),
          h("p.hint", null, "People by score. The line is the pass mark."),
        ),
      hasExams && formSection("Exam, by class", classBars(examined)),
      difficultySection(report.classes),
    ),
    confusionSection(report, overview.task),
    missedSection(
      scene,
      report.images.filter(({ missed }) => missed > 0),
    ),
  ];
}

/** Three fill a row, and four make two. */
function panels(...sections) {
  const shown = sections.filter(Boolean);
  return h(shown.length === 3 ? "div.panels" : "div.halves", null, shown);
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

function difficultySection(classes) {
  const known = classes.filter(({ difficulty }) => difficulty !== null);
  if (!known.length) return null;
  return formSection(
    "Difficulty",
    difficultyBars(known),
    h(
      "p.hint",
      null,
      "The chance that an average learner of the whole course misses an image of each class. Practice adapts to it.",
    ),
  );
}

function disputedSection(scene, images) {
  if (!images.length) return null;
  const card = (image) =>
    imageCard(scene, image, [`${image.count} of ${image.asked} say `, named(image.resembles)], {
      suggested: image.resembles,
      isDisputed: true,
    });
  return h(
    "section.stack",
    null,
    heading(
      "Labels that learners dispute",
      "People who know the classes keep calling these another. They may be right.",
    ),
    h("ul.gallery", { "aria-label": "Labels that learners dispute" }, images.map(card)),
  );
}

function missedSection(scene, images) {
  if (!images.length) return null;
  const remark = ({ missed, asked, called, difficulty, is_exam }) =>
    [
      [
        `missed ${figure(missed)} of ${counted(asked, "time")}`,
        called &&
          scene.overview.task === "name" && [missed > 1 ? ", mostly as " : ", as ", named(called)],
      ],
      difficulty !== null && `difficulty ${percent(difficulty)}`,
      is_exam && "in exams",
    ].map((line) => line && h("div", null, line));
  const gallery = (label, some) =>
    h(
      "ul.gallery",
      { "aria-label": label },
      some.map((image) => imageCard(scene, image, remark(image), { suggested: image.called })),
    );
  const rest = images.slice(IMAGES_SHOWN);
  return h(
    "section.stack",
    null,
    heading("Most-missed images", "Show those that are in exams only to people who have finished."),
    gallery("Most-missed images", images.slice(0, IMAGES_SHOWN)),
    rest.length > 0 && disclosure(`${rest.length} more`, gallery("More missed images", rest)),
  );
}

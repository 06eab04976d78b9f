// One learner: how they did, what they confuse, and what to give them next.

import { counted, fill, h, named } from "../../player/dom.js";
import { percent } from "../../player/percent.js";
import { getCourse, getLearner, getOverview } from "../api/courses.js";
import {
  backLink,
  factList,
  formSection,
  headerRow,
  joined,
  scrolling,
} from "../parts/controls.js";
import { warning } from "../parts/notices.js";
import { dateAndTime, range } from "../parts/wording.js";
import { workSection } from "../work/record.js";
import { classBars, mistakeList } from "./confusions.js";
import { learnerControls } from "./learner-controls.js";
import {
  learnerName,
  mistake,
  score,
  shortfall,
  standingPill,
  verification,
  VERIFIED_MEANS,
} from "./wording.js";

const KINDS = { full: "Practice and exam", practice: "Practice", exam: "Exam" };

export async function showLearner(view, signal, id, learner) {
  const [course, overview] = await Promise.all([
    getCourse(id, signal),
    getOverview(id, null, signal),
  ]);
  await drawLearner(view, { course, overview, base: `#/courses/${id}`, signal }, learner);
}

export async function drawLearner(view, scene, learner) {
  const { overview, base, signal } = scene;
  const [header, standing, scores, history] = [
    h("header.title"),
    h("div.stack"),
    h("div.halves"),
    h("div.halves"),
  ];
  const courseTitle = overview.title ?? "Course";
  let person = await getLearner(overview.id, learner, signal);
  async function reload() {
    person = await getLearner(overview.id, learner, signal);
    draw();
  }
  const controls = scene.course && learnerControls(scene, () => person, reload);

  function draw() {
    const about = [
      person.name !== null && person.name !== person.learner && named(person.learner),
      person.cohort && ["cohort ", named(person.cohort)],
      person.arm && ["arm ", named(person.arm)],
      counted(person.answers, "answer"),
    ];
    document.title = `${learnerName(person)} · ${courseTitle} · maxgrad`;
    fill(
      header,
      h("div", null, h("h1", null, named(learnerName(person))), h("p.muted", null, joined(about))),
      standingPill(person),
    );
    fill(standing, standingFacts(person));
    fill(
      scores,
      examSection(person, overview),
      masterySection(person),
      person.work && workSection(person.work),
    );
    fill(
      history,
      person.exams.length > 0 && formSection("Exams", examTable(person)),
      person.sessions.length > 0 && formSection("Sessions", sessionTable(person.sessions)),
    );
    controls?.update();
  }
  draw();
  fill(
    view,
    h(
      "div.page.wide.stack",
      null,
      backLink(base, named(courseTitle)),
      header,
      h(
        "div.halves",
        null,
        formSection("Where they stand", standing, controls?.standing),
        controls?.link,
      ),
      scores,
      history,
      controls?.footer,
    ),
  );
}

function standingFacts(person) {
  const certificate = person.arm ? null : person.certificate;
  const { attempts, attempts_left, typed_id } = person;
  return [
    person.pass_in_doubt &&
      warning(
        "Since the course was corrected, the exam that they passed would no longer pass. The pass stands unless it is revoked.",
      ),
    factList([
      [
        "Who they are",
        [
          verification(person),
          typed_id && [": they typed the id ", named(typed_id), ", which is now someone else's"],
        ],
      ],
      [
        "Passed",
        certificate &&
          `${dateAndTime(certificate.passed_at)}, under version ${certificate.version}`,
      ],
      [
        person.status === "expired" ? "Expired" : "Valid until",
        certificate?.expires_at && dateAndTime(certificate.expires_at),
      ],
      ["Revoked because", certificate?.revoked && named(certificate.revoked)],
      ["Attempts", !person.arm && `${attempts} used, ${attempts_left} left`],
      ["Agreed to take part", person.consented_at && dateAndTime(person.consented_at)],
    ]),
    !person.verified && h("p.hint", null, VERIFIED_MEANS),
  ];
}

function examSection({ result }, { pass_mark, is_study, task }) {
  if (!result) return formSection("Exam", h("p.hint", null, "No exam has been finished yet."));
  const scores = Object.entries(result.classes).map(([label, counts]) => ({ label, ...counts }));
  const falseAlarms = scores.reduce((sum, { false_alarms }) => sum + false_alarms, 0);
  return formSection(
    "Exam",
    h("p.big-figure", null, percent(result.score)),
    !is_study && h("p", null, shortfall(result, pass_mark)),
    h(
      "p.hint",
      null,
      `${result.right} of ${result.asked} ${task === "name" ? "right" : "wholly right; the score gives credit for parts"}. From so few questions, their true share is likely ${range(result.interval)} (95% interval).`,
    ),
    classBars(scores),
    task !== "name" &&
      h(
        "p.hint",
        null,
        `${counted(falseAlarms, "false alarm")}: they claimed a class that was not there.`,
      ),
  );
}

function masterySection({ mastery, confusions, answers }) {
  if (!answers)
    return formSection("What they know", h("p.hint", null, "They have not answered yet."));
  const tags = (title, items) =>
    items.length > 0 && [
      h("h3", null, title),
      h(
        "ul.tags",
        { "aria-label": title },
        items.map((item) => h("li", null, item)),
      ),
    ];
  return formSection(
    "What they know",
    tags("Mastered", mastery.mastered.map(named)),
    tags("Still learning", mastery.learning.map(named)),
    tags("Still confuses", mastery.confused.map(mistake)),
    confusions.length > 0 &&
      h("details", null, h("summary", null, "All their mistakes"), mistakeList(confusions)),
  );
}

function examTable({ exams, arm }) {
  const verdict = ({ passed, attempt_returned }) =>
    arm ? "Finished" : attempt_returned ? "Attempt given back" : passed ? "Passed" : "Not passed";
  const row = ({ finished_at, result }) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, dateAndTime(finished_at)),
      h("td", null, score(result)),
      h("td", null, verdict(result)),
      h("td", null, result.version),
    );
  return scrolling(
    "Exams",
    h(
      "table.list",
      null,
      headerRow("Finished", "Score", "This exam", "Version"),
      h("tbody", null, exams.map(row)),
    ),
  );
}

function sessionTable(sessions) {
  const state = ({ phase, progress }) =>
    phase === "finished"
      ? "Finished"
      : `${phase === "exam" ? "In the exam" : "In practice"}: ${counted(progress.done, "answer")}`;
  const row = (session) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, dateAndTime(session.started_at)),
      h("td", null, KINDS[session.kind]),
      h("td", null, state(session)),
    );
  return scrolling(
    "Sessions",
    h(
      "table.list",
      null,
      headerRow("Started", "Kind", "State"),
      h("tbody", null, sessions.map(row)),
    ),
  );
}

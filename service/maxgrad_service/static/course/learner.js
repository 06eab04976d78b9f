// One learner: how they did, what they confuse, and what to give them next.

import { counted, fill, h, named } from "../../player/dom.js";
import { percent } from "../../player/percent.js";
import { eraseLearner, getCourse, getLearner, startSession } from "../api/courses.js";
import { attempt, backLink, headerRow, scrolling } from "../parts/controls.js";
import { success } from "../parts/notices.js";
import { dateAndTime, range } from "../parts/wording.js";
import { classBars, mistakeList } from "./confusions.js";
import { linkLine, linkWarnings } from "./links.js";
import { formSection } from "./publish.js";
import { courseTitle, learnerName, mistake, score, standingPill } from "./wording.js";

const KINDS = { full: "Practice and exam", practice: "Practice", exam: "Exam" };
const NEXT = [
  ["practice", "More practice"],
  ["exam", "Retest"],
  ["full", "Refresher"],
];

export async function showLearner(view, signal, id, learner) {
  const [course, person] = await Promise.all([
    getCourse(id, signal),
    getLearner(id, learner, signal),
  ]);
  const sessions = h("div");
  const showSessions = (known) => fill(sessions, sessionTable(known.sessions));
  showSessions(person);
  const about = [
    person.name !== null && person.name !== person.learner && named(person.learner),
    person.arm && ["arm ", named(person.arm)],
    counted(person.answers, "answer"),
    counted(person.attempts, "exam attempt"),
  ];
  document.title = `${learnerName(person)} · ${courseTitle(course)} · maxgrad`;
  fill(
    view,
    h(
      "div.page.wide.stack",
      null,
      backLink(`#/courses/${id}`, named(courseTitle(course))),
      h(
        "header.title",
        null,
        h(
          "div",
          null,
          h("h1", null, named(learnerName(person))),
          h(
            "p.muted",
            null,
            about.filter(Boolean).map((part, index) => [index > 0 && " · ", part]),
          ),
        ),
        standingPill(person),
      ),
      h("div.halves", null, examSection(person), masterySection(person)),
      nextSection(course, person, async () => showSessions(await getLearner(id, learner, signal))),
      formSection("Sessions", sessions),
      eraseFooter(course, person),
    ),
  );
}

function examSection({ result }) {
  if (!result) return formSection("Exam", h("p.hint", null, "No exam has been finished yet."));
  const scores = Object.entries(result.classes).map(([label, counts]) => ({ label, ...counts }));
  return formSection(
    "Exam",
    h("p.big-figure", null, percent(result.score)),
    h(
      "p.hint",
      null,
      `${result.right} of ${result.asked} right. From so few questions, their true share is likely ${range(result.interval)} (95% interval).`,
    ),
    classBars(scores),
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

function nextSection(course, person, refresh) {
  const latest = person.sessions.at(-1);
  const [link, outlet] = [
    h("div.outlet", null, linkLine(latest.url), linkWarnings([latest])),
    h("div.outlet"),
  ];
  function button([kind, words]) {
    async function start() {
      const session = await startSession(course.id, { learner: person.learner, kind });
      fill(
        link,
        success(`${words} is ready. Send them this link.`),
        linkLine(session.url),
        linkWarnings([session]),
      );
      await refresh();
    }
    return h("button.button", { onclick: attempt(outlet, start) }, words);
  }
  return formSection(
    "Their personal link",
    link,
    !course.study && [
      h("div.actions", null, NEXT.map(button)),
      h(
        "p.hint",
        null,
        "Each makes a new link. A retest is the exam alone; a refresher is practice and then the exam. Both use an attempt, and four weeks after a pass all attempts come back.",
      ),
    ],
    outlet,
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
      h("td", null, session.result && score(session.result)),
    );
  return scrolling(
    "Sessions",
    h(
      "table.list",
      null,
      headerRow("Started", "Kind", "State", "Exam"),
      h("tbody", null, sessions.map(row)),
    ),
  );
}

function eraseFooter(course, person) {
  const outlet = h("div.outlet");
  async function erase() {
    if (!confirm(`Erase ${learnerName(person)} for good, with all their answers and links?`))
      return;
    await eraseLearner(course.id, person.learner);
    location.hash = `#/courses/${course.id}`;
  }
  return h(
    "div.outlet",
    null,
    h(
      "div.actions",
      null,
      h("button.button.danger", { onclick: attempt(outlet, erase) }, "Erase this learner"),
    ),
    outlet,
  );
}

// The first tab: the ways in, and who has come.

import { fill, h, named } from "../../player/dom.js";
import { downloadTable, getCourse, listLearners } from "../api/courses.js";
import { attempt, headerRow, heading, icon } from "../parts/controls.js";
import { liveList } from "../parts/live-list.js";
import { warnings } from "../parts/notices.js";
import { dateAndTime, figure, relativeTime } from "../parts/wording.js";
import { sharedLinks } from "./links.js";
import { offerPersonalLinks } from "./personal-links.js";
import { learnerCount, learnerName, mistake, score, standingPill } from "./wording.js";

const PAGE = 50;
const MISTAKES_SHOWN = 2;
const FILTERS = [
  [null, "Everyone"],
  ["passed", "Passed"],
  ["failed", "Not passed"],
  ["started", "Not finished"],
];

export async function learnersTab(course, signal) {
  const links = await sharedLinks(course, signal);
  const roster = rosterSection(course, signal);
  const personal = h(
    "button.link",
    { onclick: () => offerPersonalLinks(course, roster.refresh) },
    "Make personal links from a list of names",
  );
  return [
    // The rules are fixed, so once people have started their warnings stay only under Settings.
    course.warnings.length > 0 && !learnerCount(course.learners) && rulesWarnings(course),
    h(
      "section.box.stack",
      null,
      heading(
        "Invite people",
        "Anyone with a shared link can take the course. They need no key, and see no results but their own.",
      ),
      links.list,
      h("div.actions.spread", null, links.add, personal),
    ),
    roster.element,
  ];
}

const rulesWarnings = (course) =>
  h(
    "div.outlet",
    null,
    warnings(course.warnings),
    h(
      "p.hint",
      null,
      "The course works as it is. To change its rules, ",
      h("a", { href: `#/jobs/${course.job}/${course.study ? "study" : "publish"}` }, "publish it again"),
      ".",
    ),
  );

export function tableButtons(course, outlet) {
  const button = (format, words) =>
    h(
      "button.button.small",
      { onclick: attempt(outlet, () => downloadTable(course.id, format)) },
      icon("download"),
      words,
    );
  return h("div.actions", null, button("learners", "Learners CSV"), button("trials", "Answers CSV"));
}

function rosterSection(course, signal) {
  const [body, outlet] = [h("tbody"), h("div.outlet")];
  let status = null;

  function filter([value, words]) {
    function choose() {
      status = value;
      filters.forEach((other) => other.setAttribute("aria-pressed", other === button));
      return refresh();
    }
    const button = h(
      "button.tally",
      { "aria-pressed": `${value === status}`, onclick: attempt(outlet, choose) },
      h("strong"),
      " ",
      h("span", null, words),
    );
    return button;
  }
  const offered = FILTERS.filter(
    ([value]) => !course.study || !["passed", "failed"].includes(value),
  );
  const filters = offered.map(filter);
  const showCounts = ({ learners }) =>
    offered.forEach(([value], index) =>
      fill(filters[index].firstChild, figure(value ? learners[value] : learnerCount(learners))),
    );
  showCounts(course);

  const { footer, refresh } = liveList(body, {
    async fetchPage(cursor) {
      if (!cursor) showCounts(await getCourse(course.id, signal));
      const page = await listLearners(course.id, { status, limit: PAGE, cursor }, signal);
      return { items: page.learners, next: page.next_cursor };
    },
    keyOf: (person) => person.learner,
    row: (person) => row(course, person),
    empty: "Nobody yet. This list updates by itself.",
    moreLabel: "Show more learners",
    signal,
  });
  const element = h(
    "section.stack",
    null,
    heading("Roster", null, tableButtons(course, outlet)),
    outlet,
    h("div.tallies", { role: "group", "aria-label": "Show" }, filters),
    h(
      "table.list.roster",
      { "aria-label": "Roster" },
      headerRow(
        "Learner",
        "Status",
        course.study && "Arm",
        "Exam",
        "Mastered",
        "Still confuses",
        "Last answer",
      ),
      body,
    ),
    footer,
  );
  return { element, refresh: () => refresh().catch(() => {}) }; // the next poll reports a failure
}

function row(course, person) {
  const { result, mastery, last_answer_at: last } = person;
  const href = `#/courses/${course.id}/learners/${encodeURIComponent(person.learner)}`;
  // On a phone each row is a card, and `data-title` stands in for the column's header.
  const cell = (title, ...content) => h("td", { "data-title": title }, content);
  const more = mastery.confused.length - MISTAKES_SHOWN;
  return h(
    "tr",
    null,
    h("th", { scope: "row" }, h("a", { href }, named(learnerName(person)))),
    h("td.standing", null, standingPill(person)),
    course.study && cell("Arm", named(person.arm)),
    cell("Exam", result && score(result)),
    cell(
      "Mastered",
      person.answers > 0 &&
        h(
          "div.mastered",
          { title: mastery.mastered.join(", ") },
          h("div.bar", { "--share": mastery.mastered.length / course.classes.length }),
          `${mastery.mastered.length} of ${course.classes.length}`,
        ),
    ),
    cell(
      "Still confuses",
      mastery.confused
        .slice(0, MISTAKES_SHOWN)
        .map((confusion) => h("div", null, mistake(confusion))),
      more > 0 && h("div.hint", null, `and ${more} more`),
    ),
    cell(
      "Last answer",
      last && h("time.hint", { datetime: last, title: dateAndTime(last) }, relativeTime(last)),
    ),
  );
}

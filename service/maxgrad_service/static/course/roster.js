// Who has come, and where each of them stands.

import { fill, h, named } from "../../player/dom.js";
import { downloadTable, listLearners } from "../api/courses.js";
import { attempt, headerRow, heading, icon, joined } from "../parts/controls.js";
import { liveList } from "../parts/live-list.js";
import { figure, timeAgo } from "../parts/wording.js";
import { workSummary } from "../work/record.js";
import { cohortChooser } from "./cohorts.js";
import {
  learnerAddress,
  learnerCount,
  learnerName,
  mistake,
  score,
  shortfall,
  standingNotes,
  standingPill,
  verification,
  VERIFIED_MEANS,
} from "./wording.js";

const PAGE = 50;
const MISTAKES_SHOWN = 2;
const TYPING_PAUSE_MS = 250;
const ofStatus = (status, words, isRare) => ({
  query: { status },
  words,
  count: ({ learners }) => learners[status],
  isRare,
});
const EVERYONE = { query: {}, words: "Everyone", count: ({ learners }) => learnerCount(learners) };
const UNFINISHED = [ofStatus("started", "In progress"), ofStatus("invited", "Not begun")];
// A rare filter is offered only while it would show someone.
const FILTERS = [
  EVERYONE,
  ofStatus("passed", "Passed"),
  ofStatus("failed", "Not passed"),
  ...UNFINISHED,
  ofStatus("expired", "Expired", true),
  {
    query: { in_doubt: true },
    words: "Pass in doubt",
    count: (overview) => overview.passes_in_doubt,
    isRare: true,
  },
];

export function tableButtons({ overview, course }, cohorts, outlet) {
  const button = (format, words) =>
    h(
      "button.button.small",
      {
        onclick: attempt(outlet, () =>
          downloadTable(overview.id, { format, cohort: cohorts.chosen() }),
        ),
      },
      icon("download"),
      words,
    );
  return h(
    "div.actions",
    null,
    cohorts.element,
    button("learners", "Learners CSV"),
    course && button("trials", "Answers CSV"),
  );
}

export function rosterSection(scene) {
  const { overview, signal } = scene;
  const [body, outlet, nobody] = [h("tbody"), h("div.outlet"), h("span")];
  const refreshQuietly = () => refresh().catch(() => {}); // the next poll reports a failure
  const cohorts = cohortChooser(overview, refreshQuietly, signal);
  let [chosen, typing] = [EVERYONE, null];

  const offered = overview.is_study ? [EVERYONE, ...UNFINISHED] : FILTERS;
  const tallies = offered.map((filter) => {
    function choose() {
      chosen = filter;
      tallies.forEach((other, index) =>
        other.setAttribute("aria-pressed", offered[index] === filter),
      );
      return refresh();
    }
    const pressed = { "aria-pressed": `${filter === chosen}`, onclick: attempt(outlet, choose) };
    return h("button.tally", pressed, h("strong"), " ", h("span", null, filter.words));
  });
  function showCounts(counted) {
    offered.forEach((filter, index) => {
      fill(tallies[index].firstChild, figure(filter.count(counted)));
      tallies[index].hidden = filter.isRare && filter !== chosen && !filter.count(counted);
    });
    search.hidden = learnerCount(counted.learners) <= 10 && !search.value;
    fill(
      nobody,
      learnerCount(counted.learners)
        ? "Nobody fits that."
        : "Nobody yet. This list updates by itself.",
    );
  }
  function oninput() {
    clearTimeout(typing);
    typing = setTimeout(refreshQuietly, TYPING_PAUSE_MS);
  }
  const search = h("input", {
    type: "search",
    "aria-label": "Find a learner",
    placeholder: "Find by name or id",
    maxlength: 200,
    oninput,
  });
  showCounts(overview);

  const { footer, refresh } = liveList(body, {
    async fetchPage(cursor) {
      if (!cursor) showCounts(await cohorts.refresh());
      const query = { ...chosen.query, cohort: cohorts.chosen(), q: search.value.trim() || null };
      const page = await listLearners(overview.id, { ...query, limit: PAGE, cursor }, signal);
      // Not by `:has` in CSS: Safari misses changes inside a hidden table.
      if (!cursor) table.hidden = !page.learners.length;
      if (page.learners.some(({ work }) => work)) table.classList.add("with-work");
      return { items: page.learners, next: page.next_cursor };
    },
    keyOf: (person) => person.learner,
    row: (person) => row(scene, person),
    empty: nobody,
    moreLabel: "Show more learners",
    signal,
  });
  const titles = [
    "Learner",
    "Status",
    overview.is_study && "Arm",
    "Exam",
    "Mastered",
    "Still confuses",
    "Last answer",
    "Real work",
  ];
  const table = h(
    "table.list.roster",
    { "aria-label": "Roster", hidden: true },
    h("caption.hint", null, VERIFIED_MEANS),
    headerRow(...titles),
    body,
  );
  const element = h(
    "section.stack",
    null,
    heading("Roster", null, tableButtons(scene, cohorts, outlet)),
    outlet,
    h("div.tallies", { role: "group", "aria-label": "Show" }, tallies),
    search,
    table,
    footer,
  );
  return { element, refresh: refreshQuietly };
}

function row({ overview, base }, person) {
  const { result, mastery, last_answer_at: last } = person;
  // On a phone each row is a card, and `data-title` stands in for the column's header.
  const cell = (title, ...content) => h("td", { "data-title": title }, content);
  const note = (words) => words && h("div.hint", null, words);
  const more = mastery.confused.length - MISTAKES_SHOWN;
  const classes = overview.classes.length;
  return h(
    "tr",
    null,
    h(
      "th",
      { scope: "row" },
      h(
        "a",
        { href: learnerAddress(base, person), title: person.learner },
        named(learnerName(person)),
      ),
      note(joined([verification(person), person.cohort && named(person.cohort)])),
    ),
    h(
      "td.standing",
      null,
      standingPill(person),
      standingNotes(person).map(note),
      person.pass_in_doubt && note("in doubt"),
    ),
    overview.is_study && cell("Arm", named(person.arm)),
    cell(
      "Exam",
      result && [score(result), !overview.is_study && note(shortfall(result, overview.pass_mark))],
    ),
    cell(
      "Mastered",
      person.answers > 0 &&
        h(
          "div.mastered",
          { title: mastery.mastered.join(", ") },
          h("div.bar", { "--share": mastery.mastered.length / classes }),
          `${mastery.mastered.length} of ${classes}`,
        ),
    ),
    cell(
      "Still confuses",
      mastery.confused
        .slice(0, MISTAKES_SHOWN)
        .map((confusion) => h("div", null, mistake(confusion))),
      more > 0 && note(`and ${more} more`),
    ),
    cell("Last answer", last && timeAgo(last)),
    cell("Real work", person.work && workSummary(person.work)),
  );
}

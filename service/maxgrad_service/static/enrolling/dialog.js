// Enrols a pasted list of people. It shows how it reads the list before anyone is enrolled.

import { counted, fill, h, named } from "../../player/dom.js";
import { enrol, getOverview, listEveryLearner } from "../api/courses.js";
import { Problem } from "../api/problem.js";
import { cohortInput } from "../course/cohorts.js";
import { attempt, field, scrolling, select, textarea } from "../parts/controls.js";
import { closeButton, formDialog, openDialog } from "../parts/dialog.js";
import { languageSelect } from "../parts/languages.js";
import { linksMade } from "./links-made.js";
import { merged, namesakes, peopleIn } from "./people.js";
import { readTable } from "./table.js";

const ROLES = [
  ["", "Choose…"],
  ["name", "Name"],
  ["surname", "Last name"],
  ["email", "Email"],
  ["id", "Id"],
  ["cohort", "Cohort"],
  ["unused", "Leave out"],
];
const [FIRST_ROWS, LAST_ROWS] = [4, 2];

/** @param {import("../api/shapes.js").OwnersScene} scene @param {() => void} onClose */
export function offerEnrolment({ course, overview }, onClose) {
  const [preview, outlet] = [h("div.outlet"), h("div.outlet")];
  const text = textarea(null, {
    rows: 6,
    autofocus: true,
    spellcheck: "false",
    wrap: "off",
    oninput: reread,
  });
  const [group, language] = [cohortInput(overview, null), languageSelect()];
  /** @type {import("./table.js").Table | null} */
  let table = null;
  let lastShape = "";

  function reread() {
    const before = table;
    fill(outlet);
    try {
      table = readTable(text.value);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      table = null; // they may still be typing
      return fill(preview, h("p.hint", null, problem.detail));
    }
    // Mending one line must not undo what they said of the columns.
    const shape = JSON.stringify([table.titles, table.roles]);
    if (before && shape === lastShape) table.roles = before.roles;
    lastShape = shape;
    fill(preview, table.rows.length > 0 && previewOf(table));
  }

  async function send() {
    const read = table ?? readTable(text.value);
    const { cohorts } = await getOverview(course.id);
    const listed = peopleIn(
      read,
      cohorts.map((/** @type {{name: string}} */ { name }) => name),
    );
    fill(outlet, h("p.hint", { role: "status" }, "Comparing the list with the roster…"));
    // Whoever only typed a name is never the person whom the owner enrols.
    const enrolled = (await listEveryLearner(course.id)).filter(({ verified }) => verified);
    fill(outlet);
    const same = outlet.isConnected && (await askAbout(namesakes(listed, enrolled)));
    if (!same) return;
    // What is left out stays as it is for someone who is enrolled already.
    const people = merged(listed, same).map(({ learner, name, cohort }) => ({
      learner,
      name: name ?? undefined,
      cohort: cohort ?? group.read() ?? undefined,
      language: language.value || undefined,
    }));
    fill(body, linksMade(course, await enrol(course.id, people)));
    body.querySelector("button").focus();
  }

  const body = h(
    "div.stack",
    null,
    field(
      "People, one on each line",
      text,
      "Paste names, email addresses, or a spreadsheet's rows with their titles, such as Name, Email and Cohort.",
    ),
    preview,
    h(
      "div.pair.wraps",
      null,
      field("Their cohort", group.input, "Optional. For those whose row names none."),
      field("Their language", language),
    ),
    group.list,
    h(
      "div.outlet.ending",
      null,
      outlet,
      h(
        "div.actions",
        null,
        h("button.button.primary", { onclick: attempt(outlet, send) }, "Make the links"),
        closeButton("Cancel"),
        h("p.hint", null, "Nothing is sent: you pass the links on."),
      ),
    ),
  );
  openDialog({ title: "Enrol people", wide: true, holdsWork: true, onClose }, body);
}

/** The ends of the table, under a choice of what each column holds. @param {import("./table.js").Table} table */
function previewOf({ titles, roles, rows }) {
  const columns = [...roles.keys()].filter((column) => rows.some(({ cells }) => cells[column]));
  /** @param {number} column */
  function chooser(column) {
    const control = select(ROLES, roles[column] ?? "", {
      "aria-label": `Column ${titles[column] || column + 1} holds`,
      onchange: () => (roles[column] = control.value || null),
    });
    return h("th", { scope: "col" }, control);
  }
  const row = (/** @type {string[]} */ cells) =>
    h(
      "tr",
      null,
      columns.map((column) => h("td", null, named(cells[column] ?? ""))),
    );
  const all = rows.map(({ cells }) => cells);
  const shown =
    all.length > FIRST_ROWS + LAST_ROWS + 1
      ? [...all.slice(0, FIRST_ROWS), roles.map(() => "…"), ...all.slice(-LAST_ROWS)]
      : all;
  return [
    scrolling(
      "As it was read",
      h(
        "table.list.pasted",
        null,
        h("thead", null, h("tr", null, columns.map(chooser))),
        h("tbody", null, shown.map(row)),
      ),
    ),
    h(
      "p.hint",
      { role: "status" },
      `${counted(rows.length, "row")}.`,
      roles.includes(null) && " Say above each column what it holds.",
    ),
  ];
}

/**
 * @param {import("./people.js").Namesake[]} pairs
 * @returns {Promise<import("./people.js").Namesake[] | null>} those that are one person
 */
async function askAbout(pairs) {
  if (!pairs.length) return [];
  const described = (/** @type {import("./people.js").Person} */ { learner, name }) =>
    h("strong", null, named(name && name !== learner ? `${name} (${learner})` : learner));
  const ANSWERS = [
    ["", "Choose…"],
    ["one", "The same person"],
    ["two", "Two people"],
  ];
  const answers = pairs.map(() => select(ANSWERS, "", { required: true }));
  const question = (
    /** @type {import("./people.js").Namesake} */ { person, other, isEnrolled },
    /** @type {number} */ index,
  ) =>
    field(
      [described(person), " and ", described(other), isEnrolled && ", who is enrolled already"],
      answers[index],
    );
  const forAll = select(ANSWERS, "", {
    onchange: () => answers.forEach((answer) => (answer.value = forAll.value)),
  });
  return formDialog(
    {
      title: "The same person?",
      action: "Go on",
      submit: async () => pairs.filter((_, index) => answers[index].value === "one"),
    },
    h("p.muted", null, "One person keeps one link, one set of attempts and one result."),
    pairs.length > 3 && field(`All ${pairs.length} pairs`, forAll),
    h("div.stack.namesakes", null, pairs.map(question)),
  );
}

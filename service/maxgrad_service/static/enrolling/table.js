// Reads pasted people into rows and columns: from a spreadsheet, a CSV, an address line or a note.

import { Problem } from "../api/problem.js";

/**
 * @typedef {"name" | "surname" | "email" | "id" | "cohort" | "unused"} Role
 * @typedef {{line: number, cells: string[]}} Row
 * @typedef {{titles: string[], roles: (Role | null)[], rows: Row[]}} Table
 *   A column's role is null until the owner says what it holds.
 */

export const MOST_PEOPLE = 5000;
const LONGEST_PASTE = 1000 * MOST_PEOPLE;
const LONGEST_LINE = 250_000; // an address line with everyone on it
const LINES_ABOVE_A_HEADER = 10;

/** @type {[Role, RegExp][]} */
const TITLES = [
  ["email", /^(\S+ )?(e ?mail|mail|correo|courriel)( ?(address|adresse|electronico))?$/],
  ["surname", /^((last|family|sur) ?names?|last|apellidos?|nom|nachname|sobrenome)$/],
  ["name", /^((full|first|given|middle|fore) ?)?names?$|^(first|nombres?|prenom|vorname|nome)$/],
  ["name", /^(learner|student|employee|participant|person|display)( name)?$/],
  ["id", /^((learner|student|employee|staff|user|worker) ?)?id( number)?$|^user ?name$|^login$/],
  ["id", /^(student|employee|staff|badge) (number|no)$/],
  ["cohort", /^(cohorts?|groups?|team|shift|class|section|department|grupo|groupe|gruppe|turma)$/],
];
/** The roles by which a person can be known. @type {(Role | null)[]} */
export const NAMING = ["name", "surname", "email", "id"];
const EMAIL = /^[^\s<>(),;:"@]+@[^\s<>(),;:"@]+\.[^\s<>(),;:"@.]+$/;
const BULLET = /^\s*(\d+[.)]|[-*•])\s+/;

/** @param {string} text */
export const isEmail = (text) => text.length <= 254 && EMAIL.test(text);

/** Without accents and capitals, as two people might type one word. @param {string} text */
export const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{Diacritic}/gu, "")
    .toLowerCase();

/** @param {string} detail @returns {never} */
export function refuse(detail) {
  throw new Problem({ detail });
}

export const refuseTooMany = () =>
  refuse(`That is too many. Paste up to ${MOST_PEOPLE.toLocaleString("en")} people at a time.`);

/** @param {string} pasted @returns {Table} */
export function readTable(pasted) {
  if (pasted.length > LONGEST_PASTE) refuseTooMany();
  if (/[\0\ufffd]/.test(pasted))
    refuse(
      "Some letters in this text are damaged. Open the file in a spreadsheet, and copy it there.",
    );
  const text = pasted
    .normalize()
    .replace(/\r\n?/g, "\n")
    .replace(/[\u200b\ufeff]/g, "");
  const splits = ["\t", ";", ",", "|"].map((separator) => split(text, separator));
  const titled = splits.map(underTitles).flatMap((table) => table ?? []);
  titled.sort((one, other) => other.titles.length - one.titles.length);
  if (titled[0]?.titles.length > 1) return titled[0];

  const lines = text.split("\n").map((line, index) => ({ line: index + 1, cells: [line] }));
  const below = lines.slice(titled[0] ? (titled[0].rows[0]?.line ?? Infinity) - 1 : 0);
  const grid = titled[0] ? null : splits.find((rows, index) => isGrid(rows, index === 0));
  return grid
    ? withoutTitles(grid)
    : { titles: [], roles: ["name", "email"], rows: below.flatMap(peopleOn) };
}

/** A CSV's rows, without the empty ones. @param {string} text @param {string} separator */
function split(text, separator) {
  const ends = `[${separator}\\n]`;
  const cell = new RegExp(`(?: *"((?:[^"]|""){0,2000})" *|([^${separator}\\n]*))(${ends}|$)`, "g");
  /** @type {Row[]} */
  const rows = [{ line: 1, cells: [] }];
  let line = 1;
  for (const [whole, quoted, bare, end] of text.matchAll(cell)) {
    const value = quoted?.replaceAll('""', '"') ?? bare.replace(/^="(.*)"$/, "$1");
    rows[rows.length - 1].cells.push(tidy(value).replace(/^'(?=[\d=+@-])/, ""));
    line += whole.split("\n").length - 1;
    if (end === "\n") rows.push({ line, cells: [] });
    if (!end) break;
  }
  return rows.filter(({ cells }) => cells.some(hasWords));
}

/** The table under the first row of column titles, if there is one. @param {Row[]} rows */
function underTitles(rows) {
  /** @param {string} title */
  const roleOf = (title) => {
    const words = folded(title)
      .replace(/[^a-z\d]+/g, " ")
      .trim();
    return TITLES.find(([, pattern]) => pattern.test(words))?.[0] ?? null;
  };
  /** @param {Row} row */
  const isHeader = ({ cells }) =>
    !cells.some((cell) => cell.includes("@")) &&
    cells.filter(roleOf).length >= Math.min(2, cells.filter(hasWords).length / 3) &&
    cells.some((cell) => NAMING.includes(roleOf(cell)));
  const start = rows.slice(0, LINES_ABOVE_A_HEADER).findIndex(isHeader);
  if (start < 0) return null;
  const titles = rows[start].cells;
  const widthOf = (/** @type {string[]} */ cells) => cells.filter(hasWords).length;
  // Only a caption may stand above the titles. Anything as wide as they are is a person.
  if (rows.slice(0, start).some(({ cells }) => widthOf(cells) >= widthOf(titles))) return null;
  const below = rows.slice(start + 1).filter(({ cells }) => cells.join() !== titles.join());
  // "Student" may also be what everyone is.
  if (
    below.some(({ cells }) => cells.some((cell, index) => roleOf(cell) && cell === titles[index]))
  )
    return null;
  const overlong =
    titles.length > 1 && below.find(({ cells }) => cells.slice(titles.length).some(hasWords));
  if (overlong)
    refuse(
      `Line ${overlong.line} has more cells than there are titles. Put a name with a comma in quotes.`,
    );
  const roles = titles.map((title, index) => roleOf(title) ?? roleByContent(below, index));
  // Of two columns that could be the cohort, say, the owner chooses one.
  const isOneOfSeveral = (/** @type {Role | null} */ role) =>
    role !== "name" && roles.indexOf(role) !== roles.lastIndexOf(role);
  return {
    titles,
    rows: below,
    roles: roles.map((role) =>
      role && isOneOfSeveral(role) && role !== "unused" ? null : (role ?? "unused"),
    ),
  };
}

/** Commas also stand in names and between addresses, so they must line up. @param {Row[]} rows @param {boolean} byTabs */
function isGrid(rows, byTabs) {
  const widths = rows.map(({ cells }) => cells.filter(hasWords).length);
  if (byTabs) return widths.some((width) => width > 1);
  const holdsSeveral = (/** @type {Row} */ { cells }) =>
    cells.filter((cell) => cell.includes("@")).length > 1;
  return (
    rows.length > 1 &&
    widths.every((width) => width > 2) &&
    !rows.some(holdsSeveral) &&
    rows.every(({ cells }) => cells.length === rows[0].cells.length)
  );
}

/** Beside the addresses, a single column of words is the names. @param {Row[]} rows @returns {Table} */
function withoutTitles(rows) {
  const length = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  if (length > 100) refuse("These rows have too many cells. Give each person a line of their own.");
  const roles = Array.from({ length }, (_, index) => roleByContent(rows, index));
  const open = roles.filter((role) => role === null).length;
  const isWords = (/** @type {number} */ index) =>
    rows.some(({ cells }) => /\p{L}/u.test(cells[index] ?? ""));
  return {
    titles: [],
    rows,
    roles: roles.map((role, index) => role ?? (open === 1 && isWords(index) ? "name" : null)),
  };
}

/** @param {Row[]} rows @param {number} column @returns {Role | null} */
function roleByContent(rows, column) {
  const values = rows.map(({ cells }) => cells[column] ?? "").filter(hasWords);
  if (values.every((value, index) => value.replace(/\.$/, "") === `${index + 1}`)) return "unused";
  return values.filter((value) => isEmail(address(value))).length * 2 >= values.length
    ? "email"
    : null;
}

/** A line of free text has one person, or several as in an email's "To". @param {Row} row */
function peopleOn({ line, cells: [text] }) {
  if (text.length > LONGEST_LINE) refuseTooMany();
  const [names, addresses] = [[""], /** @type {string[]} */ ([])];
  for (const word of text.replace(BULLET, "").split(/([\s<>(),;:"]+)/)) {
    if (isEmail(address(word))) {
      addresses.push(address(word));
      names.push("");
    } else if (word.includes("@"))
      refuse(`“${word.slice(0, 60)}”, on line ${line}, is not a whole email address.`);
    else if (word !== "mailto") names[names.length - 1] += word;
  }
  const isList = addresses.length > 1; // then each name stands before its address
  const people = (isList ? names.slice(0, -1) : [names.join(" ")]).map(bareName);
  if (
    (isList && bareName(names[addresses.length])) ||
    people.some((name) => name.split(/[,;]/).length > 2)
  )
    refuse(
      `“${tidy(text).slice(0, 60)}” may be several people. Give each a line of their own, or put titles such as “Name” and “Cohort” above the columns.`,
    );
  return people
    .map((name, index) => ({ line, cells: [name, addresses[index] ?? ""] }))
    .filter(({ cells }) => cells.some(hasWords));
}

/** @param {string} text */
export const address = (text) => text.replace(/^<?(mailto:)?|[>.]$/g, "").toLowerCase();

/** @param {string} text */
const hasWords = (text) => /[\p{L}\p{N}]/u.test(text);

/** @param {string} text */
const tidy = (text) => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** Without the punctuation that set it off from an address. @param {string} text */
function bareName(text) {
  const words = tidy(text.replace(/["<>]/g, ""))
    .replace("( )", "")
    .replace(/^\((.*)\)$/, "$1");
  return words.match(/[^ ,;:|–—-](.*[^ ,;:|–—-])?/)?.[0] ?? "";
}

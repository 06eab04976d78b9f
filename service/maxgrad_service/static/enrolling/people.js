// From a pasted table to the people to enrol, and the questions that must be settled first.

import { address, folded, isEmail, MOST_PEOPLE, NAMING, refuse, refuseTooMany } from "./table.js";

/**
 * @typedef {{learner: string, name: string | null, cohort: string | null}} Person
 * @typedef {{person: Person, other: Person, isEnrolled: boolean}} Namesake
 *   A pasted person, and someone above them or in the course who may be the same.
 */

const LONGEST = 200;
const TOTAL = /^((grand |sub)?total|count|sum)\b[\s\d:]*$/i;

/**
 * A person's id is their email address, or else the table's id, or else their name.
 * @param {import("./table.js").Table} table
 * @param {string[]} cohorts Those that exist. "Night" and "night" are one, spelt as it first was.
 * @returns {Person[]}
 */
export function peopleIn({ roles, rows }, cohorts = []) {
  if (!rows.length) refuse("Paste the people first, one on each line.");
  if (roles.includes(null)) refuse("Say above each column what it holds.");
  if (!roles.some((role) => NAMING.includes(role)))
    refuse("Say above one column that it holds the names, the email addresses or the ids.");
  for (const role of /** @type {const} */ (["email", "id", "cohort"])) {
    if (roles.indexOf(role) !== roles.lastIndexOf(role))
      refuse(`Only one column can be the ${role}. Leave the others out.`);
  }
  /** @type {Map<string, Person>} */
  const people = new Map();
  const spellings = new Map(cohorts.map((cohort) => [folded(cohort), cohort]));
  for (const { line, cells } of rows) {
    const cell = (/** @type {string} */ wanted) =>
      cells.filter((text, index) => text && roles[index] === wanted).join(" ");
    const [name, email] = [`${cell("name")} ${cell("surname")}`.trim(), address(cell("email"))];
    const cohort = spellings.get(folded(cell("cohort"))) ?? cell("cohort");
    spellings.set(folded(cohort), cohort);
    if (!email && name.includes("@"))
      refuse(`Line ${line} has an email address among the names. Move it to their own column.`);
    if (email && !isEmail(email))
      refuse(`“${email.slice(0, 60)}”, on line ${line}, is not a whole email address.`);
    const learner = email || cell("id") || name;
    if (TOTAL.test(cells.join(" ").trim()))
      refuse(`Line ${line} looks like a total, not a person. Take it out.`);
    if (!learner) refuse(`Line ${line} has no name, email address or id.`);
    if ([learner, name, cohort].some((text) => text.length > LONGEST))
      refuse(`Line ${line} has a cell of over ${LONGEST} characters.`);
    const person = { learner, name: name || null, cohort: cohort || null };
    const earlier = people.get(learner);
    if (earlier && (learner === name || disagree(earlier, person)))
      refuse(
        `“${learner}” is in the list twice, the second time on line ${line}. Take one out, or if these are two people, give each an email address of their own.`,
      );
    if (!earlier) people.set(learner, person);
  }
  if (people.size > MOST_PEOPLE) refuseTooMany();
  return [...people.values()];
}

/** @param {Person} one @param {Person} other */
const disagree = (one, other) =>
  folded(one.name ?? "") !== folded(other.name ?? "") || one.cohort !== other.cohort;

/**
 * Those whose id is another's but for capitals or accents, and those who go only by a name that
 * another has too. Two addresses are two people, whatever their names.
 * @param {Person[]} people
 * @param {Person[]} enrolled
 * @returns {Namesake[]}
 */
export function namesakes(people, enrolled) {
  const known = new Set(enrolled.map(({ learner }) => learner));
  /** @type {Map<string, Person>[]} */
  const [byId, byName] = [new Map(), new Map()];
  const keyOf = (/** @type {string} */ text) =>
    folded(text)
      .split(/[\s,]+/)
      .sort()
      .join(" ");
  /** @param {Person} person */
  function remember(person) {
    if (!byId.has(keyOf(person.learner))) byId.set(keyOf(person.learner), person);
    if (person.name) byName.set(keyOf(person.name), person);
  }
  enrolled.forEach(remember);
  return people.flatMap((person) => {
    if (known.has(person.learner)) return [];
    const id = keyOf(person.learner);
    const other = byId.get(id) ?? byName.get(id) ?? byId.get(keyOf(person.name ?? person.learner));
    if (other) return { person, other, isEnrolled: known.has(other.learner) };
    remember(person);
    return [];
  });
}

/**
 * The list in which each of `same` is one person. They keep the id that was there first.
 * @param {Person[]} people
 * @param {Namesake[]} same
 */
export function merged(people, same) {
  const others = new Map(same.map(({ person, other }) => [person, other]));
  /** @type {Map<string, Person>} */
  const byId = new Map();
  for (const person of people) {
    const { learner, name } = others.get(person) ?? person;
    byId.set(learner, { learner, name, cohort: byId.get(learner)?.cohort ?? person.cohort });
  }
  return [...byId.values()];
}

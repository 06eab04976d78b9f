// Reads a list of people as it is pasted: from a spreadsheet, an address line or a note.

import { Problem } from "../api/problem.js";

const [MOST_PEOPLE, LONGEST_NAME] = [1000, 200];
// The look-behinds here and in `tidy` keep a long run of letters or commas from taking minutes.
const EMAIL = /(?<![^\s<>(),;:"])(?:mailto:)?([^\s<>(),;:"]+@[^\s<>(),;:"]*[^\s<>(),;:".])\.?/g;
const HEADER_CELL = /^((full|first|last|given|family) ?)?names?$|^surname$|^e-?mail( address)?$/i;
const BULLET = /^\s*(\d+[.)]|[-*•])\s+/;

function refuse(detail) {
  throw new Problem({ detail });
}

/** Gives `{learner, name}` for each person. The id is their email address, or else their name. */
export function readPeople(text) {
  const tooMany = `That is too many. Paste up to ${MOST_PEOPLE.toLocaleString("en")} people at a time.`;
  if (text.length > MOST_PEOPLE * LONGEST_NAME) refuse(tooMany);
  const lines = text
    .normalize()
    .split(/[\r\n]+/)
    .map((line) => line.replace(BULLET, ""))
    .filter(tidy);
  if (
    lines[0]
      ?.split(/[\t,;]/)
      .map(tidy)
      .every((cell) => !cell || HEADER_CELL.test(cell))
  )
    lines.shift();
  const people = lines.flatMap(peopleOn);
  if (!people.length) refuse("Paste the names first, one on each line.");
  if (people.length > MOST_PEOPLE) refuse(tooMany);
  const seen = new Set();
  for (const { learner } of people) {
    if (seen.has(learner.toLowerCase())) {
      refuse(
        `“${learner}” is in the list twice. If these are two people, add an initial or an email address to each.`,
      );
    }
    seen.add(learner.toLowerCase());
  }
  return people;
}

function peopleOn(line) {
  const parts = line.split(EMAIL); // text, address, text, address, …, text
  const addresses = parts.filter((_, index) => index % 2).map((address) => address.toLowerCase());
  const texts = parts.filter((_, index) => index % 2 === 0);
  // In an email's address line, each name stands before its address.
  const names = (addresses.length > 1 ? texts.slice(0, -1) : [texts.join(" ")]).map(tidy);
  const people = names.map((name, index) => ({
    learner: addresses[index] ?? name,
    name: name || null,
  }));
  const isUnclear =
    (addresses.length > 1 && (line.trim().includes("\t") || tidy(texts.at(-1)))) ||
    names.some((name) => name.split(/[,;]/).length > 2) ||
    [...names, ...addresses].some((part) => part.length > LONGEST_NAME);
  if (isUnclear) {
    refuse(
      `“${tidy(line).slice(0, 60)}” may be several people. Give each a line of their own, with only a name and at most one email address.`,
    );
  }
  return people;
}

const tidy = (text) =>
  text
    .replace(/["<>\u200b\ufeff]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace("( )", "")
    .replace(/^[ ,;]+|(?<![ ,;])[ ,;]+$/g, "");

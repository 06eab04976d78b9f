// Reads a list of people as it is pasted: from a spreadsheet, an address line or a note.

import { Problem } from "../api/http.js";

export const MOST_PEOPLE = 1000;
const LONGEST_NAME = 200;
const EMAIL = /[^\s<>(),;:"]+@[^\s<>(),;:"]+/g;
const HEADER_CELL = /^((full|first|last|given|family) ?)?name$|^surname$|^e-?mail( address)?$/i;

/** Gives `{learner, name}` for each person. The id is their email address, or else their name. */
export function readPeople(text) {
  const lines = text
    .normalize()
    .split(/[\r\n]+/)
    .filter((line) => tidy(line));
  if (lines[0]?.split(/[\t,;]/).every((cell) => HEADER_CELL.test(tidy(cell)))) lines.shift();
  const refuse = (detail) => {
    throw new Problem({ detail });
  };
  if (
    lines.length > MOST_PEOPLE ||
    text.length > 2 * LONGEST_NAME * MOST_PEOPLE ||
    lines.some((line) => line.split(/[\s,;]/).some((word) => word.length > LONGEST_NAME))
  ) {
    refuse(
      `That is too long. Paste up to ${MOST_PEOPLE.toLocaleString("en")} names at a time, one on each line.`,
    );
  }
  const people = lines.flatMap(peopleOn);
  if (!people.length) refuse("Paste the names first, one on each line.");
  const seen = new Set();
  for (const { learner, name } of people) {
    if (name?.length > LONGEST_NAME)
      refuse(
        `“${name.slice(0, 40)}…” is too long for a name. Put each person on a line of their own.`,
      );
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
  const addresses = [...line.matchAll(EMAIL)];
  if (!addresses.length) return [{ learner: tidy(line), name: tidy(line) }];
  const person = (address, name) => ({ learner: address.toLowerCase(), name: tidy(name) || null });
  if (addresses.length === 1) return [person(addresses[0][0], line.replace(EMAIL, ""))];
  // An email's address line: each name stands before its address.
  const names = line.split(EMAIL);
  return addresses.map(([address], index) => person(address, names[index]));
}

const tidy = (text) =>
  text
    .replace(/["<>\u200b\ufeff]|\(\)/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/^[ ,;]+|[ ,;]+$/g, "");

// Answers as short text, of which SCORM keeps 4,096 characters. Numbers are digits in base 36.
//
//   name   the class's position, in as many digits as the last class needs
//   all    the positions of the ticked classes, and a full stop
//   find   for each tap, two digits each of x and y and the class's position; and a full stop
//
// "Not sure" has hyphens in place of one position.

/** @typedef {{task: import("./shapes.js").Task, classes: {name: string}[]}} Lesson */

const LAST_POINT = 36 ** 2 - 1;

/** @param {Lesson} lesson */
const widthOf = ({ classes }) => (classes.length - 1).toString(36).length;

/** @param {number} number @param {number} width */
const digits = (number, width) => Math.round(number).toString(36).padStart(width, "0");

/** @param {Lesson} lesson @param {import("./shapes.js").Answer} answer */
export function packAnswer(lesson, answer) {
  const width = widthOf(lesson);
  /** @param {string | import("./shapes.js").Tap} claim @returns {string} */
  const packed = (claim) =>
    typeof claim === "string"
      ? digits(lesson.classes.findIndex(({ name }) => name === claim), width)
      : digits(claim.x * LAST_POINT, 2) + digits(claim.y * LAST_POINT, 2) + packed(claim.label);
  const claims = answer === null ? "-".repeat(width) : [answer].flat().map(packed).join("");
  return lesson.task === "name" ? claims : `${claims}.`;
}

/** The packed answers that were joined into `text`. @param {Lesson} lesson @param {string} text */
export const splitAnswers = (lesson, text) =>
  text.match(lesson.task === "name" ? new RegExp(`.{${widthOf(lesson)}}`, "g") : /[^.]*\./g) ?? [];

/** Undefined if it is damaged. @param {Lesson} lesson @param {string} packed */
export function unpackAnswer(lesson, packed) {
  if (packed.startsWith("-")) return null;
  const point = lesson.task === "find" ? 2 : 0;
  const claim = new RegExp(`(\\w{${point}})(\\w{${point}})(\\w{${widthOf(lesson)}})`, "g");
  const taps = [...packed.matchAll(claim)].map(([, x, y, position]) => ({
    x: parseInt(x, 36) / LAST_POINT,
    y: parseInt(y, 36) / LAST_POINT,
    label: lesson.classes[parseInt(position, 36)]?.name,
  }));
  const labels = taps.map(({ label }) => label);
  return labels.every(Boolean) ? { name: labels[0], all: labels, find: taps }[lesson.task] : undefined;
}

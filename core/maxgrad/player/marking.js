// Marks one answer, as courses/questions/ does. tests/marking_cases.json holds both to one rule.

/**
 * @typedef {import("./shapes.js").Tap} Tap
 * @typedef {import("./shapes.js").Box} Box
 * @typedef {{labels: string[], objects: Box[]}} Truth what an image holds
 * @typedef {object} Marking each list has a class once for each time that it applies
 * @property {string[]} found
 * @property {string[]} missed
 * @property {string[]} false_alarms
 * @property {string[][]} confusions a missed class, with the false alarm that it was taken for
 * @property {boolean} correct
 * @property {number} credit from 0 to 1: the share found, of all that was there or was claimed
 * @property {(Box & {found: boolean})[]} boxes
 * @property {(Tap & {hit: boolean})[]} taps
 */

// A box reaches this much further on each side, and is at least as large as a fingertip.
const MARGIN = 0.01;
const SMALLEST_TARGET = 0.07;

/**
 * @param {import("./shapes.js").Task} task
 * @param {Truth} truth
 * @param {any} answer of the task's form, or null for "not sure"
 * @returns {Marking}
 */
export function markAnswer(task, { labels, objects }, answer) {
  const claims = [answer ?? []].flat();
  const marked = task === "find" ? markTaps(objects, claims) : markClasses(labels, claims);
  const { found, missed, false_alarms, confusions } = marked;
  const mistakes = missed.length + false_alarms.length - confusions.length;
  const correct = !mistakes && answer !== null;
  const credit = mistakes ? found.length / (found.length + mistakes) : Number(correct);
  return { ...marked, correct, credit };
}

/** @param {string[]} labels @param {string[]} claims */
function markClasses(labels, claims) {
  const found = labels.filter((label) => claims.includes(label));
  const missed = labels.filter((label) => !claims.includes(label));
  const false_alarms = claims.filter((label) => !labels.includes(label));
  // With more mistakes than these, nothing says which was taken for which.
  const confusions = missed.length === 1 && false_alarms.length === 1 ? [[...missed, ...false_alarms]] : [];
  return { found, missed, false_alarms, confusions, boxes: [], taps: [] };
}

/** @param {Box[]} objects @param {Tap[]} given */
function markTaps(objects, given) {
  const reached = given.map((tap) => objects.filter((box) => box.label === tap.label && holds(box, tap)));
  const finders = shareOut(reached);
  const boxes = objects.map((box) => ({ ...box, found: finders.has(box) }));
  const taps = given.map((tap, index) => ({ ...tap, hit: reached[index].length > 0 }));
  const [missed, strays] = [boxes.filter((box) => !box.found), taps.filter((tap) => !tap.hit)];
  const unexplained = new Set(missed);
  const confusions = strays.flatMap((tap) => {
    const misnamed = [...unexplained].find((box) => holds(box, tap));
    return misnamed && unexplained.delete(misnamed) ? [[misnamed.label, tap.label]] : [];
  });
  const [found, ...wrong] = [boxes.filter((box) => box.found), missed, strays].map((items) =>
    items.map(({ label }) => label),
  );
  return { found, missed: wrong[0], false_alarms: wrong[1], confusions, boxes, taps };
}

/**
 * A tap finds one object. Where boxes overlap, the taps find as many as they can.
 * @param {Box[][]} reached for each tap
 */
function shareOut(reached) {
  /** @type {Map<Box, number>} */
  const finders = new Map();
  /** @param {number} tap @param {Set<Box>} tried @returns {boolean} */
  const assign = (tap, tried) =>
    reached[tap].some((box) => {
      if (tried.has(box)) return false;
      tried.add(box);
      const finder = finders.get(box);
      return (finder === undefined || assign(finder, tried)) && finders.set(box, tap);
    });
  reached.forEach((_, tap) => assign(tap, new Set()));
  return finders;
}

/** @param {Box} box @param {Tap} tap */
const holds = (box, tap) => spans(box.x, box.width, tap.x) && spans(box.y, box.height, tap.y);

/** @param {number} start @param {number} length @param {number} point */
const spans = (start, length, point) =>
  Math.abs(point - start - length / 2) <= Math.max(length / 2 + MARGIN, SMALLEST_TARGET / 2);

/**
 * A quiz's score, from 0 to 1: its answers' mean credit. Finding nothing, or ticking everything,
 * could score well where classes are rare, or common. A platform passes on the score, so that is 0.
 * @param {Marking[]} markings
 * @param {number} classCount
 */
export function quizScore(markings, classCount) {
  const findsNothing = markings.every(({ found }) => !found.length);
  const ticksAll = markings.every(
    ({ found, false_alarms, taps }) => !taps.length && found.length + false_alarms.length === classCount,
  );
  if ((findsNothing || ticksAll) && !markings.every(({ correct }) => correct)) return 0;
  return markings.reduce((sum, { credit }) => sum + credit, 0) / markings.length;
}

// What is mastered and what is still confused, as courses/grading/mastery.py has it.
// tests/mastery_cases.json holds both to one rule.

const RUN_WITHOUT_MISTAKES = 2;
const RUN_AFTER_A_MISTAKE = 3;

/**
 * @typedef {Pick<import("./marking.js").Marking, "found" | "missed" | "false_alarms" | "confusions">} Marked
 * @param {string[]} classes
 * @param {(Marked & {isTest: boolean})[]} answers oldest first
 */
export function masteryOf(classes, answers) {
  const states = new Map(classes.map((name) => [name, { needed: RUN_WITHOUT_MISTAKES, shown: 0 }]));
  const of = (/** @type {string} */ name) =>
    /** @type {{needed: number, shown: number}} */ (states.get(name));
  /** @type {Map<string, {label: string, answer: string, count: number, standsUntil: number}>} */
  const pairs = new Map();

  for (const { found, missed, false_alarms, confusions, isTest } of answers) {
    // A guess at a class's first image is only a miss.
    const isGuess = !isTest && missed.some((name) => !of(name).shown);
    for (const name of new Set([...found, ...missed])) {
      of(name).shown += 1;
      of(name).needed -= 1;
    }
    for (const name of isGuess ? missed : [...missed, ...false_alarms])
      of(name).needed = RUN_AFTER_A_MISTAKE;
    for (const [label, answer] of isGuess ? [] : confusions) {
      const key = JSON.stringify([label, answer]);
      const count = (pairs.get(key)?.count ?? 0) + 1;
      pairs.set(key, { label, answer, count, standsUntil: of(label).shown + RUN_AFTER_A_MISTAKE });
    }
  }

  const confused = [...pairs.values()]
    .filter(({ label, standsUntil }) => of(label).shown < standsUntil)
    .map(({ label, answer, count }) => ({ label, answer, count }))
    .sort((one, other) => other.count - one.count);
  const isMastered = (/** @type {string} */ name) =>
    of(name).needed <= 0 && !confused.some(({ answer }) => answer === name);
  return {
    mastered: classes.filter(isMastered),
    learning: classes.filter((name) => !isMastered(name)),
    confused,
  };
}

// The order in which a local lesson is shown. It depends only on the lesson and the round.

/**
 * The practice. Which class comes when is shuffled, and each class keeps the teacher's order:
 * a teaching set goes round the classes, so the last answer of each round could be deduced.
 * With one image of each class, a first shuffle would hide nothing. Groups come one after another.
 */
export function practiceOrder({ id, practice, groups }, round) {
  const places = new Map(Object.keys(groups).map((name, place) => [name, place]));
  const placeOf = (step) => places.get(step.group) ?? 0;
  return [...mixed(id, practice, round)].sort((a, b) => placeOf(a) - placeOf(b));
}

function mixed(id, practice, round) {
  const waiting = new Map(practice.map((step) => [step.label, []]));
  for (const step of practice) waiting.get(step.label).push(step);
  if (round === 0 && waiting.size === practice.length) return practice;
  return shuffled(practice, `${id} practice ${round}`).map(({ label }) => waiting.get(label).shift());
}

/** The quiz is shuffled already. A retest shuffles it again, so that no place is remembered. */
export const quizOrder = ({ id, quiz }, round) =>
  round === 0 ? quiz : shuffled(quiz, `${id} quiz ${round}`);

function shuffled(items, seed) {
  const keyed = items.map((item, index) => [hashed(`${index} ${seed}`), item]);
  return keyed.sort(([a], [b]) => a - b).map(([, item]) => item);
}

/** JavaScript has no seeded random numbers, so items are sorted by a hash. */
function hashed(text) {
  let hash = 0;
  for (const letter of text) {
    hash = Math.imul(hash ^ letter.codePointAt(0), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

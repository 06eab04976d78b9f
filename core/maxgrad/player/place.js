// What a learner has done in a local lesson, and how that is stored.
//
// A place is a list of rounds, the latest last. A round is one session:
//
//   number     from 0; it decides the order of the images
//   kind       "full", "practice" or "exam"
//   time       of its latest answer, in milliseconds
//   practised  how many practice images were answered
//   practice   the latest of those answers: all of them, unless there was no room
//   quiz       the quiz's answers
//
// An answer is a text of packed-answers.js.

import { packAnswer, splitAnswers, unpackAnswer } from "./packed-answers.js";

const PLACE_VERSION = "3"; // version 2 is the same, with only the task `name` and no "not sure"
const KINDS = ["full", "practice", "exam"];

export const newRound = (number, kind) => ({
  number,
  kind,
  time: Date.now(),
  practised: 0,
  practice: [],
  quiz: [],
});

export const practiceSize = (lesson, { kind }) => (kind === "exam" ? 0 : lesson.practice.length);

export const quizSize = (lesson, { kind }) => (kind === "practice" ? 0 : lesson.quiz.length);

export function phaseOf(lesson, round) {
  if (round.practised < practiceSize(lesson, round)) return "practice";
  return round.quiz.length < quizSize(lesson, round) ? "exam" : "finished";
}

/**
 * The text for `rounds`. To fit `room`, it drops the oldest rounds, then old practice answers, and
 * at worst the quiz's latest answers, which are then asked again on the next visit.
 */
export function encodePlace(lesson, rounds, room = Infinity) {
  const encoded = ({ number, kind, time, practised, practice, quiz }) =>
    [number, kind, time, practised, practice.join(""), quiz.join("")].join();
  const kept = rounds.map((round) => ({ ...round, practice: [...round.practice], quiz: [...round.quiz] }));
  const text = () => [PLACE_VERSION, lesson.id, ...kept.map(encoded)].join(";");
  while (kept.length > 1 && text().length > room) kept.shift();
  for (let over = text().length - room; over > 0; ) {
    over -= (kept[0].practice.shift() ?? kept[0].quiz.pop()).length;
  }
  return text();
}

/** Null if `text` is empty or damaged, or belongs to another lesson. */
export function decodePlace(lesson, text) {
  const [version, id, ...parts] = (text ?? "").split(";");
  if (id !== lesson.id) return null;
  const read = { 1: fromVersion1, 2: fromVersion2, [PLACE_VERSION]: fromVersion2 }[version];
  const rounds = read?.(lesson, parts.filter((part) => version === "1" || part)) ?? [];
  return rounds.length && rounds.every((round) => isSound(lesson, round)) ? rounds : null;
}

function fromVersion2(lesson, parts) {
  return parts.map((part) => {
    const [number, kind, time, practised, ...packed] = part.split(",");
    const [practice, quiz] = [0, 1].map((index) => splitAnswers(lesson, packed[index] ?? ""));
    return { number: +number, kind, time: +time, practised: +practised, practice, quiz };
  });
}

/** It held one round, with no date and no practice answers. */
function fromVersion1(lesson, [screen, step, guess, , packed]) {
  if (screen === "welcome") return [];
  const practised = screen === "lesson" ? +step + (guess ? 1 : 0) : lesson.practice.length;
  const named = (digits) => lesson.classes[parseInt(digits, 36)]?.name ?? null;
  const quiz = (packed?.match(/.../g) ?? []).map((digits) => packAnswer(lesson, named(digits)));
  return [{ ...newRound(0, "full"), time: 0, practised, quiz }];
}

function isSound(lesson, round) {
  const { number, kind, time, practised, practice, quiz } = round;
  return (
    KINDS.includes(kind) &&
    [number, time, practised].every(Number.isSafeInteger) &&
    practice.length <= practised &&
    practised <= practiceSize(lesson, round) &&
    quiz.length <= quizSize(lesson, round) &&
    [...practice, ...quiz].every((answer) => unpackAnswer(lesson, answer) !== undefined)
  );
}

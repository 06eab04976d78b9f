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
// An answer is a position in `lesson.classes`.

const PLACE_VERSION = "2";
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

/** The text for `rounds`. To fit `room`, it drops the oldest rounds, then old practice answers. */
export function encodePlace(lesson, rounds, room = Infinity) {
  const width = answerWidth(lesson);
  const pack = (answers) => answers.map((each) => each.toString(36).padStart(width, "0")).join("");
  const encoded = ({ number, kind, time, practised, practice, quiz }) =>
    [number, kind, time, practised, pack(practice), pack(quiz)].join();
  const text = [PLACE_VERSION, lesson.id, ...rounds.map(encoded)].join(";");
  if (text.length <= room) return text;
  if (rounds.length > 1) return encodePlace(lesson, rounds.slice(1), room);
  const practice = rounds[0].practice.slice(Math.ceil((text.length - room) / width));
  return encodePlace(lesson, [{ ...rounds[0], practice }]);
}

/** Null if `text` is empty or damaged, or belongs to another lesson. */
export function decodePlace(lesson, text) {
  const [version, id, ...parts] = (text ?? "").split(";");
  if (id !== lesson.id) return null;
  const read = { 1: fromVersion1, [PLACE_VERSION]: fromVersion2 }[version];
  const rounds = read?.(lesson, parts.filter((part) => version === "1" || part)) ?? [];
  return rounds.length && rounds.every((round) => isSound(lesson, round)) ? rounds : null;
}

function fromVersion2(lesson, parts) {
  return parts.map((part) => {
    const [number, kind, time, practised, ...packed] = part.split(",");
    const [practice, quiz] = [0, 1].map((index) => unpack(packed[index], answerWidth(lesson)));
    return { number: +number, kind, time: +time, practised: +practised, practice, quiz };
  });
}

/** It held one round, with no date and no practice answers. */
function fromVersion1(lesson, [screen, step, guess, , packed]) {
  if (screen === "welcome") return [];
  const practised = screen === "lesson" ? +step + (guess ? 1 : 0) : lesson.practice.length;
  return [{ ...newRound(0, "full"), time: 0, practised, quiz: unpack(packed, 3) }];
}

function isSound(lesson, round) {
  const { number, kind, time, practised, practice, quiz } = round;
  return (
    KINDS.includes(kind) &&
    [number, time, practised].every(Number.isSafeInteger) &&
    practice.length <= practised &&
    practised <= practiceSize(lesson, round) &&
    quiz.length <= quizSize(lesson, round) &&
    [...practice, ...quiz].every((answer) => answer in lesson.classes)
  );
}

/** Digits in base 36. Even at three, a quiz of 1,000 fits SCORM's 4,096 characters. */
const answerWidth = (lesson) => (lesson.classes.length - 1).toString(36).length;

const unpack = (packed, width) =>
  (packed?.match(new RegExp(`.{${width}}`, "g")) ?? []).map((digits) => parseInt(digits, 36));

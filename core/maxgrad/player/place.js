// Where a learner is in a lesson, and how that is stored.
//
// `screen` is one of SCREENS, `step` counts within the lesson, `guess` is the answer whose feedback
// is showing, and `answers` are the quiz's. An answer is a position in `lesson.classes`.

const PLACE_VERSION = "1";
const SCREENS = ["welcome", "lesson", "pause", "quiz", "score"];
const DIGITS = 3; // base 36, so the longest quiz of 1,000 fits SCORM's 4,096 characters

export const START = { screen: "welcome", step: 0, guess: null, guessedRight: 0, answers: [] };

export function answered(lesson, place, answer) {
  if (place.screen === "lesson") {
    const right = lesson.classes[answer] === lesson.practice[place.step].label;
    return { ...place, guess: answer, guessedRight: place.guessedRight + Number(right) };
  }
  const answers = [...place.answers, answer];
  return { ...place, answers, screen: answers.length < lesson.quiz.length ? "quiz" : "score" };
}

export function advanced(lesson, place) {
  if (place.screen === "welcome") return { ...place, screen: "lesson" };
  if (place.screen === "pause") return { ...place, screen: "quiz" };
  if (place.step + 1 < lesson.practice.length) return { ...place, step: place.step + 1, guess: null };
  return { ...place, guess: null, screen: lesson.quiz.length ? "pause" : "score" };
}

export function encodePlace(lesson, { screen, step, guess, guessedRight, answers }) {
  const packed = answers.map((answer) => answer.toString(36).padStart(DIGITS, "0")).join("");
  return [PLACE_VERSION, lesson.id, screen, step, guess ?? "", guessedRight, packed].join(";");
}

/** The start, if `text` is damaged or belongs to another lesson. */
export function decodePlace(lesson, text) {
  const [version, id, screen, step, guess, guessedRight, packed = ""] = (text ?? "").split(";");
  const answers = (packed.match(new RegExp(`.{${DIGITS}}`, "g")) ?? []).map((d) => parseInt(d, 36));
  const place = { screen, step: +step, guess: guess ? +guess : null, guessedRight: +guessedRight };
  const left = lesson.quiz.length - answers.length;
  const sound =
    version === PLACE_VERSION &&
    id === lesson.id &&
    SCREENS.includes(screen) &&
    place.step in lesson.practice &&
    place.guessedRight <= lesson.practice.length &&
    [place.guess ?? 0, ...answers].every((answer) => answer in lesson.classes) &&
    (screen === "score" ? left === 0 : left > 0 || ["welcome", "lesson"].includes(screen));
  return sound ? { ...place, answers } : START;
}

// The lesson player: guess and get feedback, then the quiz, then the score.
//
// A lesson is {id, classes, practice, quiz}. A step is {label, image}, and in the lesson it may have
// {confusedWith, counterExample, heatmap}. Pictures are URLs.

import { counted, fill, h, named, once } from "./dom.js";
import { START, advanced, answered, decodePlace, encodePlace } from "./place.js";
import { feedbackScreen, questionScreen } from "./question.js";
import { marked, percentRight, scoreScreen } from "./score.js";

const CLASSES_NAMED = 12; // on the welcome screen

/**
 * `memory` has load() and save(text). It may also have report({mark, finished, percent}), which
 * hears of each quiz answer and of the end. `signal` stops the player.
 */
export function play(root, lesson, memory, signal) {
  let place = decodePlace(lesson, memory.load());
  let heatmapOn = true;
  const player = h("div.player.heatmap-on");

  const isAsking = () =>
    place.screen === "quiz" || (place.screen === "lesson" && place.guess === null);
  const next = () => moveTo(advanced(lesson, place));
  const answer = (index) => moveTo(answered(lesson, place, index));

  function moveTo(after) {
    const marks = marked(lesson, after.answers);
    const mark = marks.length > place.answers.length ? marks.at(-1) : null;
    const finished = after.screen === "score";
    memory.report?.({ mark, finished, percent: marks.length ? percentRight(marks) : null });
    place = after;
    memory.save(encodePlace(lesson, place));
    draw();
    window.scrollTo(0, 0);
  }

  function toggleHeatmap() {
    heatmapOn = player.classList.toggle("heatmap-on");
    player.querySelector(".toggle").setAttribute("aria-pressed", heatmapOn);
  }

  function screen() {
    if (place.screen === "welcome") return welcomeScreen(lesson, next);
    if (place.screen === "pause") return pauseScreen(lesson, place, next);
    if (place.screen === "score") return scoreScreen(lesson, place, () => moveTo(START));
    const inQuiz = place.screen === "quiz";
    const [steps, index] = inQuiz
      ? [lesson.quiz, place.answers.length]
      : [lesson.practice, place.step];
    for (const url of [
      steps[index].counterExample,
      steps[index].heatmap,
      steps[index + 1]?.image,
    ]) {
      if (url) new Image().src = url; // fetched while the learner thinks
    }
    return [
      progressLine(inQuiz ? "Quiz" : "Lesson", index, steps.length),
      isAsking()
        ? questionScreen(lesson, steps[index], answer)
        : feedbackScreen(steps[index], lesson.classes[place.guess], {
            next,
            heatmapOn,
            toggleHeatmap,
          }),
    ];
  }

  function draw() {
    fill(player, screen()).querySelector("[data-focus]").focus({ preventScroll: true });
  }

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
    const { key } = event;
    if (event.repeat) {
      // A key that is held down must not run through the lesson.
      if (key === "Enter") event.preventDefault();
    } else if (isAsking()) {
      if (/^[1-9]$/.test(key) && key <= lesson.classes.length) answer(key - 1);
    } else if (place.screen === "lesson") {
      if (key.toLowerCase() === "h" && lesson.practice[place.step].heatmap) toggleHeatmap();
      else if (key === "Enter" && !event.target.matches("a, button")) {
        event.preventDefault();
        next();
      }
    }
  }

  document.addEventListener("keydown", onKey, { signal });
  fill(root, player);
  draw();
}

function progressLine(part, index, total) {
  return h(
    "div.position",
    null,
    h("p", { id: "position" }, h("strong", null, part), ` ${index + 1} of ${total}`),
    h("div.bar", { "--share": (index + 1) / total }),
  );
}

function interlude(title, text, action, next) {
  const button = h("button.button.primary", { onclick: once(next), "data-focus": true }, action);
  return h("div.card", null, h("h1", null, title), text, h("div.actions", null, button));
}

function welcomeScreen({ classes, practice, quiz }, next) {
  const more = classes.length - CLASSES_NAMED;
  const text = [
    h(
      "ul.tags",
      null,
      classes.slice(0, CLASSES_NAMED).map((name) => h("li", null, named(name))),
      more > 0 && h("li", null, `and ${more} more`),
    ),
    h(
      "p",
      null,
      `You will see ${counted(practice.length, "image")}. Guess the class of each, then study the answer. `,
      "Wrong guesses cost nothing.",
      quiz.length > 0 && ` A quiz of ${counted(quiz.length, "new image")} follows.`,
    ),
    h("p.muted.keys", null, `Keys 1 to ${Math.min(9, classes.length)} answer, and Enter moves on.`),
  ];
  return interlude(`Learn to tell ${classes.length} classes apart`, text, "Start the lesson", next);
}

function pauseScreen({ practice, quiz }, { guessedRight }, next) {
  const text = [
    h("p", null, `You guessed ${guessedRight} of ${practice.length} while you were learning.`),
    h(
      "p",
      null,
      `The quiz has ${counted(quiz.length, "new image")}, and no feedback until the end.`,
    ),
  ];
  return interlude("Now the quiz", text, "Start the quiz", next);
}

// The driver for a lesson that the page holds whole. It marks the answers itself.
//
// A lesson is {id, title, introduction, classes, practice, quiz}. A class is {name, note, image}.
// A step is {label, image}, and in practice it may have {note, heatmap, confusedWith,
// counterExample}. Pictures are URLs.

import { ask } from "./dialogs.js";
import { h, once, saveFile } from "./dom.js";
import { answerTable, inPart, marked, masteryOf, quizPercent, resultOf, tally } from "./marks.js";
import { practiceOrder, quizOrder } from "./order.js";
import { actions } from "./parts.js";
import { decodePlace, encodePlace, newRound, phaseOf, practiceSize, quizSize } from "./place.js";
import { MOVED_ON, Refusal } from "./player.js";
import { moment } from "./who.js";

/**
 * `memory` keeps one learner's place. It has `name`, load() and save(text), and it may have:
 *
 *   room          the longest text that it can keep
 *   report(news)  hears {mark, finished, percent} before each save
 *   setName(name), someoneElse()
 */
export function localDriver(lesson, memory) {
  let saved, rounds;
  const round = () => rounds.at(-1);
  const classNamed = (name) => lesson.classes.find((entry) => entry.name === name);

  function load() {
    saved = memory.load();
    rounds = decodePlace(lesson, saved) ?? [newRound(0, "full")];
  }

  /** Another window may have gone on since this one last looked. Its work is never overwritten. */
  function refuseIfBehind() {
    if (memory.load() === saved) return;
    load();
    throw new Refusal(MOVED_ON);
  }

  function save(mark) {
    const finished = phaseOf(lesson, round()) === "finished";
    memory.report?.({ mark, finished, percent: quizPercent(lesson, round()) });
    memory.save((saved = encodePlace(lesson, rounds, memory.room)));
  }

  async function answer(label) {
    refuseIfBehind();
    const inPractice = phaseOf(lesson, round()) === "practice";
    round()[inPractice ? "practice" : "quiz"].push(lesson.classes.indexOf(classNamed(label)));
    if (inPractice) round().practised += 1;
    round().time = Date.now();
    const mark = marked(lesson, round()).at(-1);
    save(mark);
    return inPractice ? feedbackOn(mark) : null;
  }

  function feedbackOn({ step, answer, correct }) {
    const chosen = classNamed(answer);
    const image_url = (answer === step.confusedWith && step.counterExample) || chosen.image;
    return {
      correct,
      label: step.label,
      note: [step.note, classNamed(step.label).note].filter(Boolean).join("\n"),
      heatmap_url: step.heatmap,
      // A lesson shorter than its list of classes has no picture of some. Their notes still show.
      compare: correct ? null : { label: answer, image_url, note: chosen.note },
    };
  }

  async function again(kind) {
    const warning = kind !== "practice" && memory.retestWarning;
    if (warning && !(await ask(warning, "Go on"))) return;
    refuseIfBehind();
    rounds.push(newRound(round().number + 1, kind));
    save(null);
  }

  function whenFinished() {
    const download = () => saveFile(answerTable(lesson, memory.name, rounds), "score.csv");
    const scores = rounds.slice(0, -1).flatMap((earlier) => {
      const score = quizPercent(lesson, earlier);
      return score === null ? [] : [`${score}%${earlier.time ? ` (${moment(earlier.time)})` : ""}`];
    });
    return [
      scores.length > 0 && h("p.muted", null, `Your earlier scores: ${scores.join("; ")}.`),
      actions(
        h("button.button.primary", { onclick: once(download) }, "Download the score as CSV"),
        memory.someoneElse &&
          h("button.button", { onclick: once(memory.someoneElse) }, "Start as someone else"),
      ),
    ];
  }

  load();
  return {
    test: "quiz",
    get session() {
      return { ...localSession(lesson, rounds), name: memory.name };
    },
    get practised() {
      return tally(inPart(marked(lesson, round()), "practice"));
    },
    get setName() {
      return memory.name ? null : memory.setName;
    },
    guide: async () => localGuide(lesson),
    refresh: async () => {},
    answer,
    again,
    whenFinished,
  };
}

function localGuide({ title, introduction, classes }) {
  const entries = classes.map(({ name, note, image }) => ({ label: name, note, image_url: image }));
  return { title, introduction, classes: entries };
}

function localSession(lesson, rounds) {
  const round = rounds.at(-1);
  const phase = phaseOf(lesson, round);
  const shared = { phase, classes: lesson.classes.map(({ name }) => name) };
  const exam_size = quizSize(lesson, round);
  if (phase !== "finished") {
    const [steps, done, total] =
      phase === "practice"
        ? [practiceOrder(lesson, round.number), round.practised, practiceSize(lesson, round)]
        : [quizOrder(lesson, round.number), round.quiz.length, exam_size];
    return { ...shared, step: { image_url: steps[done].image }, progress: { done, total, exam_size } };
  }
  const quiz = inPart(marked(lesson, round), "quiz");
  return {
    ...shared,
    result: quiz.length ? resultOf(lesson, quiz) : null,
    mastery: masteryOf(lesson, rounds.flatMap((each) => marked(lesson, each))),
    review: quiz.map(({ step, answer }) => ({ image_url: step.image, label: step.label, answer })),
    next: lesson.quiz.length ? ["practice", "exam", "full"] : ["practice"],
  };
}

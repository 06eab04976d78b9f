// The driver for a lesson that the page holds whole. It marks the answers itself.
//
// A lesson is {id, task, title, introduction, classes, groups, practice, quiz}. A class is {name,
// note, image}. A step is {label, labels, objects, image, photo}, and in practice it also has
// {group, note, marks, heatmap, confusedWith, counterExample}. Pictures are URLs.

import { ask } from "./dialogs.js";
import { h, once, saveFile } from "./dom.js";
import { answerTable, inPart, marked, quizPercent, resultOf, tally } from "./marks.js";
import { masteryOf } from "./mastery.js";
import { practiceOrder, quizOrder } from "./order.js";
import { packAnswer } from "./packed-answers.js";
import { actions } from "./parts.js";
import { percent } from "./percent.js";
import { decodePlace, encodePlace, newRound, phaseOf, practiceSize, quizSize } from "./place.js";
import { Refusal } from "./player.js";
import { outlined } from "./regions.js";
import { moment, t } from "./words.js";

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
    throw new Refusal(t("trouble.movedOn"));
  }

  function save(mark) {
    const finished = phaseOf(lesson, round()) === "finished";
    memory.report?.({ mark, finished, percent: quizPercent(lesson, round()) });
    memory.save((saved = encodePlace(lesson, rounds, memory.room)));
  }

  async function answer(given) {
    refuseIfBehind();
    const inPractice = phaseOf(lesson, round()) === "practice";
    round()[inPractice ? "practice" : "quiz"].push(packAnswer(lesson, given));
    if (inPractice) round().practised += 1;
    round().time = Date.now();
    const mark = marked(lesson, round()).at(-1);
    save(mark);
    return inPractice ? feedbackOn(mark) : null;
  }

  function feedbackOn({ step, answer, correct, boxes, taps }) {
    const { label, labels, note, marks } = step;
    const notes = labels.map(classNamed).filter((entry) => entry.note);
    const class_note = notes
      .map((entry) => (labels.length > 1 ? `${entry.name}: ` : "") + entry.note)
      .join("\n");
    const compare =
      !correct && typeof answer === "string" ? comparison(step, classNamed(answer)) : null;
    const heatmap_url = marks.length ? null : step.heatmap;
    return { correct, label, labels, note, class_note, heatmap_url, marks, compare, boxes, taps };
  }

  async function again(kind) {
    const warning = kind !== "practice" && memory.retestWarning;
    if (warning && !(await ask(warning, t("goOn")))) return;
    refuseIfBehind();
    rounds.push(newRound(round().number + 1, kind));
    save(null);
  }

  function whenFinished() {
    const download = () => saveFile(answerTable(lesson, memory.name, rounds), "score.csv");
    const scores = rounds.slice(0, -1).flatMap((earlier) => {
      const score = quizPercent(lesson, earlier);
      return score === null
        ? []
        : [`${percent(score / 100)}${earlier.time ? ` (${moment(earlier.time)})` : ""}`];
    });
    return [
      scores.length > 0 && h("p.muted", null, t("score.earlier", { scores: scores.join("; ") })),
      actions(
        h("button.button.primary", { onclick: once(download) }, t("score.download")),
        memory.someoneElse &&
          h("button.button", { onclick: once(memory.someoneElse) }, t("who.someoneElse")),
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

/** A lesson shorter than its list of classes has no picture of some. Their notes still show. */
function comparison(step, { name, note, image }) {
  return { label: name, note, image_url: (name === step.confusedWith && step.counterExample) || image };
}

const boxOf = ({ x, y, width, height }) => [x, y, width, height];

function reviewed({ step, spelt, correct }) {
  const regions = outlined(step.objects.map(boxOf));
  return { image_url: step.image, label: step.label, answer: spelt, correct, regions };
}

function localGuide({ title, introduction, classes, practice }) {
  const objectsIn = (image) => practice.find((step) => step.image === image)?.objects ?? [];
  const entries = classes.map(({ name, note, image }) => {
    const boxes = objectsIn(image)
      .filter(({ label }) => label === name)
      .map(boxOf);
    return { label: name, note, image_url: image, boxes };
  });
  return { title, introduction, classes: entries };
}

function localSession(lesson, rounds) {
  const round = rounds.at(-1);
  const phase = phaseOf(lesson, round);
  const classes = lesson.classes.map(({ name }) => name);
  const shared = { phase, classes, task: lesson.task, groups: lesson.groups };
  const exam_size = quizSize(lesson, round);
  if (phase !== "finished") {
    const [steps, done, total] =
      phase === "practice"
        ? [practiceOrder(lesson, round.number), round.practised, practiceSize(lesson, round)]
        : [quizOrder(lesson, round.number), round.quiz.length, exam_size];
    const { image, photo, group } = steps[done];
    const classes_met = new Set(steps.slice(0, done).flatMap(({ labels }) => labels)).size;
    const step = { image_url: image, photo_url: photo, group };
    return { ...shared, step, progress: { done, total, exam_size, classes_met } };
  }
  const quiz = inPart(marked(lesson, round), "quiz");
  return {
    ...shared,
    result: quiz.length ? resultOf(lesson, quiz) : null,
    mastery: masteryOf(
      classes,
      rounds.flatMap((each) => marked(lesson, each)),
    ),
    review: quiz.map(reviewed),
    next: lesson.quiz.length ? ["practice", "exam", "full"] : ["practice"],
  };
}

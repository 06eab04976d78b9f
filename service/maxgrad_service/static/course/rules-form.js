// The fields for a course's rules, when it is published and when they are changed.

import { counted, fill, h } from "../../player/dom.js";
import { exactPercent } from "../../player/percent.js";
import {
  checkbox,
  classTicks,
  disclosure,
  field,
  namedField,
  numberIn,
  numberInput,
  select,
} from "../parts/controls.js";
import { entryOf } from "../parts/guide-form.js";
import { FIELD_NAMES } from "../parts/plain-words.js";
import { FEEDBACK, TUTORS } from "./wording.js";

/** @type {import("../api/shapes.js").Rules} */
export const DEFAULT_RULES = {
  tutor: "adaptive",
  feedback: "full",
  max_practice: null,
  exam: {
    size: null,
    pass_mark: 0.8,
    class_pass_mark: null,
    attempts: 3,
    critical: [],
    valid_days: null,
    review: false,
  },
};
const LENGTHS = [
  ["clear", "Until the verdict is clear"],
  ["fixed", "A fixed number of questions"],
];
const USUAL_SIZE = 24;

/** @param {import("../api/shapes.js").Rules} rules @param {string[]} classes */
export function rulesForm({ exam, ...rules }, classes) {
  const length = select(LENGTHS, exam.size ? "fixed" : "clear", { onchange: showLength });
  const size = numberInput(exam.size ?? Math.min(1000, Math.max(USUAL_SIZE, classes.length)), {
    required: true,
    min: 1,
    max: 1000,
  });
  const [sizeField, lengthHint] = [namedField("exam.size", size), h("p.hint")];
  function showLength() {
    sizeField.hidden = size.disabled = length.value === "clear";
    lengthHint.textContent = size.disabled
      ? "The exam asks every class, and ends once someone is clearly over or under the pass mark. Nobody passes who misses a whole class."
      : "Everyone gets that many questions. In a short exam, luck passes some people who should fail.";
  }
  showLength();

  const [passMark, classPassMark] = [
    percentInput(exam.pass_mark, true),
    percentInput(exam.class_pass_mark, false),
  ];
  const attempts = numberInput(exam.attempts, { required: true, min: 1, max: 100 });
  const validDays = numberInput(exam.valid_days, { min: 1, max: 36_500, placeholder: "For ever" });
  const critical = criticalClasses(classes, exam.critical);
  const review = h("input", { type: "checkbox", checked: exam.review });
  const tutor = select(Object.entries(TUTORS), rules.tutor);
  const feedback = select(Object.entries(FEEDBACK), rules.feedback);
  const maxPractice = numberInput(rules.max_practice, {
    required: rules.max_practice !== null,
    min: 1,
    max: 5000,
    placeholder: "Automatic",
  });
  return {
    exam: [
      h(
        "div.field",
        null,
        h("div.inline.grows", null, field("Length", length), sizeField),
        lengthHint,
      ),
      h(
        "div.trio",
        null,
        field(`${FIELD_NAMES["exam.pass_mark"]} (%)`, passMark),
        namedField("exam.attempts", attempts),
        namedField("exam.valid_days", validDays),
      ),
      critical.element,
    ],
    more: [
      h(
        "div.field",
        null,
        checkbox(review, "Show the exam's answers after the last attempt"),
        h(
          "p.hint",
          null,
          "Learners could pass them on. Otherwise they only hear which classes to practise.",
        ),
      ),
      field(`${FIELD_NAMES["exam.class_pass_mark"]} (%)`, classPassMark, "Optional."),
      h("div.pair.wraps", null, field("Practice", tutor), field("Feedback", feedback)),
      namedField("max_practice", maxPractice),
    ],
    read: () => ({
      tutor: tutor.value,
      feedback: feedback.value,
      max_practice: numberIn(maxPractice) ?? undefined,
      exam: {
        size: size.disabled ? null : numberIn(size),
        pass_mark: shareIn(passMark),
        class_pass_mark: shareIn(classPassMark),
        attempts: numberIn(attempts),
        critical: critical.read(),
        valid_days: numberIn(validDays),
        review: review.checked,
      },
    }),
  };
}

/** @param {number | null} share @param {boolean} required */
const percentInput = (share, required) =>
  numberInput(share && Number((100 * share).toFixed(10)), {
    required,
    min: 0,
    max: 100,
    step: "any",
  });

/** @param {HTMLInputElement} input */
const shareIn = (input) => (input.value ? Number((input.valueAsNumber / 100).toFixed(12)) : null);

/** @param {string[]} classes @param {string[]} chosen */
function criticalClasses(classes, chosen) {
  const { element, read } = classTicks(FIELD_NAMES["exam.critical"], classes, chosen);
  const summary = h("span");
  const showCount = () =>
    fill(summary, `${FIELD_NAMES["exam.critical"]}: ${read().length || "none"}`);
  element.addEventListener("change", showCount);
  showCount();
  const hint =
    "Tick those where a mistake costs most. Each must reach the pass mark on its own, which makes the exam longer.";
  return { element: disclosure(summary, h("p.hint", null, hint), element), read };
}

/**
 * Each rule that `rules` has, by its name and in words.
 * @param {Partial<Omit<import("../api/shapes.js").Rules, "exam">> & {exam?: Partial<import("../api/shapes.js").ExamRules>}} rules
 */
export function ruleFacts({ tutor, feedback, max_practice, exam }) {
  /** @type {[string, any, (value: any) => string][]} */
  const facts = [
    ["Practice", tutor ?? undefined, (name) => entryOf(TUTORS, name)],
    ["Feedback", feedback ?? undefined, (name) => entryOf(FEEDBACK, name)],
    [FIELD_NAMES.max_practice, max_practice ?? undefined, String],
    [FIELD_NAMES["exam.size"], exam?.size, (size) => `${size ?? LENGTHS[0][1]}`],
    [FIELD_NAMES["exam.pass_mark"], exam?.pass_mark, exactPercent],
    [
      FIELD_NAMES["exam.class_pass_mark"],
      exam?.class_pass_mark,
      (mark) => (mark === null ? "None" : exactPercent(mark)),
    ],
    [FIELD_NAMES["exam.critical"], exam?.critical, (names) => names.join(", ") || "None"],
    [FIELD_NAMES["exam.attempts"], exam?.attempts, String],
    ["A pass lasts", exam?.valid_days, (days) => (days ? counted(days, "day") : "For ever")],
    [
      "The exam's answers",
      exam?.review,
      (shown) => (shown ? "Shown after the last attempt" : "Never shown"),
    ],
  ];
  return facts
    .filter(([, value]) => value !== undefined)
    .map(([name, value, words]) => /** @type {const} */ ([name, words(value)]));
}

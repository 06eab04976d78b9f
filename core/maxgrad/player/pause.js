// The pause before a test: how long it may take, whether the learner looks ready, and their choice.

import { h } from "./dom.js";
import { actions, card, heading, moveOn, strongList } from "./parts.js";
import { exactPercent } from "./percent.js";
import { isGraded, standing } from "./standing.js";
import { phrase, sentences, t } from "./words.js";

/**
 * @typedef {import("./shapes.js").Session} Session
 * @typedef {{session: Session, test: "quiz" | "exam", practised?: {right: number, asked: number}}} Driver
 */

const MOST_WEAK_CLASSES = 8;

/** @param {Driver} driver @param {() => void} start @param {(() => void) | null} practise */
export function pauseScreen(driver, start, practise) {
  const { session, test, practised } = driver;
  const { readiness, attempts_left: count } = session;
  const isAdvised = Boolean(practise) && readiness?.ready === false;
  /** @param {(() => void) | null} onclick @param {string} text @param {boolean} isFirst */
  const button = (onclick, text, isFirst) =>
    onclick &&
    moveOn(isFirst ? "button.primary" : "button", { onclick, "data-key": isFirst && "Enter" }, text);
  const ways = [
    button(start, t(`${test}.start`), !isAdvised),
    button(practise, t("ready.practise"), isAdvised),
  ];
  return card(
    heading(t(isAdvised ? "ready.heading" : `${test}.heading`)),
    session.certificate && standing(session),
    Boolean(practised?.asked) && h("p", null, t("practice.guessed", practised)),
    practise && readiness && isGraded(session) && readinessNote(readiness),
    h("p", null, sentences(testLength(driver), t("test.rules"))),
    isGraded(session) && h("p", null, passRule(session)),
    isGraded(session) &&
      count != null &&
      h("p.muted", null, sentences(t("score.attempts", { count }), t("test.attempt"))),
    actions(isAdvised ? ways.reverse() : ways),
  );
}

/** @param {NonNullable<Session["readiness"]>} readiness */
function readinessNote({ ready, weak }) {
  const classes = strongList(weak.slice(0, MOST_WEAK_CLASSES));
  return h(
    `div.notice.${ready ? "good" : "doubtful"}`,
    null,
    h("p", null, t(ready ? "ready.yes" : "ready.no")),
    weak.length > 0 && h("p", null, phrase("ready.weak", { classes })),
  );
}

/** Whether a test ends as soon as its verdict is clear. @param {Session["progress"]} progress */
export const mayEndEarly = ({ exam_fewest: fewest = 0, exam_size }) => fewest > 0 && fewest < exam_size;

/** @param {Driver} driver */
export function testLength({ session: { progress }, test }) {
  const values = { fewest: progress.exam_fewest ?? 0, count: progress.exam_size };
  return t(mayEndEarly(progress) ? "exam.range" : `${test}.size`, values);
}

/** @param {Session} session */
export function passRule({ pass_mark, class_pass_mark, critical = [], task }) {
  const marks = { mark: exactPercent(pass_mark ?? 0), each: exactPercent(class_pass_mark ?? 0) };
  return [
    sentences(
      t(class_pass_mark ? "test.marks" : "test.mark", marks),
      task !== "name" && t("test.bothCount"),
    ),
    critical.length > 0 && [
      t("sentenceGap"),
      phrase("test.critical", { classes: strongList(critical) }),
    ],
  ];
}

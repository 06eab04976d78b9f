// The last screen: this test's score, where the person stands, what to practise, and what to do next.

import { h, named } from "./dom.js";
import { actions, card, heading, moveOn, strong, tags } from "./parts.js";
import { passRule } from "./pause.js";
import { percent } from "./percent.js";
import { isGraded, standing } from "./standing.js";
import { phrase, t } from "./words.js";
import { zoomable } from "./zoom.js";

const MOST_CONFUSIONS = 5;
const MOST_CLASSES_IN_VIEW = 12;

export function scoreScreen(driver, again) {
  const { session } = driver;
  const { result, mastery, review, next, attempts_left, classes, task } = session;
  const missed = (review ?? []).filter(({ correct }) => !correct);
  const byClass = [result && classTable(result.classes, task), mastery && masteryLists(mastery)];
  return card(
    result ? summary(session) : practiceSummary(driver.practised),
    standing(session),
    completion(session),
    isGraded(session) && section(t("score.practise"), result?.practise ?? [], tags),
    next.length > 0 && [
      h("h2", null, t("again.heading")),
      h(
        "ul.next",
        null,
        next.map((kind) => nextSession(kind, again)),
      ),
    ],
    attempts_left != null &&
      isGraded(session) &&
      h(
        "p.muted",
        null,
        attempts_left ? t("score.attempts", { count: attempts_left }) : t("score.noAttempts"),
      ),
    classes.length > MOST_CLASSES_IN_VIEW
      ? h("details", null, h("summary", null, t("score.byClass")), byClass)
      : byClass,
    driver.whenFinished?.(),
    missed.length > 0 && [h("h2", null, t("review.heading")), h("ul.missed", null, missed.map(miss))],
  );
}

function summary(session) {
  const { score, right, asked, passed, interval, attempt_returned } = session.result;
  const hasVerdict = isGraded(session) && !attempt_returned;
  const verdict = h(
    `p.verdict.${passed ? "right" : "wrong"}`,
    null,
    t(passed ? "score.passed" : "score.failed"),
  );
  const tally = t(session.task === "name" ? "score.heading" : "score.headingWhole", { right, asked });
  const [low, high] = (interval ?? []).map((share) => percent(share));
  return [
    h(
      "div.outcome",
      null,
      h("p.total", null, percent(score)),
      hasVerdict && verdict,
      session.is_study && h("p.verdict.right", null, t("study.finished")),
    ),
    heading(tally),
    attempt_returned && h("p.notice.doubtful", null, t("score.returned")),
    hasVerdict && !passed && score >= session.pass_mark && h("p", null, t("score.notEnough")),
    hasVerdict &&
      h("p.muted", null, passRule(session), t("sentenceGap"), t("score.interval", { low, high })),
  ];
}

const practiceSummary = (practised) => [
  heading(t("practice.finished")),
  practised?.asked > 0 &&
    h("p", null, t("practice.score", { right: practised.right, count: practised.asked })),
];

function completion({ completion_code, return_url, is_study }) {
  const link = { href: return_url, target: "_top", rel: "noreferrer" };
  return [
    completion_code &&
      h("p.code", null, phrase("study.code", { code: h("code", { dir: "ltr" }, completion_code) })),
    return_url && actions(h("a.button.primary", link, t(is_study ? "study.return" : "score.continue"))),
  ];
}

function classTable(classes, task) {
  const row = ([name, { right, asked, false_alarms: count }]) =>
    h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        named(name),
        task !== "name" && count > 0 && h("p.muted", null, t("score.falseAlarms", { count })),
      ),
      h("td.share", null, asked > 0 && h("div.bar", { "--share": right / asked })),
      asked
        ? h("td.number", null, t("outOf", { right, asked }))
        : h("td.number.muted", null, t("score.notAsked")),
    );
  const rows = h("tbody", null, Object.entries(classes).map(row));
  return h("table.bars", null, h("caption.unseen", null, t("score.byClass")), rows);
}

const section = (title, items, list) =>
  items.length > 0 && h("section", null, h("h2", null, title), list(items));

function masteryLists({ mastered, learning, confused }) {
  const confusion = ({ label, answer, count }) =>
    h(
      "li",
      null,
      phrase(count > 1 ? "mastery.tookOften" : "mastery.took", {
        label: strong(label),
        answer: strong(answer),
        count,
      }),
    );
  return [
    section(t("mastery.mastered"), mastered, (names) => h("div.mastered", null, tags(names))),
    section(t("mastery.learning"), learning, tags),
    section(t("mastery.confused"), confused.slice(0, MOST_CONFUSIONS), (all) =>
      h("ul", null, all.map(confusion)),
    ),
    h("p.muted", null, t("mastery.note")),
  ];
}

function nextSession(kind, again) {
  const button = moveOn("button", { onclick: () => again(kind) }, t(`again.${kind}`));
  return h("li", null, button, h("span.muted", null, t(`again.${kind}.note`)));
}

function miss({ image_url, label, answer, regions }) {
  return h(
    "li",
    null,
    zoomable(image_url, t("review.image"), { regions, loading: "lazy" }),
    strong(label || t("review.none")),
    h(
      "span.muted",
      null,
      answer ? phrase("feedback.youChose", { answer: named(answer) }) : t("review.choseNone"),
    ),
  );
}

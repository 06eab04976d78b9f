// The last screen: the score, what is mastered and what is still confused, and what to do next.

import { counted, h, named } from "./dom.js";
import { actions, card, heading, moveOn, percent } from "./parts.js";
import { zoomable } from "./zoom.js";

const NEXT_SESSIONS = {
  practice: ["More practice", "With feedback, and no score."],
  exam: ["Retest", "Only the questions, with no feedback."],
  full: ["Refresher", "Practice, and then a retest."],
};
const MOST_CONFUSIONS = 5;
const MASTERY_NOTE =
  "These go by the latest answers. A class is mastered after several right answers in a row, " +
  "unless another class is still taken for it.";

export function scoreScreen(driver, again) {
  const { result, mastery, review, next, attempts_left } = driver.session;
  const missed = (review ?? []).filter(({ label, answer }) => label !== answer);
  return card(
    result ? summary(driver.session) : practiceSummary(driver.practised),
    completion(driver.session),
    result && classTable(result.classes),
    mastery && masteryLists(mastery),
    next.length > 0 && [
      h("h2", null, "What next"),
      h("ul.next", null, next.map((kind) => nextSession(kind, again))),
    ],
    attempts_left != null &&
      next.length > 0 &&
      h("p.muted", null, `You have ${counted(attempts_left, "attempt")} left at the exam.`),
    driver.whenFinished?.(),
    missed.length > 0 && [h("h2", null, "What you missed"), h("ul.missed", null, missed.map(miss))],
  );
}

function summary({ result, pass_mark, class_pass_mark, completion_code }) {
  const { right, asked, passed, interval } = result;
  // A study pays for taking part, so it speaks of no pass or fail.
  const isGraded = (pass_mark > 0 || class_pass_mark > 0) && !completion_code;
  // Rounded up, 79.6% would seem to reach a pass mark of 80%.
  const score = isGraded && !passed ? Math.floor((100 * right) / asked) / 100 : right / asked;
  const eachClass = class_pass_mark ? `, and ${percent(class_pass_mark)} in each class` : "";
  return [
    h(
      "div.outcome",
      null,
      h("p.total", null, percent(score)),
      isGraded && h(`p.verdict.${passed ? "right" : "wrong"}`, null, passed ? "Passed" : "Not passed"),
    ),
    heading(`You got ${right} of ${asked} right`),
    isGraded &&
      h(
        "p.muted",
        null,
        `The pass mark is ${percent(pass_mark)}${eachClass}. On many more images like these, you `,
        `would probably score between ${percent(interval[0])} and ${percent(interval[1])}.`,
      ),
  ];
}

const practiceSummary = (practised) => [
  heading("Practice finished"),
  practised?.asked > 0 &&
    h("p", null, `You guessed ${practised.right} of ${counted(practised.asked, "image")}.`),
];

function completion({ completion_code, return_url }) {
  const back = completion_code ? "Return to the study" : "Continue";
  const link = { href: return_url, target: "_top", rel: "noreferrer" };
  return [
    completion_code &&
      h("p.code", null, "Thank you. Your completion code is ", h("code", null, completion_code)),
    return_url && actions(h("a.button.primary", link, back)),
  ];
}

function classTable(classes) {
  const row = ([name, { right, asked }]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, named(name)),
      h("td.share", null, asked > 0 && h("div.bar", { "--share": right / asked })),
      asked ? h("td.number", null, `${right} of ${asked}`) : h("td.number.muted", null, "Not asked"),
    );
  const rows = h("tbody", null, Object.entries(classes).map(row));
  return h("table.bars", null, h("caption.unseen", null, "Score by class"), rows);
}

function masteryLists({ mastered, learning, confused }) {
  const group = (title, items, list) => items.length > 0 && h("section", null, h("h2", null, title), list);
  const tags = (names, kind) => h(kind, null, names.map((name) => h("li", null, named(name))));
  const strong = (name) => h("strong", null, named(name));
  const confusion = ({ label, answer, count }) =>
    h("li", null, "You took ", strong(label), " for ", strong(answer), count > 1 && `, ${count} times`);
  return [
    group("Mastered", mastered, tags(mastered, "ul.tags.mastered")),
    group("Still learning", learning, tags(learning, "ul.tags")),
    group("Still confused", confused, h("ul", null, confused.slice(0, MOST_CONFUSIONS).map(confusion))),
    h("p.muted", null, MASTERY_NOTE),
  ];
}

function nextSession(kind, again) {
  const [label, remark] = NEXT_SESSIONS[kind];
  return h("li", null, moveOn("button", { onclick: () => again(kind) }, label), h("span.muted", null, remark));
}

function miss({ image_url, label, answer }) {
  return h(
    "li",
    null,
    zoomable(image_url, "A missed image", { loading: "lazy" }),
    h("strong", null, named(label)),
    h("span.muted", null, "You chose ", named(answer)),
  );
}

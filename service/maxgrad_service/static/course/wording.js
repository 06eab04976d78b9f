// How the page names a course, its settings and its learners.

import { counted, h, named } from "../../player/dom.js";
import { exactPercent, percent } from "../../player/percent.js";
import { dateAndTime, day, figure } from "../parts/wording.js";

const STATUSES = { preparing: "Preparing", ready: "Open", closed: "Closed", failed: "Failed" };
const STANDINGS = {
  invited: "Not begun",
  finished: "Finished",
  started: "In progress",
  passed: "Passed",
  failed: "Not passed",
  expired: "Expired",
  revoked: "Revoked",
};

export const TUTORS = {
  adaptive: "Follows each learner's answers",
  fixed: "The lesson's images, in order",
  random: "Random images",
};
export const FEEDBACK = { full: "The class, notes and comparisons", label: "The right class only" };

export const courseTitle = (course) =>
  course.guide.title ?? `Course of ${dateAndTime(course.created_at)}`;
export const courseStatus = (course) => STATUSES[course.status];
export const statusPill = (course) =>
  h("span.status", { "data-status": course.status }, courseStatus(course));

export const learnerCount = (counts) => Object.values(counts).reduce((sum, count) => sum + count);

export function headcount({ learners, study }) {
  const all = learnerCount(learners);
  if (!all) return "No learners yet";
  const outcome = study
    ? `${figure(all - learners.invited - learners.started)} finished`
    : `${figure(learners.passed)} passed`;
  return `${counted(all, "learner")}, ${outcome}`;
}

export const learnerName = ({ name, learner }) => name ?? learner;

export const learnerAddress = (base, { learner }) =>
  `${base}/learners/${encodeURIComponent(learner)}`;

/** A study's participants finish; they do not pass or fail. */
export function standingPill({ status, arm, certificate }) {
  const hasEnded = !["invited", "started"].includes(status);
  const isRevoked = status === "failed" && certificate?.revoked;
  const standing = arm && hasEnded ? "finished" : isRevoked ? "revoked" : status;
  return h("span.status", { "data-status": standing }, STANDINGS[standing]);
}

/** The lines that go with a learner's status: the dates of a pass, or what attempts are left. */
export function standingNotes({ status, arm, certificate, attempts_left }) {
  if (arm) return [];
  if (status === "failed")
    return [attempts_left ? `${counted(attempts_left, "attempt")} left` : "No attempt left"];
  if (status === "expired") return [`since ${day(certificate.expires_at)}`];
  if (status !== "passed") return [];
  return [
    day(certificate.passed_at),
    certificate.expires_at && `until ${day(certificate.expires_at)}`,
  ];
}

/** Why an exam whose score reached the mark is no pass. Null for any other. */
export function shortfall({ passed, score, interval, classes, practise }, mark) {
  if (passed || score < mark) return null;
  const [weakest] = practise;
  const { right, asked, false_alarms } = classes[weakest] ?? {};
  const isOneClass = weakest && (interval[0] >= mark || 2 * right <= asked + false_alarms);
  return isOneClass
    ? ["but weak on ", named(weakest)]
    : `but not clearly over ${exactPercent(mark)}`;
}

export function passMark({ size, pass_mark }) {
  const isOpen = size === null && pass_mark > 0 && pass_mark < 1;
  return `${isOpen ? "clearly over " : ""}${exactPercent(pass_mark)} to pass`;
}

export const verification = ({ verified }) => (verified ? "Verified" : "Not verified");
export const VERIFIED_MEANS =
  "Verified people came by a personal link or from a learning platform. The others only typed a name or an id.";

export function examLength({ exam_length: { fewest, most } }) {
  return fewest === most ? counted(most, "question") : `${fewest} to ${counted(most, "question")}`;
}

export const score = ({ score, right, asked }) => [
  h("strong", null, percent(score)),
  " ",
  h(
    "span.hint.score",
    null,
    `${right} of ${asked}`,
    percent(score) !== percent(right / asked) && " wholly right",
  ),
];

/** Such as "Monarch taken for Viceroy". */
export const mistake = ({ label, answer }) => [
  named(label),
  h("span.muted", null, " taken for "),
  named(answer),
];

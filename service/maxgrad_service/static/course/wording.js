// How the page names a course, its settings and its learners.

import { counted, h, named } from "../../player/dom.js";
import { percent } from "../../player/percent.js";
import { dateAndTime, figure } from "../parts/wording.js";

const STATUSES = { preparing: "Preparing", ready: "Open", closed: "Closed", failed: "Failed" };
const STANDINGS = {
  waiting: "Not begun",
  finished: "Finished",
  started: "In progress",
  passed: "Passed",
  failed: "Not passed",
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

export const learnerCount = ({ started, passed, failed }) => started + passed + failed;

export function headcount({ learners, study }) {
  const all = learnerCount(learners);
  if (!all) return "No learners yet";
  const outcome = study
    ? `${figure(all - learners.started)} finished`
    : `${figure(learners.passed)} passed`;
  return `${counted(all, "learner")}, ${outcome}`;
}

export const learnerName = ({ name, learner }) => name ?? learner;

/** A study's participants finish; they do not pass or fail. */
export function standingPill({ status, answers, arm }) {
  const standing = !answers ? "waiting" : arm && status !== "started" ? "finished" : status;
  return h("span.status", { "data-status": standing }, STANDINGS[standing]);
}

export const score = ({ score, right, asked }) => [
  h("strong", null, percent(score)),
  " ",
  h("span.hint", null, `${right} of ${asked}`),
];

/** Such as "Monarch taken for Viceroy". */
export const mistake = ({ label, answer }) => [
  named(label),
  h("span.muted", null, " taken for "),
  named(answer),
];

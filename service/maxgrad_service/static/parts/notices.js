// Waiting, warnings and errors.

import { h } from "../../player/dom.js";
import { inPlainWords } from "./plain-words.js";

export const loading = () => h("p.loading", { role: "status" }, "Loading…");

export const warning = (...text) => h("p.notice.warning", null, text);

export const warnings = (notices) =>
  h(
    "div.outlet.warnings",
    null,
    notices.map((notice) => warning(inPlainWords(notice))),
  );

export const success = (...text) => h("p.notice.success", { role: "status" }, text);

export const outage = (problem) => warning(inPlainWords(problem), " This page keeps trying.");

export function alarm(problem) {
  if (!problem.detail) reportError(problem); // a fault of this page, not of the request
  const detail = problem.detail
    ? inPlainWords(problem)
    : "Something went wrong in this page. Reload it and try again.";
  return h("p.notice.alarm", { role: "alert" }, detail);
}

export function failure(title, problem, retry) {
  return h(
    "div.page.narrow.stack",
    null,
    h("h1", null, title),
    alarm(problem),
    h(
      "div.actions",
      null,
      problem.status !== 404 && h("button.button.primary", { onclick: retry }, "Try again"),
      h("a.button.owners", { href: "#/" }, "New lesson"),
    ),
  );
}

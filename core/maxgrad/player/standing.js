// Where the person stands in the course, whatever one exam said, and the page that shows a pass.

import { closeButton, openDialog } from "./dialogs.js";
import { h, named } from "./dom.js";
import { actions, prose } from "./parts.js";
import { day, sentences, t } from "./words.js";

/** @typedef {import("./shapes.js").Session} Session */

/** A study, and a course with no mark, speak of no pass or failure. @param {Session} session */
export const isGraded = ({ is_study, pass_mark, class_pass_mark }) =>
  !is_study && Boolean(pass_mark || class_pass_mark);

/** @param {Session} session */
export function standing(session) {
  if (!isGraded(session)) return null;
  const { certificate, status, slipped } = session;
  const pass = status === "passed" ? certificate : null;
  return h(
    `section.standing.notice${pass ? ".good" : ""}`,
    null,
    h("h2", null, t("standing")),
    h("p", null, standingText(session)),
    !pass && prose(certificate?.revoked),
    slipped && h("p", null, t("standing.slipped")),
    pass &&
      actions(
        h("button.button", { onclick: () => openCertificate(session, pass) }, t("certificate.open")),
      ),
  );
}

/** @param {Session} session */
function standingText({ certificate, status, result }) {
  if (!certificate) return t("standing.none");
  const { passed_at, expires_at, revoked } = certificate;
  if (status === "passed") {
    return sentences(
      t("standing.passed", { date: day(passed_at) }),
      result?.passed === false && t("standing.stands"),
      expires_at && t("standing.until", { date: day(expires_at) }),
    );
  }
  if (revoked) return t("standing.revoked", { date: day(passed_at) });
  return expires_at ? t("standing.expired", { date: day(expires_at) }) : t("standing.none");
}

/** @param {Session} session @param {import("./shapes.js").Certificate} certificate */
function openCertificate({ name, learner, title, verified }, { passed_at, expires_at, version }) {
  /** @param {import("./catalogues.js").Key} term @param {unknown} value */
  const fact = (term, value) => value && h("div", null, h("dt", null, t(term)), h("dd", null, value));
  openDialog("certificate", t("certificate"), (/** @type {() => void} */ close) => [
    h(
      "article",
      null,
      h("p.muted", null, t("certificate")),
      h("h1", null, named(name ?? learner)),
      h("p", null, t("certificate.passed")),
      title && h("h2", null, named(title)),
      h(
        "dl",
        null,
        fact("certificate.date", day(passed_at)),
        fact("certificate.until", expires_at && day(expires_at)),
        fact("certificate.version", `${version}`),
        fact("certificate.learner", named(learner)),
      ),
      !verified && h("p.muted", null, t("certificate.unverified")),
    ),
    actions(
      h("button.button.primary", { onclick: () => print() }, t("certificate.print")),
      closeButton(close),
    ),
  ]);
}

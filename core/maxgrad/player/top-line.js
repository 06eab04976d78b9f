// The line above each screen: how far along the learner is, who they are, the guide and the way out.

import { h, named } from "./dom.js";
import { keyHint } from "./parts.js";
import { mayEndEarly } from "./pause.js";
import { phrase, t } from "./words.js";

/**
 * @typedef {{session: import("./shapes.js").Session, test: "quiz" | "exam", mayEndSooner?: boolean,
 *   wayOut?: () => unknown}} Driver
 */

/** @param {Driver} driver @param {import("./shapes.js").Session} session @param {() => void} openGuide */
export function stepLine(driver, session, openGuide) {
  const { phase, progress, name } = session;
  const inPractice = phase === "practice";
  const part = h("strong", null, t(inPractice ? "practice" : driver.test));
  const isAtMost = inPractice ? driver.mayEndSooner : mayEndEarly(progress);
  const values = { part, number: progress.done + 1, total: progress.total };
  const met = inPractice ? classesMet(session) : null;
  return h(
    "div.position",
    null,
    h("p", { id: "position" }, phrase(isAtMost ? "positionAtMost" : "position", values), met?.text),
    h("div.bar", { "--share": met ? met.share : values.number / values.total }),
    name && h("p.muted.learner", null, named(name)),
    inPractice && h("button.button", { onclick: openGuide, "data-key": "?" }, t("guide"), keyHint("?")),
    driver.wayOut?.(),
  );
}

/** In a long course this says more than a count of images does. @param {import("./shapes.js").Session} session */
function classesMet({ classes, groups, progress, step }) {
  if (Object.keys(groups).length < 2) return null;
  const values = { met: progress.classes_met ?? 0, count: classes.length };
  const text = h("span.muted", null, step.group && [named(step.group), " · "], t("groups.met", values));
  return { text, share: values.met / values.count };
}

/** @param {Driver} driver */
export const cardLine = ({ session: { name }, wayOut }) =>
  wayOut &&
  h("div.position.over-card", null, name && h("p.muted.learner", null, named(name)), wayOut());

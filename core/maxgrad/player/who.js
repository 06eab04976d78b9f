// On a shared computer: go on as someone who was here before, or start as someone else.

import { fill, h, named } from "./dom.js";
import { actions, card, heading } from "./parts.js";
import { moment, phrase, t } from "./words.js";

/** Resolves to one of `learners`, each {name, seen}, or to null for someone else. */
export function chooseLearner(root, title, learners) {
  return new Promise((choose) => {
    const earlier = (learner) =>
      h(
        "button.choice.person",
        { onclick: () => choose(learner) },
        h("strong", null, learner.name ? phrase("who.goOnAs", { name: named(learner.name) }) : t("goOn")),
        learner.seen && h("span.muted", null, t("who.lastHere", { time: moment(learner.seen) })),
      );
    showCard(
      root,
      title && h("p.muted", { dir: "auto" }, title),
      heading(t("who.heading")),
      h("p", null, t("who.startedBefore")),
      h("div.choices", null, learners.map(earlier)),
      actions(h("button.button", { onclick: () => choose(null) }, t("who.someoneElse"))),
    );
  });
}

/** A screen that comes before the player's own. */
export function showCard(root, ...content) {
  fill(root, h("div.player", null, card(content)));
  root.querySelector("[data-focus]")?.focus({ preventScroll: true });
}

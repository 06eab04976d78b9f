// On a shared computer: go on as someone who was here before, or start as someone else.

import { fill, h, named } from "./dom.js";
import { actions, card, heading } from "./parts.js";

/** Resolves to one of `learners`, each {name, seen}, or to null for someone else. */
export function chooseLearner(root, title, learners) {
  return new Promise((choose) => {
    const earlier = (learner) =>
      h(
        "button.choice.person",
        { onclick: () => choose(learner) },
        h("strong", null, learner.name ? ["Go on as ", named(learner.name)] : "Go on"),
        learner.seen && h("span.muted", null, `Last here ${moment(learner.seen)}`),
      );
    showCard(
      root,
      title && h("p.muted", { dir: "auto" }, title),
      heading("Who is learning?"),
      h("p", null, "Someone has started this before, in this browser."),
      h("div.choices", null, learners.map(earlier)),
      actions(h("button.button", { onclick: () => choose(null) }, "Start as someone else")),
    );
  });
}

/** A screen that comes before the player's own. */
export function showCard(root, ...content) {
  fill(root, h("div.player", null, card(content)));
  root.querySelector("[data-focus]")?.focus({ preventScroll: true });
}

export const moment = (time) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

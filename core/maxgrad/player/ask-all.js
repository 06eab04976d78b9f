// Tick every class that is in the image.

import { answerKeys, classChoices } from "./choices.js";
import { fill, h, named } from "./dom.js";
import { heading, moveOn, strongList } from "./parts.js";
import { listed, phrase, t } from "./words.js";
import { zoomable } from "./zoom.js";

/** @type {import("./shapes.js").QuestionKind} */
export const ALL = {
  ask(session, answer) {
    /** @type {Set<string>} */
    const ticks = new Set();
    const ticked = () => session.classes.filter((name) => ticks.has(name));
    const question = heading(t("all.question"));
    const onclick = () => answer(ticked());
    const done = moveOn("button.primary", { onclick, "data-key": "Enter" }, t("all.none"));
    // In a long list, a tick may be out of sight.
    const summary =
      !answerKeys(session.classes) &&
      h("p.ticked", { role: "status" }, t("all.ticked", { classes: "–" }));

    /** @param {string} name @param {HTMLElement} button */
    function toggle(name, button) {
      if (!ticks.delete(name)) ticks.add(name);
      button.setAttribute("aria-pressed", `${ticks.has(name)}`);
      fill(done, t(ticks.size ? "done" : "all.none"));
      if (summary)
        fill(summary, phrase("all.ticked", { classes: ticks.size ? strongList(ticked()) : "–" }));
      if (document.activeElement?.matches("input")) question.focus({ preventScroll: true });
    }

    return {
      stage: h("figure", null, zoomable(session.step.image_url, t("question.image"))),
      panel: [question, summary, classChoices(session, toggle, { "aria-pressed": "false" })],
      done,
    };
  },

  tell(_, /** @type {string[] | null} */ given, { labels }) {
    const missed = given ? labels.filter((name) => !given.includes(name)) : [];
    const absent = (given ?? []).filter((name) => !labels.includes(name));
    return {
      heading: labels.length
        ? phrase("all.shows", { classes: listed(labels.map(named)) })
        : t("all.showsNone"),
      mistakes: [
        missed.length > 0 && h("p", null, phrase("all.missed", { classes: strongList(missed) })),
        absent.length > 0 && h("p", null, phrase("all.absent", { classes: strongList(absent) })),
      ],
    };
  },
};

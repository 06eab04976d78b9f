// The two faces of a step: the question, and the feedback on a guess.

import { h, named } from "./dom.js";
import { actions, keyHint, moveOn, prose } from "./parts.js";
import { SPOTLIGHT_NOTE } from "./picture.js";
import { classSearch } from "./search.js";
import { zoomable } from "./zoom.js";

/** The key for each class, or null where there are too many: "12" must not answer class 1. */
export function answerKeys(classes) {
  if (classes.every((name) => /^\d$/.test(name))) return classes;
  return classes.length <= 9 ? classes.map((_, index) => `${index + 1}`) : null;
}

export function questionScreen({ classes, step }, answer) {
  const keys = answerKeys(classes);
  const buttons = classes.map((name, index) =>
    moveOn(
      "choice",
      { onclick: () => answer(name), "data-key": keys?.[index], "aria-keyshortcuts": keys?.[index] },
      keys && keys !== classes && keyHint(keys[index]),
      named(name),
    ),
  );
  const focus = { tabindex: -1, "data-focus": true, "aria-describedby": "position" };
  return h(
    "div.step.asks",
    null,
    h("div.stage", null, h("figure", null, zoomable(step.image_url, "The image to classify"))),
    h(
      "div.panel",
      null,
      h("h1", focus, "Which class is this?"),
      !keys && classSearch(classes, buttons),
      h(keys ? "div.choices" : "div.choices.many", { role: "group", "aria-label": "Classes" }, buttons),
    ),
  );
}

/** `asked` is the step that was answered with `guess`. `spotlight` is {isOn, toggle}. */
export function feedbackScreen(asked, guess, feedback, next, spotlight) {
  const { correct, label, note, heatmap_url, compare } = feedback;
  const shown = (picture, role, name) =>
    h("figure", null, picture, h("figcaption", null, h("span.muted", null, role), named(name)));
  const image = zoomable(asked.image_url, "The image that you classified", { heatmap: heatmap_url });
  const onward = { onclick: next, "data-focus": true, "data-key": "Enter" };
  return h(
    "div.step",
    null,
    h(
      "div.stage",
      null,
      compare?.image_url
        ? [
            shown(image, "This image", label),
            shown(zoomable(compare.image_url, "What you chose"), "What you chose", compare.label),
          ]
        : h("figure", null, image),
    ),
    h(
      "div.panel",
      null,
      h(
        "div",
        { id: "feedback" },
        h(correct ? "p.verdict.right" : "p.verdict.wrong", null, correct ? "Right" : "Not quite"),
        h("h1", null, "This is ", named(label)),
        prose(note),
        !correct && mistake(guess, compare),
      ),
      actions(
        moveOn("button.primary", { ...onward, "aria-describedby": "feedback" }, "Next", keyHint("↵")),
        heatmap_url && spotlightSwitch(spotlight),
      ),
    ),
    heatmap_url && h("p.muted.legend", null, SPOTLIGHT_NOTE),
  );
}

function mistake(guess, compare) {
  const alike = compare?.look_alike ? ", a look-alike." : ".";
  const chosen = h("p", null, "You chose ", h("strong", null, named(guess)), alike);
  return h("div.chosen", null, chosen, prose(compare?.note));
}

function spotlightSwitch({ isOn, toggle }) {
  const onclick = (event) => event.currentTarget.setAttribute("aria-pressed", toggle());
  const keys = { "data-key": "h", "aria-keyshortcuts": "H" };
  return h("button.button", { onclick, "aria-pressed": `${isOn()}`, ...keys }, "Spotlight", keyHint("H"));
}

// The two faces of a step: the question, and the feedback on a guess.

import { h, named, once } from "./dom.js";
import { framed } from "./picture.js";

const FILTER_FROM = 13; // classes; fewer are quicker to scan than to search

export function questionScreen(lesson, step, answer) {
  const buttons = lesson.classes.map((name, index) =>
    h(
      "button.choice",
      { onclick: once(() => answer(index)), "aria-keyshortcuts": index < 9 && `${index + 1}` },
      index < 9 && h("kbd", { "aria-hidden": "true" }, index + 1),
      named(name),
    ),
  );
  const many = buttons.length >= FILTER_FROM;
  return h(
    "div.step",
    null,
    h("div.stage", null, h("figure", null, framed(step.image, "The image to classify"))),
    h(
      "div.panel",
      null,
      h(
        "h1",
        { tabindex: -1, "data-focus": true, "aria-describedby": "position" },
        "Which class is this?",
      ),
      many && classFilter(lesson.classes, buttons, answer),
      h(
        many ? "div.choices.many" : "div.choices",
        { role: "group", "aria-label": "Classes" },
        buttons,
      ),
    ),
  );
}

function classFilter(classes, buttons, answer) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const names = classes.map(plain);
  const nothing = h("p.muted", { hidden: true }, "No class has that in its name.");
  const input = h("input", {
    type: "search",
    placeholder: "Find a class",
    "aria-label": "Find a class",
    oninput() {
      const typed = plain(input.value);
      buttons.forEach((button, index) => (button.hidden = !names[index].includes(typed)));
      nothing.hidden = buttons.some((button) => !button.hidden);
    },
    onkeydown(event) {
      if (event.key !== "Enter" || event.isComposing || !input.value) return;
      event.preventDefault(); // or the same press would go on to the next screen's button
      const exact = names.indexOf(plain(input.value));
      const chosen = exact >= 0 ? exact : buttons.findIndex((button) => !button.hidden);
      if (chosen >= 0) answer(chosen);
    },
  });
  return [input, nothing];
}

export function feedbackScreen(step, guess, { next, heatmapOn, toggleHeatmap }) {
  const right = guess === step.label;
  const shown = (frame, role, name) =>
    h("figure", null, frame, h("figcaption", null, h("span.muted", null, role), named(name)));
  return h(
    "div.step",
    null,
    h(
      "div.stage",
      null,
      shown(
        framed(step.image, "The image that you classified", step.heatmap),
        "This image",
        step.label,
      ),
      step.counterExample &&
        shown(framed(step.counterExample, "Its look-alike"), "Look-alike", step.confusedWith),
    ),
    h(
      "div.panel",
      null,
      h(
        "div",
        { id: "feedback" },
        h(right ? "p.verdict.right" : "p.verdict.wrong", null, right ? "Right" : "Not quite"),
        h("h1", null, "This is ", named(step.label)),
        !right && h("p", null, "You chose ", h("strong", null, named(guess)), "."),
        step.confusedWith && h("p.muted", null, comparison(step)),
      ),
      h(
        "div.actions",
        null,
        h(
          "button.button.primary",
          { onclick: once(next), "data-focus": true, "aria-describedby": "feedback" },
          "Next",
          h("kbd", { "aria-hidden": "true" }, "↵"),
        ),
        step.heatmap &&
          h(
            "button.button.toggle",
            { onclick: toggleHeatmap, "aria-pressed": `${heatmapOn}`, "aria-keyshortcuts": "H" },
            "Heat map",
            h("kbd", { "aria-hidden": "true" }, "H"),
          ),
      ),
    ),
  );
}

function comparison({ confusedWith, heatmap }) {
  const map = heatmap && " The heat map shows where to look.";
  return ["It is easy to mistake for ", h("strong", null, named(confusedWith)), ".", map];
}

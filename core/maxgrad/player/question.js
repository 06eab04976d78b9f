// The two faces of a step: the question, and the feedback on an answer.

import { ALL } from "./ask-all.js";
import { FIND } from "./ask-find.js";
import { NAME, PAIR } from "./ask-name.js";
import { h } from "./dom.js";
import { actions, captioned, keyHint, moveOn, prose, strong } from "./parts.js";
import { spotlightSwitch } from "./spotlight.js";
import { numeral, t } from "./words.js";
import { enlarge, zoomable } from "./zoom.js";

const QUESTION_KINDS = { name: NAME, all: ALL, find: FIND };

const kindOf = ({ task, step }) => (step.pair ? PAIR : QUESTION_KINDS[task]);

export function questionScreen(session, answer) {
  const { stage, panel, done } = kindOf(session).ask(session, answer);
  const key = session.classes.includes("0") || session.classes.length > 9 ? null : "0";
  const unsure = { onclick: () => answer(null), "data-key": key, "aria-keyshortcuts": key };
  const notSure =
    session.phase === "practice" && moveOn("button", unsure, t("notSure"), key && keyHint(key));
  const buttons = [done, notSure, wholePhoto(session.step)].filter(Boolean);
  const row = buttons.length > 0 && (done ? actions(buttons) : h("div.others", null, buttons));
  return h("div.step.asks", null, h("div.stage", null, stage), h("div.panel", null, panel, row));
}

const wholePhoto = ({ photo_url }) =>
  photo_url &&
  h(
    "button.button.whole-photo",
    { onclick: () => enlarge(photo_url, t("wholePhoto")) },
    t("wholePhoto"),
  );

/** `asked` is the session as it was when `given` was answered. `player` holds the spotlight's state. */
export function feedbackScreen(asked, given, feedback, next, player, more) {
  const { correct, label, heatmap_url: heatmap, marks } = feedback;
  const {
    heading,
    mistakes,
    chosen,
    regions = [],
    beside,
  } = kindOf(asked).tell(asked.step, given, feedback);
  const marked = marks.map(({ box }, index) => ({ box, text: numeral(index + 1) }));
  const overlays = { heatmap, regions: [...regions, ...marked] };
  const image = zoomable(asked.step.image_url, t("feedback.image"), overlays);
  const verdict = correct ? "feedback.right" : given === null ? "notSure" : "feedback.wrong";
  const onward = {
    onclick: next,
    "data-focus": true,
    "data-key": "Enter",
    "aria-describedby": "feedback",
  };
  return h(
    "div.step.tells",
    null,
    h(
      "div.stage",
      null,
      beside
        ? [
            captioned(image, t("feedback.thisImage"), label),
            captioned(zoomable(beside.image_url, beside.role), beside.role, beside.label),
          ]
        : h("figure", null, image),
    ),
    h(
      "div.panel",
      null,
      h(
        "div",
        { id: "feedback" },
        h(correct ? "p.verdict.right" : "p.verdict.wrong", null, t(verdict)),
        h("h1", null, heading),
        mistakes,
        marks.length > 0 && h("ol.marks", null, marks.map(markText)),
        notes(feedback),
        chosen,
      ),
      actions(
        moveOn("button.primary", onward, t("next"), keyHint("↵")),
        heatmap && spotlightSwitch(player, keyHint("H")),
      ),
      wholePhoto(asked.step),
      more,
    ),
    heatmap && h("p.muted.legend", null, t("spotlight.note")),
  );
}

const markText = ({ text }, index) =>
  text && h("li", null, h("span.number", null, numeral(index + 1)), prose(text));

/** The image's own note, and then that of its class. */
function notes({ label, labels, note, class_note }) {
  if (!note || !class_note || note === class_note) return prose(note || class_note);
  return [
    prose(note),
    h("div.class-note", null, labels.length === 1 && strong(label), prose(class_note)),
  ];
}

// Name the image's one class, or say which of a pair it is.

import { classChoices } from "./choices.js";
import { h, named } from "./dom.js";
import { captioned, heading, prose, strong } from "./parts.js";
import { phrase, t } from "./words.js";
import { zoomable } from "./zoom.js";

/** @type {import("./shapes.js").QuestionKind} */
export const NAME = {
  ask: (session, answer) => ({
    stage: h("figure", null, zoomable(session.step.image_url, t("question.image"))),
    panel: [heading(t("question.name")), classChoices(session, answer)],
  }),

  tell(_, given, { correct, label, compare }) {
    const chose = compare?.look_alike ? "feedback.lookAlike" : "feedback.youChose";
    const mistake = () => h("p", null, phrase(chose, { answer: strong(given) }));
    const { image_url } = compare ?? {};
    return {
      heading: phrase("feedback.thisIs", { label: named(label) }),
      chosen: !correct && given !== null && h("div.chosen", null, mistake(), prose(compare?.note)),
      beside:
        compare && image_url
          ? { role: t("feedback.whatYouChose"), label: compare.label, image_url }
          : null,
    };
  },
};

/** @type {import("./shapes.js").QuestionKind} */
export const PAIR = {
  ask({ step }, answer) {
    const { image_url, classes } = pairOf(step);
    const [first, second] = classes.map(strong);
    return {
      stage: [
        captioned(zoomable(step.image_url, t("question.image")), t("pair.first")),
        captioned(zoomable(image_url, t("pair.second")), t("pair.second")),
      ],
      panel: [
        heading(t("pair.question")),
        h("p", null, phrase("pair.oneOfEach", { first, second })),
        classChoices({ classes, groups: {}, step }, answer),
      ],
    };
  },

  tell(step, given, feedback) {
    const { image_url, classes } = pairOf(step);
    const told = NAME.tell(step, given, feedback);
    // A correction may just have given the image a third class. The pair then says nothing true.
    if (!classes.includes(feedback.label)) return told;
    const label = classes[1 - classes.indexOf(feedback.label)];
    return { ...told, beside: { role: t("pair.second"), label, image_url } };
  },
};

/** @param {import("./shapes.js").Step} step */
const pairOf = (step) => /** @type {NonNullable<typeof step.pair>} */ (step.pair);

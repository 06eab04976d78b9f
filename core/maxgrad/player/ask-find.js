// Tap each object in the whole photo and name it, or say that there is none.

import { classChoices } from "./choices.js";
import { fill, h, named } from "./dom.js";
import { moveOn, strongList } from "./parts.js";
import { tappablePhoto } from "./tapping.js";
import { numeral, phrase, t } from "./words.js";

/** @typedef {{x: number, y: number, label: string}} Pin its label is empty until it is named */

const MOST_PINS = 300; // what the service takes
const PIN_PIXELS = 10; // a tap this near to a pin means that pin

/** @type {import("./shapes.js").QuestionKind} */
export const FIND = {
  ask(session, answer) {
    const { classes } = session;
    /** @type {Pin[]} */
    let pins = [];
    /** @type {Pin | undefined} The one that a class button names. */
    let chosen;
    const photo = tappablePhoto(session.step.image_url, tap, () => chosen && remove(chosen));
    const status = h("p.muted.prompt", { role: "status" });
    const list = h("ul.pins");
    const done = moveOn("button.primary", { onclick: finish, "data-key": "Enter" });

    /** @type {Parameters<typeof tappablePhoto>[1]} */
    function tap(point, pixelsTo) {
      // A pin that has no name yet moves to the new place.
      pins = pins.filter((pin) => pin.label);
      chosen = pins.find((pin) => pixelsTo(pin) <= PIN_PIXELS);
      if (!chosen && pins.length < MOST_PINS) {
        pins.push((chosen = { ...point, label: classes.length === 1 ? classes[0] : "" }));
      }
      draw();
    }

    /** @param {string} label */
    function name(label) {
      if (chosen) chosen.label = label;
      draw(chosen ? null : t("find.tapFirst"));
      photo.focus();
    }

    /** @param {Pin} pin */
    function remove(pin) {
      pins = pins.filter((other) => other !== pin);
      chosen = pins.at(-1);
      draw();
      photo.focus();
    }

    function finish() {
      if (pins.every((pin) => pin.label)) answer(pins);
      else draw(t("find.nameFirst"));
    }

    /** @param {string | null} [warning] */
    function draw(warning) {
      const text = (/** @type {Pin} */ pin) => `${numeral(pins.indexOf(pin) + 1)} ${pin.label || "?"}`;
      photo.draw(
        pins.map((pin) => ({
          box: [pin.x, pin.y],
          text: text(pin),
          kind: pin === chosen ? "" : "chosen",
        })),
      );
      const removal = (/** @type {Pin} */ pin) => {
        const attributes = {
          "aria-label": t("find.remove", { pin: text(pin) }),
          onclick: () => remove(pin),
        };
        return h("li", null, h("button.button", attributes, named(text(pin)), "×"));
      };
      fill(list, pins.map(removal));
      fill(done, t(pins.length ? "done" : "find.none"));
      const next = chosen && !chosen.label ? "find.nameIt" : pins.length ? "find.more" : "find.how";
      fill(status, warning ?? t(next)).classList.toggle("warning", Boolean(warning));
    }

    draw();
    const question =
      classes.length > 1 ? t("find.question") : phrase("find.questionOf", { label: named(classes[0]) });
    return {
      stage: photo.figure,
      panel: [
        h("div.with-zoom", null, h("h1", null, question), photo.zoomButtons),
        status,
        classes.length > 1 && classChoices(session, name),
        list,
        h("p.muted.keys", null, t("find.keys")),
      ],
      done,
    };
  },

  tell(_, given, { boxes, taps }) {
    const missed = boxes.filter((box) => !box.found);
    const wrong = taps.filter((tap) => !tap.hit);
    const classesOf = (/** @type {{label: string}[]} */ items) =>
      strongList([...new Set(items.map(({ label }) => label))]);
    const counts = { found: boxes.length - missed.length, count: boxes.length };
    return {
      heading: t(boxes.length ? "find.found" : "find.showsNone", counts),
      mistakes: [
        missed.length > 0 && h("p", null, phrase("find.missed", { classes: classesOf(missed) })),
        wrong.length > 0 &&
          h("p", null, phrase("find.falseAlarms", { count: wrong.length, classes: classesOf(wrong) })),
      ],
      regions: [
        ...taps.map(({ x, y, label, hit }) => ({
          box: [x, y],
          text: hit ? "" : `✗ ${label}`,
          kind: hit ? "right" : "wrong",
        })),
        ...boxes.map(({ x, y, width, height, label, found }) => ({
          box: [x, y, width, height],
          text: found ? `✓ ${label}` : label,
          kind: found ? "right" : given ? "missed" : "",
        })),
      ],
    };
  },
};

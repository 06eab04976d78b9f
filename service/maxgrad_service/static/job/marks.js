// The buttons that require or strike one image.

import { h, named } from "../../player/dom.js";
import { icon } from "../parts/controls.js";
import { choose } from "../parts/dialog.js";

/** Asks first if its label is in doubt. */
export async function requireImage(image, draft) {
  if (image.resembles && draft.labelOf(image) === null) {
    const text = [
      named(image.id),
      " is labelled ",
      named(image.label),
      ", but looks like ",
      named(image.resembles),
      ". Required, it would be taught under that label.",
    ];
    if ((await choose("This label may be wrong", text, ["The label is right: require it"])) !== 0)
      return;
    draft.setLabel(image, image.label);
  }
  draft.mark("include", [image.id], true);
}

export function markButton(word, image, draft, signal) {
  const kind = word.toLowerCase();
  const list = kind === "require" ? "include" : "exclude";
  function onclick() {
    const on = !draft.current()[list].includes(image.id);
    if (on && list === "include") requireImage(image, draft);
    else draft.mark(list, [image.id], on);
  }
  const element = h(
    `button.mark.${kind}`,
    { type: "button", "aria-label": `${word} ${image.id}`, title: word, onclick },
    icon(kind),
    h("span", null, word),
  );
  draft.watch((now) => element.setAttribute("aria-pressed", now[list].includes(image.id)), signal);
  return element;
}

export const markButtons = (image, draft, signal) =>
  h(
    "div.marks",
    null,
    ["Require", "Strike"].map((word) => markButton(word, image, draft, signal)),
  );

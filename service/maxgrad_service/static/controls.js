// Small parts that several views share.

import { fill, h, svg } from "../player/dom.js";
import { alarm } from "./notices.js";

const ICONS = {
  upload: "M12 16V4m-5 5 5-5 5 5M4 16v4h16v-4",
  download: "M12 4v12m-5-5 5 5 5-5M5 20h14",
  strike: "M6 6l12 12M18 6 6 18",
  require: "M8 3h8M9.5 3v7L6 15h12l-3.5-5V3M12 15v6",
};

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

let fields = 0;

export function field(label, control, hint) {
  control.id = `field-${++fields}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(
    "div.field",
    null,
    h("label", { for: control.id }, label),
    control,
    hint && h("p.hint", { id: `${control.id}-hint` }, hint),
  );
}

/** A click handler that rests its button while `action` runs, and shows a failure in `outlet`. */
export function attempt(outlet, action) {
  return async ({ currentTarget: button }) => {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true"; // `disabled` would take the keyboard's focus away
    fill(outlet);
    try {
      await action();
    } catch (problem) {
      fill(outlet, alarm(problem));
    } finally {
      button.ariaDisabled = null;
    }
  };
}

// The two buttons that require or strike one image.

import { h } from "../player/dom.js";
import { icon } from "./controls.js";

export function markButtons(imageId, draft) {
  function button(word, list) {
    const kind = word.toLowerCase();
    const element = h(
      `button.mark.${kind}`,
      {
        "aria-label": `${word} ${imageId}`,
        title: word,
        onclick: () => draft.toggle(list, imageId),
      },
      icon(kind),
      h("span", null, word),
    );
    draft.watch((now) => element.setAttribute("aria-pressed", now[list].includes(imageId)));
    return element;
  }
  return h("div.marks", null, button("Require", "include"), button("Strike", "exclude"));
}

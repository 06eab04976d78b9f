// A class before it is asked: a few typical images, its note, and its look-alike.

import { h, named } from "./dom.js";
import { actions, captioned, heading, keyHint, moveOn, prose } from "./parts.js";
import { t } from "./words.js";
import { zoomable } from "./zoom.js";

/** @param {import("./shapes.js").Introduction} introduction @param {() => void} next */
export function introductionScreen({ label, note, image_urls, look_alike: other }, next) {
  const example = (/** @type {string} */ url) => h("li", null, zoomable(url, t("guide.example", { label })));
  const compared = other && zoomable(other.image_url, t("guide.example", { label: other.label }));
  return h(
    "div.introduction",
    null,
    h(
      "section",
      null,
      h("p.muted", null, t("introduction.new")),
      heading(named(label)),
      prose(note),
      h("ul.typical", null, image_urls.map(example)),
    ),
    other &&
      h(
        "aside",
        null,
        captioned(compared, t(other.look_alike ? "introduction.lookAlike" : "introduction.compare"), other.label),
        prose(other.note),
      ),
    actions(moveOn("button.primary", { onclick: next, "data-key": "Enter" }, t("goOn"), keyHint("↵"))),
  );
}

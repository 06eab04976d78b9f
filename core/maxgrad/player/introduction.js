// A class before it is asked: a few typical images, its note, and its look-alike.

import { h, named } from "./dom.js";
import { actions, captioned, heading, keyHint, moveOn, prose } from "./parts.js";
import { outlined } from "./regions.js";
import { t } from "./words.js";
import { zoomable } from "./zoom.js";

/** @param {import("./shapes.js").Introduction} introduction @param {() => void} next */
export function introductionScreen({ label, note, image_urls, boxes, look_alike: other }, next) {
  /** @param {string | undefined} url @param {string} name @param {number[][]} [where] */
  const picture = (url, name, where) =>
    zoomable(url, t("guide.example", { label: name }), { regions: outlined(where) });
  const examples = image_urls.map((url, index) => h("li", null, picture(url, label, boxes?.[index])));
  const compared = other && picture(other.image_url, other.label, other.boxes);
  return h(
    "div.introduction",
    null,
    h(
      "section",
      null,
      h("p.muted", null, t("introduction.new")),
      heading(named(label)),
      prose(note),
      h("ul.typical", null, examples),
    ),
    other &&
      h(
        "aside",
        null,
        captioned(
          compared,
          t(other.look_alike ? "introduction.lookAlike" : "introduction.compare"),
          other.label,
        ),
        prose(other.note),
      ),
    actions(moveOn("button.primary", { onclick: next, "data-key": "Enter" }, t("goOn"), keyHint("↵"))),
  );
}

// The teaching set, the suspect labels and the quiz, as pictures that can be struck or required.

import { counted, h, named } from "../player/dom.js";
import { framed } from "../player/picture.js";
import { imageUrl } from "./api.js";
import { markButtons } from "./marks.js";
import { explain } from "./why.js";

export function teachingSetSection(items, draft) {
  const gallery = h(
    "ol.gallery",
    { "aria-label": "Teaching set" },
    items.map((item) =>
      card(item, draft, item.confused_with && ["not ", named(item.confused_with)]),
    ),
  );
  const onclick = () => toggle.setAttribute("aria-pressed", gallery.classList.toggle("heatmap-on"));
  const toggle = h("button.button.small", { "aria-pressed": "false", onclick }, "Heat maps");
  return h(
    "section.stack",
    null,
    h(
      "div.heading",
      null,
      h("h2", null, "The teaching set"),
      h("p.hint", null, "In order. Open an image to see why, or to strike it."),
      items.some((item) => item.heatmap_url) && toggle,
    ),
    gallery,
  );
}

export function suspectsSection(suspects, draft) {
  if (!suspects.length) return null;
  const strikeAll = () => suspects.forEach(({ id }) => draft.mark("exclude", id, true));
  return h(
    "section.stack",
    null,
    h(
      "div.heading",
      null,
      h("h2", null, "Labels to check"),
      h("p.hint", null, "The model sees another class in each. It can be wrong."),
      suspects.length > 1 && h("button.button.small", { onclick: strikeAll }, "Strike them all"),
    ),
    h(
      "ul.gallery",
      { "aria-label": "Suspect labels" },
      suspects.map((image) => card(image, draft, ["looks like ", named(image.resembles)])),
    ),
  );
}

export function quizSection(quiz, draft) {
  if (!quiz.length) return null;
  return h(
    "details",
    null,
    h("summary", null, `The quiz: ${counted(quiz.length, "image")} and the answers`),
    h(
      "ol.gallery",
      { "aria-label": "Quiz" },
      quiz.map((image) => card(image, draft)),
    ),
  );
}

function card(image, draft, remark) {
  const element = h(
    "li",
    null,
    h(
      "button.plain.open",
      { "aria-label": `Open ${image.id}`, title: image.id, onclick: () => explain(image, draft) },
      framed(imageUrl(image.image_url), "", imageUrl(image.heatmap_url), "lazy"),
    ),
    image.rank && h("span.rank", null, image.rank),
    markButtons(image.id, draft),
    h("strong.label", null, named(image.label)),
    remark && h("span.hint", null, remark),
  );
  draft.watch(({ exclude, include }) => {
    element.classList.toggle("struck", exclude.includes(image.id));
    element.classList.toggle("required", include.includes(image.id));
  });
  return element;
}

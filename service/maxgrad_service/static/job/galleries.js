// The lesson and the quiz, as pictures that can be opened, struck or required.

import { counted, fill, h, named } from "../../player/dom.js";
import { framed, SPOTLIGHT_NOTE } from "../../player/picture.js";
import { imageUrl } from "../api/http.js";
import { heading } from "../parts/controls.js";
import { entryOf } from "../parts/guide-form.js";
import { openImage } from "./image-dialog.js";
import { markButtons } from "./marks.js";

export function teachingSetSection(items, draft) {
  const gallery = h(
    "ol.gallery",
    { "aria-label": "Teaching set" },
    items.map((item) => card(item, draft)),
  );
  const note = h(
    "p.hint",
    { hidden: true },
    SPOTLIGHT_NOTE,
    items.some((item) => !item.heatmap_url) && " Some images have no map.",
  );
  function onclick() {
    const on = gallery.classList.toggle("heatmap-on");
    toggle.setAttribute("aria-pressed", on);
    note.hidden = !on;
  }
  const toggle = h("button.button.small", { "aria-pressed": "false", onclick }, "Heat maps");
  return h(
    "section.stack",
    null,
    heading(
      "The lesson",
      "In order. Open an image to swap it, correct it or add a note.",
      items.some((item) => item.heatmap_url) && toggle,
    ),
    note,
    gallery,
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

function card(image, draft) {
  const open = h("button.plain.open", {
    "aria-label": `Open ${image.id}`,
    title: image.id,
    onclick: () => openImage(image, draft),
  });
  const [label, remark] = [h("strong.label"), h("span.hint")];
  const element = h(
    "li",
    null,
    open,
    image.rank && h("span.rank", null, image.rank),
    markButtons(image, draft),
    label,
    remark,
  );
  let pictured;
  draft.watch(({ exclude, include, swap, hide_heatmaps }) => {
    const shown = entryOf(swap, image.id) ?? image;
    const decided = draft.labelOf(shown) ?? shown.label;
    if (shown.id !== pictured)
      fill(open, framed(imageUrl(shown.image_url), "", imageUrl(shown.heatmap_url), "lazy"));
    pictured = shown.id;
    fill(label, named(decided));
    if (shown !== image) fill(remark, "swapped in");
    else if (decided !== image.label) fill(remark, "was ", named(image.label));
    else fill(remark, image.look_alike && ["not ", named(image.confused_with)]);
    element.classList.toggle("struck", exclude.includes(image.id));
    element.classList.toggle("required", include.includes(image.id));
    element.classList.toggle("changed", shown !== image || decided !== image.label);
    element.classList.toggle("heatmap-hidden", hide_heatmaps.includes(image.id));
  });
  return element;
}

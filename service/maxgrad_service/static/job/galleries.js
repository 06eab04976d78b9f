// The lesson and the quiz, as pictures that can be opened, struck or required.

import { counted, fill, h, named } from "../../player/dom.js";
import { SPOTLIGHT_NOTE } from "../../player/picture.js";
import { heading } from "../parts/controls.js";
import { entryOf } from "../parts/guide-form.js";
import { captionOf } from "../parts/wording.js";
import { thumbnail } from "../parts/zoomable.js";
import { openImage } from "./image-dialog.js";
import { markButtons } from "./marks.js";

export function teachingSetSection(items, draft) {
  const gallery = h(
    "ol.gallery",
    { "aria-label": "Teaching set" },
    items.map((item) => imageCard(item, draft)),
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
      "In order. Open an image to swap it, correct it or mark what to see.",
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
      quiz.map((image) => imageCard(image, draft)),
    ),
  );
}

/** An image, or a slot of the lesson. Its buttons act on the image that it shows now. */
export function imageCard(slot, draft) {
  const [label, remark, element] = [h("strong.label"), h("span.hint"), h("li")];
  let [pictured, drawn] = [null, null];

  function draw(shown) {
    drawn?.abort();
    drawn = new AbortController();
    const open = h(
      "button.plain.open",
      {
        type: "button",
        "aria-label": `Open ${shown.id}`,
        title: shown.id,
        onclick: () => openImage(shown, draft, slot),
      },
      thumbnail(shown),
    );
    const hadFocus = element.contains(document.activeElement);
    const rank = slot.rank && h("span.rank", null, slot.rank);
    fill(element, open, rank, markButtons(shown, draft, drawn.signal), label, remark);
    if (hadFocus) open.focus();
  }

  draft.watch(({ exclude, include, swap, hide_heatmaps }) => {
    const shown = entryOf(swap, slot.id) ?? slot;
    const decided = draft.labelOf(shown) ?? shown.label;
    if (shown.image_url !== pictured) draw(shown);
    pictured = shown.image_url;
    fill(label, named(captionOf({ label: decided })));
    if (shown !== slot) fill(remark, "swapped in");
    else if (decided !== slot.label) fill(remark, "was ", named(captionOf(slot)));
    else fill(remark, slot.look_alike && ["not ", named(slot.confused_with)]);
    element.classList.toggle("struck", exclude.includes(shown.id));
    element.classList.toggle("required", include.includes(shown.id));
    element.classList.toggle("changed", shown !== slot || decided !== slot.label);
    element.classList.toggle("heatmap-hidden", hide_heatmaps.includes(shown.id));
  });
  return element;
}

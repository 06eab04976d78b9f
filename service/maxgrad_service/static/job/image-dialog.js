// One image, large: why it is here, and everything that can be changed about it.

import { h, named } from "../../player/dom.js";
import { SPOTLIGHT_NOTE } from "../../player/picture.js";
import { checkbox, classSelect, classTicks, field, icon, textarea } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { entryOf, NOTE_LENGTH } from "../parts/guide-form.js";
import { editImageNotes } from "../parts/image-notes.js";
import { captionOf } from "../parts/wording.js";
import { wholePhotoButton, zoomableImage } from "../parts/zoomable.js";
import { markButtons } from "./marks.js";
import { offerSwap } from "./swap.js";

/** `slot` is the image whose place in the lesson this one has. */
export function openImage(image, draft, slot = image) {
  const open = new AbortController();
  const other = image.look_alike && image.counter_example;
  const figure = (shown, ...buttons) =>
    h(
      "figure",
      null,
      zoomableImage(shown),
      h(
        "figcaption",
        null,
        h("strong", null, named(captionOf(shown))),
        h("span.hint", null, named(shown.id)),
      ),
      h(
        "div.marks",
        null,
        markButtons(shown, draft, open.signal),
        buttons,
        wholePhotoButton(shown),
      ),
    );
  function swap() {
    dialog.close();
    offerSwap(slot, draft);
  }
  function mark() {
    dialog.close();
    editImageNotes(image, draft.current().guide, async (edited) => draft.setGuide(edited));
  }
  const figures = h(
    "div.figures",
    null,
    figure(
      { ...image, marks: entryOf(draft.current().guide.marks, image.id) },
      slot.rank && h("button.mark", { onclick: swap }, icon("swap"), "Swap"),
    ),
    other && figure(other),
  );
  const dialog = openDialog(
    {
      title: [slot.rank && `${slot.rank}. `, named(captionOf(image))],
      wide: true,
      onClose: () => open.abort(),
    },
    reason(image),
    figures,
    image.heatmap_url && heatmapControls(image, draft, figures),
    h(
      "div.pair.wraps",
      null,
      LABEL_FIELDS[draft.job.result.task](image, draft),
      slot.rank && noteField(image, draft),
    ),
    h(
      "div.actions",
      null,
      h("button.button.primary", { onclick: () => dialog.close() }, "Done"),
      slot.rank && h("button.button", { onclick: mark }, "Mark what to see"),
    ),
  );
}

function reason({ confused_with, look_alike, resembles }) {
  const name = (text) => h("strong", null, named(text));
  if (resembles)
    return h("p.muted", null, "It looks more like ", name(resembles), ". Check its label.");
  if (look_alike)
    return h(
      "p.muted",
      null,
      "It is easy to mistake for ",
      name(confused_with),
      ", its look-alike here.",
    );
  return null;
}

function heatmapControls({ id }, draft, figures) {
  const hidden = h("input", {
    type: "checkbox",
    checked: draft.current().hide_heatmaps.includes(id),
    onchange: () => draft.hideHeatmap(id, hidden.checked),
  });
  const onclick = () => toggle.setAttribute("aria-pressed", figures.classList.toggle("heatmap-on"));
  const toggle = h("button.button.small", { "aria-pressed": "true", onclick }, "Heat map");
  figures.classList.add("heatmap-on");
  return h(
    "div.heading",
    null,
    toggle,
    h("p.hint", null, SPOTLIGHT_NOTE),
    checkbox(hidden, "Hide this map from learners"),
  );
}

const LABEL_FIELDS = {
  name: classField,
  all: ticksField,
  find: () => h("p.hint", null, "To correct its boxes, open it in the course, under Images."),
};

function ticksField(image, draft) {
  const now = `, ${draft.labelOf(image) ?? image.label}, `;
  const { element, read } = classTicks(
    "Its classes",
    draft.classes,
    draft.classes.filter((name) => now.includes(`, ${name}, `)),
  );
  const isOwn = () =>
    read().length === image.labels.length && read().every((name) => image.labels.includes(name));
  element.addEventListener("change", () =>
    draft.setLabel(image, isOwn() ? null : read().join(", ")),
  );
  return h("div.field", null, h("h3", null, "Its classes"), element);
}

function classField(image, draft) {
  const onchange = ({ target }) =>
    draft.setLabel(image, target.value === image.label && !image.resembles ? null : target.value);
  const names = new Set([...draft.classes, image.resembles ?? image.label]);
  return field(
    "Its class",
    classSelect([...names], draft.job.result.class_groups, draft.labelOf(image) ?? image.label, {
      onchange,
    }),
  );
}

function noteField({ id }, draft) {
  const notes = () => draft.current().guide.images;
  const oninput = ({ target }) => draft.editGuide(["images", id], target.value.trim());
  return field(
    "Note for learners",
    textarea(entryOf(notes(), id), { maxlength: NOTE_LENGTH, oninput }),
  );
}

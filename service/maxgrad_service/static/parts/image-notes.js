// What an expert tells learners about one image: a note, and boxes on what to see in it.

import { h } from "../../player/dom.js";
import { boxEditor } from "./box-editor.js";
import { field, textarea } from "./controls.js";
import { formDialog } from "./dialog.js";
import { editedGuide, entryOf, NOTE_LENGTH } from "./guide-form.js";

const MOST_MARKS = 20;

/**
 * @template Saved
 * @param {import("../api/shapes.js").Image} image
 * @param {import("../api/shapes.js").Guide} guide
 * @param {(edited: import("../api/shapes.js").Guide) => Promise<Saved>} save
 * @returns {Promise<Saved | null>}
 */
export function editImageNotes(image, guide, save) {
  const note = textarea(entryOf(guide.images, image.id), { maxlength: NOTE_LENGTH });
  const marks = boxEditor(image, entryOf(guide.marks, image.id) ?? [], {
    most: MOST_MARKS,
    control: (value) =>
      h("input", { value, maxlength: NOTE_LENGTH, dir: "auto", placeholder: "What to see there" }),
  });
  function submit() {
    const noted = editedGuide(guide, ["images", image.id], note.value.trim());
    return save(editedGuide(noted, ["marks", image.id], marks.read().length ? marks.read() : null));
  }
  return formDialog(
    { title: "Mark what to see", action: "Save", wide: true, submit },
    h("p.muted", null, "Learners see your boxes after they answer, in place of the heat map."),
    marks.element,
    field("Note for learners", note),
  );
}

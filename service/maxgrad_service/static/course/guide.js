// The tab where a course's guide is rewritten. Learners see the change at once.

import { fill, h, named } from "../../player/dom.js";
import { attempt, disclosure, form } from "../parts/controls.js";
import { editedGuide, guideFields, noteRow } from "../parts/guide-form.js";
import { askBeforeLeaving } from "../parts/leaving.js";
import { success } from "../parts/notices.js";
import { changedPaths, saveGuide } from "./guide-saving.js";

export function guideTab({ course, signal, onChange }) {
  const [fields, outlet] = [h("fieldset.stack"), h("div.outlet")];
  let saved, guide;
  function edit(path, text) {
    guide = editedGuide(guide, path, text);
    fill(outlet);
  }
  function draw(shown) {
    saved = guide = shown.guide;
    const examples = shown.bank.map(({ label, example_url }) => ({
      label,
      image_url: example_url,
    }));
    const imageNote = ([id, note]) =>
      noteRow({}, named(id), note, (text) => edit(["images", id], text));
    const notes = Object.entries(guide.images);
    fill(
      fields,
      guideFields(guide, examples, edit),
      notes.length > 0 && disclosure("Notes on single images", notes.map(imageNote)),
    );
  }
  async function save() {
    fields.disabled = true; // they may be drawn again, which would lose what is typed meanwhile
    const reply = await saveGuide(course.id, saved, guide).finally(() => (fields.disabled = false));
    if (reply.wasChanged) draw(reply.course);
    saved = guide;
    onChange(reply.course);
    const news =
      reply.wasChanged &&
      "Someone had changed the guide meanwhile, and their changes are here too. ";
    fill(outlet, success("Saved. ", news, "Learners see it from now on."));
  }
  askBeforeLeaving(
    () =>
      changedPaths(saved, guide).length > 0 &&
      "Your changes to the guide are not saved. Leave, and lose them?",
    signal,
  );
  draw(course);
  return form(
    "form.box.stack.column",
    { "aria-label": "Guide" },
    fields,
    outlet,
    h(
      "div.actions",
      null,
      h("button.button.primary", { onclick: attempt(outlet, save) }, "Save the guide"),
      h("p.hint", null, "To mark what to see in an image, open it under Images."),
    ),
  );
}

// The tab where a course's guide is rewritten. Learners see the change at once.

import { fill, h, named } from "../../player/dom.js";
import { changeCourse } from "../api/courses.js";
import { attempt, disclosure, form } from "../parts/controls.js";
import { editedGuide, guideFields, noteRow } from "../parts/guide-form.js";
import { askBeforeLeaving } from "../parts/leaving.js";
import { success } from "../parts/notices.js";

export function guideTab(course, signal, onChange) {
  const outlet = h("div.outlet");
  let [saved, guide] = [course.guide, course.guide];
  function edit(path, text) {
    guide = editedGuide(guide, path, text);
    fill(outlet);
  }
  async function save() {
    const sent = guide;
    onChange(await changeCourse(course.id, { guide: sent }));
    saved = sent;
    fill(outlet, success("Saved. Learners see it from now on."));
  }
  askBeforeLeaving(
    () =>
      JSON.stringify(guide) !== JSON.stringify(saved) &&
      "Your changes to the guide are not saved. Leave, and lose them?",
    signal,
  );

  const examples = course.bank.map(({ label, example_url }) => ({ label, image_url: example_url }));
  const imageNote = ([id, note]) =>
    noteRow({}, named(id), note, (text) => edit(["images", id], text));
  const notes = Object.entries(guide.images);
  return form(
    "form.box.stack.column",
    { "aria-label": "Guide" },
    guideFields(guide, examples, edit),
    notes.length > 0 && disclosure("Notes on single images", notes.map(imageNote)),
    outlet,
    h(
      "div.actions",
      null,
      h("button.button.primary", { onclick: attempt(outlet, save) }, "Save the guide"),
    ),
  );
}

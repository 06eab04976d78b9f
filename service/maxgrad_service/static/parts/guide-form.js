// The fields of a guide: what learners read first, and see again in feedback.

import { counted, h, named } from "../../player/dom.js";
import { framed } from "../../player/picture.js";
import { imageUrl } from "../api/http.js";
import { disclosure, field, textarea } from "./controls.js";

export const NOTE_LENGTH = 2000;
const CLASSES_SHOWN = 12;

/** A class may be called "constructor", which every object seems to have. */
export const entryOf = (map, key) => (map && Object.hasOwn(map, key) ? map[key] : undefined);

/** A copy of `map` with that entry, or without it if `value` is empty. */
export function withEntry(map, key, value) {
  const copy = { ...map, [key]: value };
  if (!value) delete copy[key];
  return copy;
}

export const wholeGuide = (guide) => ({
  title: null,
  introduction: null,
  classes: {},
  images: {},
  marks: {},
  ...guide,
});

/** A copy of `guide` with one text changed. `path` is like ["title"] or ["classes", "rust"]. */
export function editedGuide(guide, path, value) {
  const [part, key] = path;
  const changed = key === undefined ? value || null : withEntry(guide[part], key, value);
  return { ...guide, [part]: changed };
}

/** `examples` are `{label, image_url}`, one for each class. `onEdit` gets a path and its text. */
export function guideFields(guide, examples, onEdit) {
  const title = h("input", {
    value: guide.title,
    maxlength: 200,
    dir: "auto",
    oninput: () => onEdit(["title"], title.value.trim()),
  });
  const introduction = textarea(guide.introduction, {
    rows: 3,
    maxlength: 10_000,
    oninput: () => onEdit(["introduction"], introduction.value.trim()),
  });
  const classNote = (example) =>
    noteRow(example, named(example.label), entryOf(guide.classes, example.label), (note) =>
      onEdit(["classes", example.label], note),
    );
  const rest = examples.slice(CLASSES_SHOWN);
  return [
    field("Title", title),
    field("Introduction", introduction, "Why this matters, and what to look at first."),
    examples.length > 0 && [
      h(
        "div",
        null,
        h("h3", null, "How to recognise each class"),
        h("p.hint", null, "Learners see a class's note again after each answer."),
      ),
      examples.slice(0, CLASSES_SHOWN).map(classNote),
      rest.length > 0 &&
        disclosure(counted(rest.length, "more class", "more classes"), rest.map(classNote)),
    ],
  ];
}

export function noteRow({ image_url }, label, note, onChange) {
  const text = textarea(note, {
    maxlength: NOTE_LENGTH,
    oninput: () => onChange(text.value.trim()),
  });
  return h(
    "div.note-row",
    null,
    image_url && framed(imageUrl(image_url), "", { loading: "lazy" }),
    field(label, text),
  );
}

// The settings of a job that the form offers. Each is one field of the request.

import { h } from "../../player/dom.js";
import { field, numberIn, select, textarea, TOKEN_HINT, tokenInput } from "../parts/controls.js";
import { Problem } from "../api/problem.js";
import { FIELD_NAMES, TASKS } from "../parts/plain-words.js";

export const SAMPLE = 300; // images a class

const TEACHERS = [
  ["maxgrad-aligned", "Aligned MaxGrad (default)"],
  ["maxgrad", "MaxGrad as published (slow)"],
  ["coverage", "Coverage"],
  ["random", "Random"],
];

// A kind of control is a function from its first value to `{control, read}`.
const text = (placeholder) => (value) => {
  const control = h("input", { value, placeholder, autocapitalize: "none", spellcheck: "false" });
  return { control, read: () => control.value.trim() || null };
};
const number = (attributes) => (value) => {
  const control = h("input", { type: "number", value, ...attributes });
  return { control, read: () => numberIn(control) };
};
const oneOf = (options) => (value) => {
  const control = select(options, value);
  return { control, read: () => control.value || null };
};
const linesOf = (control) =>
  control.value
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
const lines = (value) => {
  const control = textarea(value?.join("\n"), { placeholder: "One a line" });
  return { control, read: () => (linesOf(control).length ? linesOf(control) : null) };
};
const pairs = (placeholder) => (value) => {
  const control = textarea(
    Object.entries(value ?? {})
      .map((pair) => pair.join(" = "))
      .join("\n"),
    { placeholder },
  );
  function pair(line) {
    const [, left, right] = line.match(/^(.+?) = (.+)$/) ?? line.match(/^([^=]+)=([^=]+)$/) ?? [];
    if (!left) throw new Problem({ detail: `“${line}” needs the form “${placeholder}”.` });
    return [left.trim(), right.trim()];
  }
  return {
    control,
    read: () => (linesOf(control).length ? Object.fromEntries(linesOf(control).map(pair)) : null),
  };
};

const groups = (value) => {
  const joined = Object.entries(value ?? {}).map(([name, classes]) => [
    name,
    classes.join(classes.join().split(",").length > classes.length ? "; " : ", "),
  ]);
  const { control, read } = pairs("group = class, class")(Object.fromEntries(joined));
  // Semicolons allow for a class with a comma in its name.
  const split = ([name, list]) => [
    name,
    list
      .split(list.includes(";") ? ";" : ",")
      .map((one) => one.trim())
      .filter(Boolean),
  ];
  return { control, read: () => read() && Object.fromEntries(Object.entries(read()).map(split)) };
};
const bands = (value) => {
  const { control } = text("Automatic")(value?.join(", "));
  Object.assign(control, {
    pattern: " *\\d+([ ,;]+\\d+){0,2} *",
    title: "One to three numbers, such as 4, 3, 2.",
  });
  return { control, read: () => control.value.match(/\d+/g)?.map(Number) ?? null };
};
// A dataset with several kinds of values has a pair for each, which stay until one pair is typed.
const scale = (value) => {
  const pairs = Object.values(value ?? {});
  const { control } = text("Automatic")(pairs.length === 1 ? pairs[0].join(" to ") : null);
  const NUMBER = "-?\\d*\\.?\\d+(?:e[+\\-]?\\d+)?";
  Object.assign(control, {
    pattern: ` *(${NUMBER})(?: +to +|, +| *[–;] *| +- +|-| +)(${NUMBER}) *`,
    title: "Two numbers, such as 100 to 4000.",
  });
  const read = () => control.value.match(`^${control.pattern}$`)?.slice(1).map(Number);
  return { control, read: () => (read() ? { all: read() } : null) };
};
const token = () => {
  const control = tokenInput();
  return { control, read: () => (!control.disabled && control.value.trim()) || null };
};

const OPTIONS = {
  task: [oneOf(Object.entries(TASKS))],
  "dataset.token": [token, TOKEN_HINT],
  "dataset.class_groups": [groups, "With many classes, learners meet one group at a time."],
  "dataset.label_separator": [text("Automatic"), "In a cell with several labels, such as |."],
  "dataset.scale": [scale, "For pictures of over 8 bits, such as 100 to 4000."],
  "dataset.bands": [bands, "Of a TIFF: one as grey, or red, green and blue."],
  "teacher.budget": [number({ min: 1, placeholder: "Automatic" })],
  "teacher.method": [oneOf(TEACHERS)],
  quiz_size: [number({ min: 0, max: 1000, placeholder: 20 })],
  holdout: [number({ min: 0, max: 0.95, step: "any", placeholder: 0.2 })],
  display_size: [
    number({ min: 256, max: 2560, placeholder: 1024 }),
    "The longer side, in the downloads. Raise it if learners must zoom in on small details.",
  ],
  "dataset.sample": [
    number({ min: 2, placeholder: "All" }),
    "A larger class is sampled, which is much faster. Leave it empty to use every image.",
  ],
  "dataset.label_column": [text("Automatic")],
  "dataset.image_column": [text("Automatic")],
  "dataset.group_column": [
    text("None"),
    "Such as a patient: a group is never in both lesson and quiz.",
  ],
  "dataset.encoding": [text("Automatic"), "Of the label file, such as cp1251."],
  "dataset.format": [text("Automatic"), "Such as folders, coco or yolo."],
  "dataset.classes": [lines],
  "dataset.class_names": [pairs("old name = new name")],
  "dataset.label_files": [lines],
  "dataset.image_folder": [text("Automatic")],
  "dataset.headers": [pairs("Authorization = Bearer …"), "For a URL that needs a token."],
  "dataset.exclude": [lines],
  "teacher.include": [lines],
  "dataset.confirm": [lines],
  "dataset.relabel": [pairs("image = class")],
};

export const valueAt = (request, path) =>
  path.split(".").reduce((part, name) => part?.[name], request);

export function setAt(request, path, value) {
  const [outer, inner] = path.split(".");
  request[outer] = inner ? { ...request[outer], [inner]: value } : value;
}

/** Controls that start from `request`. Only those that were asked for with `field` are read. */
export function requestOptions(request) {
  const made = new Map();
  return {
    field(path) {
      const [kind, hint] = OPTIONS[path];
      const { control, read } = kind(valueAt(request, path));
      made.set(path, { read, first: JSON.stringify(read()) });
      return field(FIELD_NAMES[path], control, hint);
    },
    /** Each as `{path, value, changed}`. An empty control has the value null. */
    values: () =>
      [...made].map(([path, { read, first }]) => ({
        path,
        value: read(),
        changed: JSON.stringify(read()) !== first,
      })),
  };
}

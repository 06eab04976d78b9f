// Small parts that several views share.

import { fill, h, named, svg } from "../../player/dom.js";
import { alarm } from "./notices.js";
import { FIELD_NAMES } from "./plain-words.js";

const ICONS = {
  upload: "M12 16V4m-5 5 5-5 5 5M4 16v4h16v-4",
  download: "M12 4v12m-5-5 5 5 5-5M5 20h14",
  strike: "M6 6l12 12M18 6 6 18",
  swap: "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4",
  require: "M8 3h8M9.5 3v7L6 15h12l-3.5-5V3M12 15v6",
};

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

let fields = 0;

export function field(label, control, hint) {
  control.id = `field-${++fields}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(
    "div.field",
    null,
    h("label", { for: control.id }, label),
    control,
    hint && h("p.hint", { id: `${control.id}-hint` }, hint),
  );
}

/** Fills `outlet`, which may lie off the screen or under the bar of changes. */
export const reveal = (outlet, ...content) =>
  fill(outlet, content).scrollIntoView({ block: "nearest" });

/** A click handler that rests its button while `action` runs, and shows a failure in `outlet`. */
export function attempt(outlet, action) {
  return async ({ currentTarget: button }) => {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true"; // `disabled` would take the keyboard's focus away
    fill(outlet);
    try {
      await action();
    } catch (problem) {
      if (problem.name !== "AbortError") reveal(outlet, alarm(problem));
    } finally {
      button.ariaDisabled = null;
    }
  };
}

/** `options` are `[value, words]` pairs. */
export const select = (options, chosen, attributes) =>
  h(
    "select",
    attributes,
    options.map(([value, words]) => h("option", { value, selected: value === chosen }, words)),
  );

/** Its options stand under their groups' names, where there are groups. */
export function classSelect(classes, groups, chosen, attributes) {
  const option = (name) => h("option", { value: name, selected: name === chosen }, name);
  const rest = new Set(classes);
  const grouped = Object.entries(groups ?? {}).map(([label, names]) => {
    const own = names.filter((name) => rest.delete(name));
    return own.length > 0 && h("optgroup", { label }, own.map(option));
  });
  return h("select", attributes, grouped, [...rest].map(option));
}

export function classTicks(label, classes, chosen) {
  const boxes = classes.map((name) =>
    h("input", { type: "checkbox", checked: chosen.includes(name) }),
  );
  return {
    element: h(
      "div.ticks",
      { role: "group", "aria-label": label },
      classes.map((name, index) => checkbox(boxes[index], named(name))),
    ),
    read: () => classes.filter((_, index) => boxes[index].checked),
  };
}

export const tokenInput = () =>
  h("input", { type: "password", autocomplete: "new-password", maxlength: 4096 });
export const TOKEN_HINT =
  "Label Studio shows it under Account & Settings. It is never shown here again.";

export const textarea = (text, attributes) =>
  h("textarea", { rows: 2, dir: "auto", ...attributes }, text);

export const checkbox = (input, ...words) => h("label.check", null, input, h("span", null, words));

export const disclosure = (summary, ...content) =>
  h("details", null, h("summary", null, summary), h("div.stack", null, content));

/** A section's title, with a line that explains it and any buttons. */
export const heading = (title, hint, ...buttons) =>
  h("div.heading", null, h("h2", null, title), h("p.hint", null, hint), buttons);

/** A form whose first button acts when Enter is pressed, and which never loads another page. */
export function form(selector, attributes, ...content) {
  const element = h(
    selector,
    { ...attributes, onsubmit: (event) => event.preventDefault() },
    content,
  );
  // The browser can point at a faulty value only where it is in view.
  element.addEventListener(
    "invalid",
    ({ target }) => target.closest("details")?.setAttribute("open", ""),
    true,
  );
  return element;
}

export const numberInput = (value, attributes) =>
  h("input", { type: "number", value, ...attributes });
export const addressInput = (value) =>
  h("input", { type: "url", value, placeholder: "https://…", maxlength: 2048 });
export const namedField = (path, control, hint) => field(FIELD_NAMES[path], control, hint);
export const formSection = (title, ...content) =>
  h("section.box.stack", null, h("h2", null, title), content);

/** `facts` are `[name, value]` pairs. One without a value is left out. */
export const factList = (facts) =>
  h(
    "dl.facts-list",
    null,
    facts
      .filter(([, value]) => value != null && value !== false)
      .map(([name, value]) => [h("dt", null, name), h("dd", null, value)]),
  );

/** Those of `parts` that are given, with a separator between them. */
export const joined = (parts, separator = " · ") =>
  parts.filter(Boolean).map((part, index) => [index > 0 && separator, part]);

/** `tabs` are `[name, words]` pairs. The first lies at `base` itself. */
export const tabBar = (base, tabs, current) =>
  h(
    "nav.tabs",
    { "aria-label": "Course" },
    tabs.map(([name, words], index) =>
      h(
        "a",
        { href: index ? `${base}/${name}` : base, "aria-current": name === current && "page" },
        words,
      ),
    ),
  );

export const numberIn = (input) => (input.value === "" ? null : input.valueAsNumber);

/** A table that scrolls sideways in a narrow window, by keyboard too. */
export const scrolling = (label, table) =>
  h("div.scrolling", { role: "region", "aria-label": label, tabindex: 0 }, table);

export const headerRow = (...titles) =>
  h(
    "thead",
    null,
    h(
      "tr",
      null,
      titles.filter(Boolean).map((title) => h("th", { scope: "col" }, title)),
    ),
  );

export const backLink = (href, words) =>
  h("a.back", { href }, h("span", { "aria-hidden": "true" }, "← "), words);

// The parts that several screens share.

import { h, named } from "./dom.js";
import { listed } from "./words.js";

/** A screen's heading. It takes the focus, so that a screen reader says where the learner is. */
export const heading = (...text) =>
  h("h1", { tabindex: -1, "data-focus": true, "aria-describedby": "position" }, text);

export const card = (...content) => h("div.card", null, content);

export const actions = (...buttons) => h("div.actions", null, buttons);

/** A button that moves the learner on. The player holds it back while a screen is new. */
export const moveOn = (selector, attributes, ...content) =>
  h(`button.${selector}`, { ...attributes, "data-moves-on": true }, content);

/** The author's text, in its own direction and with its line breaks. */
export const prose = (text) => (text ? h("p.prose", { dir: "auto" }, text) : null);

export const keyHint = (key) => h("kbd", { "aria-hidden": "true" }, key);

export const strong = (name) => h("strong", null, named(name));

export const strongList = (names) => listed(names.map(strong));

export const tags = (names) => h("ul.tags", null, names.map((name) => h("li", null, named(name))));

/** A picture over what it is there for, and its class. */
export const captioned = (picture, role, name) =>
  h("figure", null, picture, h("figcaption", null, h("span.muted", null, role), name && named(name)));

export function nameField(label, required) {
  const attributes = { name: "name", maxlength: 200, autocomplete: "off", dir: "auto", required };
  // Spaces alone are no name.
  return h("label.named", null, label, h("input", { ...attributes, pattern: ".*\\S.*" }));
}

/** A form around `fields`. `submit` gets what was typed as a name, or null. */
export function nameForm(submit, ...fields) {
  function onsubmit(event) {
    event.preventDefault();
    submit(new FormData(event.target).get("name")?.replace(/\s+/g, " ").trim() || null);
  }
  return h("form", { onsubmit }, fields);
}

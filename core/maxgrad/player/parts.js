// The parts that several screens share.

import { h } from "./dom.js";

/** A screen's heading. It takes the focus, so that a screen reader says where the learner is. */
export const heading = (...text) => h("h1", { tabindex: -1, "data-focus": true }, text);

export const card = (...content) => h("div.card", null, content);

export const actions = (...buttons) => h("div.actions", null, buttons);

/** A button that moves the learner on. The player holds it back while a screen is new. */
export const moveOn = (selector, attributes, ...content) =>
  h(`button.${selector}`, { ...attributes, "data-moves-on": true }, content);

/** The author's text, in its own direction and with its line breaks. */
export const prose = (text) => (text ? h("p.prose", { dir: "auto" }, text) : null);

export const keyHint = (key) => h("kbd", { "aria-hidden": "true" }, key);

export const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

export const percent = (share) => `${Math.round(100 * share)}%`;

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

// A button for each class: with number keys if they are few, and else with search and by group.

import { fill, h, named } from "./dom.js";
import { keyHint, moveOn } from "./parts.js";
import { classSearch } from "./search.js";
import { t } from "./words.js";

/**
 * The key for each class, or null where there are too many: "12" must not answer class 1.
 * @param {string[]} classes
 */
export function answerKeys(classes) {
  if (classes.every((name) => /^\d$/.test(name))) return classes;
  return classes.length <= 9 ? classes.map((_, index) => `${index + 1}`) : null;
}

/**
 * @param {Pick<import("./shapes.js").Session, "classes" | "groups" | "step">} session
 * @param {(name: string, button: HTMLElement) => void} choose
 * @param {object} [attributes] of each button
 */
export function classChoices({ classes, groups, step }, choose, attributes) {
  const keys = answerKeys(classes);
  /** @type {Map<string, HTMLElement>} */
  const buttons = new Map(classes.map((name, index) => [name, classButton(name, keys?.[index])]));
  const list = h("div.choices", { role: "group", "aria-label": t("question.classes") });
  if (keys) return fill(list, [...buttons.values()]);

  const isGrouped = Object.keys(groups).length > 1;
  let group = step.group && Object.hasOwn(groups, step.group) ? step.group : null;
  const search = classSearch(classes, show, (/** @type {string} */ name) => buttons.get(name)?.click());
  list.classList.add("many");
  // Enter in the search clicks a button that is in the list, so this hears of both ways to choose.
  list.addEventListener("click", (/** @type {Event} */ { target }) => {
    const isClass = [...buttons.values()].some((button) => button.contains(/** @type {Node} */ (target)));
    if (isClass && search.element.querySelector("input").value) search.clear();
  });
  show(null);
  return [search.element, list];

  /** @param {string} name @param {string | undefined} key */
  function classButton(name, key) {
    const onclick = () => choose(name, button);
    const shortcut = { "data-key": key, "aria-keyshortcuts": key };
    const hint = key && key !== name && keyHint(key);
    const button = moveOn("choice", { ...attributes, ...shortcut, onclick }, hint, named(name));
    return button;
  }

  /** @param {string[] | null} found */
  function show(found) {
    const ofClasses = (/** @type {string[]} */ names) => names.map((name) => buttons.get(name));
    if (found || !isGrouped) fill(list, ofClasses(found ?? classes));
    else if (group === null) fill(list, Object.keys(groups).map(groupButton));
    else fill(list, groupHeading(group), ofClasses(groups[group]));
  }

  /** @param {string | null} name */
  function open(name) {
    group = name;
    show(null);
    list.querySelector("button").focus();
  }

  /** @param {string} name */
  function groupButton(name) {
    const members = h("span.muted", { "aria-hidden": "true", dir: "auto" }, groups[name].join(", "));
    return h("button.group", { onclick: () => open(name) }, named(name), members);
  }

  /** @param {string} name */
  function groupHeading(name) {
    const back = h("button.button", { onclick: () => open(null) }, t("groups.all"));
    return h("div.open-group", null, h("strong", null, named(name)), back);
  }
}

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

/** @param {string[]} classes @param {Record<string, string[]>} groups */
export function ungrouped(classes, groups) {
  const grouped = new Set(Object.values(groups).flat());
  return classes.filter((name) => !grouped.has(name));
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
  const isGrouped = Object.keys(groups).length > 1;
  let group = step.group && Object.hasOwn(groups, step.group) ? step.group : null;
  const search = classSearch(classes, show, (/** @type {string} */ name) => buttons.get(name)?.click());
  if (keys) return fill(list, [...buttons.values()]);
  list.classList.add("many");
  show(null);
  return [search.element, list];

  /** @param {string} name @param {string | undefined} key */
  function classButton(name, key) {
    function onclick() {
      choose(name, button);
      search.clear();
    }
    const shortcut = { "data-key": key, "aria-keyshortcuts": key };
    const hint = key && key !== name && keyHint(key);
    const button = moveOn("choice", { ...attributes, ...shortcut, onclick }, hint, named(name));
    return button;
  }

  /** @param {string[] | null} found */
  function show(found) {
    // A button that was out of the list has not heard that the player takes input again.
    for (const button of buttons.values()) button.removeAttribute("aria-disabled");
    const ofClasses = (/** @type {string[]} */ names) => names.map((name) => buttons.get(name));
    if (found || !isGrouped) fill(list, ofClasses(found ?? classes));
    else if (group === null)
      fill(list, Object.keys(groups).map(groupButton), ofClasses(ungrouped(classes, groups)));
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

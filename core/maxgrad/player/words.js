// The learner's words, numbers and dates, in the language of the page. English until one is chosen.

import { CATALOGUES } from "./catalogues.js";

/** @typedef {import("./catalogues.js").Key} Key */

let language = "en";

/**
 * Speak the first of `wanted`, and then of the browser's languages, that has a catalogue.
 * @param {(string | null | undefined)[]} wanted
 */
export function chooseLanguage(...wanted) {
  const tags = [...wanted, ...navigator.languages].map((tag) => tag?.toLowerCase() ?? "");
  const known = tags.flatMap((tag) => [tag, tag.split("-")[0]]);
  language = known.find((tag) => Object.hasOwn(CATALOGUES, tag)) ?? "en";
  Object.assign(document.documentElement, { lang: language, dir: t("language.direction") });
}

/** @param {string} key @returns {key is Key} */
export const hasWords = (key) => Object.hasOwn(CATALOGUES.en, key);

/**
 * A message in pieces, so that a value may be an element. `count` chooses the plural form.
 * @template Value
 * @param {Key} key
 * @param {Record<string, Value | number>} values
 * @returns {(Value | string)[]}
 */
export function phrase(key, values = {}) {
  const message = CATALOGUES[language][key] ?? CATALOGUES.en[key];
  const form = () => new Intl.PluralRules(language).select(Number(values.count));
  const text = typeof message === "string" ? message : (message[form()] ?? message.other);
  return text.split(/\{(\w+)\}/).map((piece, index) => {
    const value = index % 2 ? values[piece] : piece;
    return typeof value === "number" ? numeral(value) : value;
  });
}

/** A message as text. @param {Key} key @param {Record<string, string | number>} [values] */
export const t = (key, values) => phrase(key, values).join("");

/** One paragraph of those that are given. @param {(string | false | null | undefined)[]} texts */
export const sentences = (...texts) => texts.filter(Boolean).join(t("sentenceGap"));

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export const numeral = (value, options) => value.toLocaleString(language, options);

/** "a, b and c", in pieces. @template Item @param {Item[]} items @returns {(Item | string)[]} */
export function listed(items) {
  const parts = new Intl.ListFormat(language).formatToParts(items.map((_, index) => `${index}`));
  return parts.map(({ type, value }) => (type === "element" ? items[Number(value)] : value));
}

/** @param {string | number} time */
export const day = (time) => new Date(time).toLocaleDateString(language, { dateStyle: "long" });

/** @param {string | number} time */
export const moment = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

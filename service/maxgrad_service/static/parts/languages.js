// The languages in which a learner can be spoken to.

import { CATALOGUES } from "../../player/catalogues.js";
import { select } from "./controls.js";

/** @param {string} tag */
export function languageName(tag) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(tag) ?? tag;
  } catch {
    return tag; // the API takes any tag
  }
}

/** Its value is empty where the learner's browser is to choose. @param {object} [attributes] */
export function languageSelect(attributes) {
  const known = Object.keys(CATALOGUES).map((tag) => [tag, languageName(tag)]);
  return select([["", "As their browser is set"], ...known], "", attributes);
}

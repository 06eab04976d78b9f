// How a share is written, on every screen of the learner's and of the owner's.

import { numeral } from "./words.js";

const FLOAT_ERROR = 1e-9; // 100 * 0.29 is a little under 29

/** Rounded down, so that no score seems to reach a mark that it missed. @param {number} share */
export const wholePercent = (share) => Math.floor(100 * share + FLOAT_ERROR);

/** A score: "66%" for two of three. @param {number} share */
export const percent = (share) => numeral(wholePercent(share) / 100, { style: "percent" });

/** A pass mark, as its owner set it: "66.7%". @param {number} mark */
export const exactPercent = (mark) => numeral(mark, { style: "percent", maximumFractionDigits: 4 });

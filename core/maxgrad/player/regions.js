// Boxes and points over a picture: an expert's marks, a photo's objects, and a learner's taps.

import { h } from "./dom.js";

/**
 * A box is [x, y, width, height], in fractions of the picture. A point is a box of no size.
 * @typedef {object} Region
 * @property {number[]} box
 * @property {string} [text] a short caption
 * @property {string} [kind] "right", "missed", "wrong" or "chosen", for its look
 */

/** A layer for a picture's plate. Screens say the same in words. @param {Region[]} regions */
export const regionLayer = (regions) =>
  h("span.regions", { "aria-hidden": "true" }, regions.map(drawnRegion));

/** The regions that show where a class is in an example of it. @param {number[][]} [boxes] */
export const outlined = (boxes = []) => boxes.map((box) => ({ box }));

/** @param {Region} region */
function drawnRegion({ box: [x, y, width = 0, height = 0], text, kind }) {
  const place = { "--x": x, "--y": y, "--width": width, "--height": height };
  // A caption lies outside its box, on the side where the picture has room for it.
  const sides = [y < 0.12 && (y + height < 0.88 ? "below" : "inside"), x > 0.6 && "leftwards"];
  const classes = [width || height ? "region" : "point", kind, ...sides].filter(Boolean);
  return h(`span.${classes.join(".")}`, place, text && h("bdi", null, text));
}

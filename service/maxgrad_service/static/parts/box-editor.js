// Boxes on a picture, drawn by dragging or placed with the keys, each with a row of its own.

import { fill, h } from "../../player/dom.js";
import { framed } from "../../player/picture.js";
import { regionLayer } from "../../player/regions.js";
import { imageUrl } from "../api/http.js";
import { icon } from "./controls.js";

const LEAST_PIXELS = 6; // a shorter drag is a click
const STEP = 0.02;
const MIDDLE = [0.4, 0.4, 0.2, 0.2];
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {import("../api/shapes.js").Mark} Mark */

/**
 * Its element sends a `change` event whenever `read` would give something new.
 * @param {import("../api/shapes.js").Image} image
 * @param {Mark[]} first
 * @param {{most: number, control: (text?: string, last?: string) => HTMLInputElement | HTMLSelectElement}} kind
 *   `control` makes what holds a box's text. A new box has none, and gets that of the last.
 */
export function boxEditor(image, first, { most, control }) {
  const frame = framed(imageUrl(image.image_url), image.id);
  const plate = frame.querySelector(".plate");
  const [layer, list] = [h("span"), h("ol.boxes", { "aria-label": "Boxes" })];
  const add = h(
    "button.link",
    { type: "button", onclick: () => append(MIDDLE).handle.focus() },
    "Add a box",
  );
  const hint = h(
    "p.hint",
    null,
    "Drag on the picture to draw a box. On its number, the arrow keys move it, and resize it with Shift.",
  );
  const element = h("div.stack.box-editor", null, frame, hint, list, add);
  /** @type {{box: number[], text: HTMLInputElement | HTMLSelectElement, handle: HTMLElement}[]} */
  let entries = [];

  /** @param {number[]} [drawing] */
  function draw(drawing) {
    const regions = entries.map(({ box }, index) => ({ box, text: `${index + 1}` }));
    fill(layer, regionLayer([...regions, ...(drawing ? [{ box: drawing, kind: "chosen" }] : [])]));
    entries.forEach(({ text, handle }, index) => {
      fill(handle, index + 1).setAttribute("aria-label", `Move box ${index + 1}`);
      text.setAttribute("aria-label", `Box ${index + 1}`);
    });
    add.hidden = entries.length >= most;
  }
  function changed() {
    draw();
    element.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @param {number[]} box @param {string} [words] */
  function append(box, words) {
    const entry = {
      box,
      text: control(words, entries.at(-1)?.text.value),
      handle: h("button.mark", { type: "button", onkeydown }),
    };
    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      if (!Object.hasOwn(ARROWS, event.key)) return;
      event.preventDefault();
      entry.box = nudged(entry.box, ARROWS[event.key], event.shiftKey);
      changed();
    }
    function remove() {
      entries = entries.filter((other) => other !== entry);
      row.remove();
      changed();
      add.focus();
    }
    const cross = h(
      "button.plain",
      { type: "button", "aria-label": "Remove this box", onclick: remove },
      icon("strike"),
    );
    const row = list.appendChild(h("li", null, entry.handle, entry.text, cross));
    entries.push(entry);
    changed();
    return entry;
  }

  followDrags(
    plate,
    draw,
    (box) => entries.length < most && append(box).text.focus({ preventScroll: true }),
  );
  plate.append(layer);
  first.forEach(({ box, text }) => append(box, text));
  return {
    element,
    read: () => entries.map(({ box, text }) => ({ box, text: text.value.trim() })),
  };
}

/**
 * @param {HTMLElement} plate
 * @param {(box?: number[]) => void} onMove Without a box, the drag is over.
 * @param {(box: number[]) => void} onDrawn
 */
function followDrags(plate, onMove, onDrawn) {
  /** @type {number[] | null} */
  let start = null;
  /** @param {PointerEvent} event */
  function pointOf({ clientX, clientY }) {
    const { left, top, width, height } = plate.getBoundingClientRect();
    return [within((clientX - left) / width, 0, 1), within((clientY - top) / height, 0, 1)];
  }
  /** @param {number[]} from @param {number[]} to */
  const between = ([x0, y0], [x1, y1]) =>
    [Math.min(x0, x1), Math.min(y0, y1), Math.abs(x1 - x0), Math.abs(y1 - y0)].map(rounded);

  plate.onpointerdown = (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    plate.setPointerCapture(event.pointerId);
    start = pointOf(event);
  };
  plate.onpointermove = (event) => start && onMove(between(start, pointOf(event)));
  plate.onpointerup = plate.onpointercancel = (event) => {
    const box = start && event.type === "pointerup" && between(start, pointOf(event));
    start = null;
    onMove();
    if (box && Math.min(box[2] * plate.clientWidth, box[3] * plate.clientHeight) >= LEAST_PIXELS)
      onDrawn(box);
  };
}

/** @param {number[]} box @param {number[]} direction @param {boolean} resizes */
function nudged([x, y, width, height], [right, down], resizes) {
  const box = resizes
    ? [x, y, within(width + STEP * right, STEP, 1 - x), within(height + STEP * down, STEP, 1 - y)]
    : [
        within(x + STEP * right, 0, 1 - width),
        within(y + STEP * down, 0, 1 - height),
        width,
        height,
      ];
  return box.map(rounded);
}

/** @param {number} value @param {number} low @param {number} high */
const within = (value, low, high) => Math.min(high, Math.max(low, value));

/** @param {number} fraction */
const rounded = (fraction) => Number(fraction.toFixed(4));

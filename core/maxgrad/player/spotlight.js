// A heat map as a spotlight that keeps the picture's true colours.

import { h } from "./dom.js";
import { t } from "./words.js";

const SPOTLIGHT_SIDE = 512; // pixels; it is stretched over the picture

/**
 * A light veil with the heat cut out of it, and an outline in yellow and black for any picture.
 * Only the map's opacity is used. No pixel is read: a page on a disk may not read its pictures.
 */
export function spotlightCanvas(heatmapUrl) {
  const canvas = h("canvas.heatmap", { "aria-hidden": "true" });
  const heat = new Image();
  heat.onload = () => {
    const scale = SPOTLIGHT_SIDE / Math.max(heat.width, heat.height);
    const veil = layer(heat.width * scale, heat.height * scale, canvas);
    veil.paint("source-over", "rgb(0 0 0 / 35%)");
    // A map is only about half opaque at its peak, so it takes four passes to clear the veil there.
    for (let pass = 0; pass < 4; pass++) veil.draw("destination-out", heat);
    const hot = hotArea(heat, canvas);
    veil.draw("source-over", outline(hot, 5, "#000"));
    veil.draw("source-over", outline(hot, 3, "#ffd400"));
  };
  heat.src = heatmapUrl;
  return canvas;
}

/** A button that lights and dims the spotlights inside `area`. */
export function spotlightSwitch(area, hint) {
  const onclick = ({ currentTarget }) =>
    currentTarget.setAttribute("aria-pressed", area.classList.toggle("heatmap-on"));
  const state = { "aria-pressed": `${area.classList.contains("heatmap-on")}`, "data-key": "h" };
  return h("button.button", { onclick, ...state }, t("spotlight"), hint);
}

function hotArea(heat, { width, height }) {
  const hot = layer(width, height);
  hot.draw("source-over", heat);
  hot.draw("source-over", heat);
  // Each round makes what is over 38% opaque more so, and the rest less, until the edge is sharp.
  for (let round = 0; round < 9; round++) {
    hot.draw("source-over", hot.canvas);
    hot.draw("destination-in", hot.canvas);
  }
  return hot.canvas;
}

function outline(hot, thickness, colour) {
  const edge = layer(hot.width, hot.height);
  for (let turn = 0; turn < 2 * Math.PI; turn += Math.PI / 4) {
    edge.draw("source-over", hot, thickness * Math.cos(turn), thickness * Math.sin(turn));
  }
  edge.draw("destination-out", hot);
  edge.paint("source-in", colour);
  return edge.canvas;
}

/** A canvas on which each stroke names how it is combined with what is there. */
function layer(width, height, canvas = h("canvas")) {
  const context = Object.assign(canvas, { width, height }).getContext("2d");
  return {
    canvas,
    draw(globalCompositeOperation, source, x = 0, y = 0) {
      Object.assign(context, { globalCompositeOperation }).drawImage(source, x, y, width, height);
    },
    paint(globalCompositeOperation, fillStyle) {
      Object.assign(context, { globalCompositeOperation, fillStyle }).fillRect(0, 0, width, height);
    },
  };
}

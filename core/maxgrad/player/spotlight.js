// A heat map as a spotlight that keeps the picture's true colours.

import { h } from "./dom.js";

const SPOTLIGHT_SIDE = 512; // pixels; it is stretched over the picture

/**
 * A light veil with the heat cut out of it, and an outline, which also shows on a dark picture.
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
    veil.draw("source-over", outline(heat, canvas));
  };
  heat.src = heatmapUrl;
  return canvas;
}

function outline(heat, { width, height }) {
  const [hot, edge] = [layer(width, height), layer(width, height)];
  hot.draw("source-over", heat);
  hot.draw("source-over", heat);
  // Each round makes what is over 38% opaque more so, and the rest less, until the edge is sharp.
  for (let round = 0; round < 9; round++) {
    hot.draw("source-over", hot.canvas);
    hot.draw("destination-in", hot.canvas);
  }
  for (const [x, y] of [[-1, -1], [-1, 1], [1, -1], [1, 1]]) edge.draw("source-over", hot.canvas, x, y);
  edge.draw("destination-out", hot.canvas);
  edge.paint("source-in", "#fff");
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

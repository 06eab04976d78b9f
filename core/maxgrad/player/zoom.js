// A picture over the whole window, to zoom and pan by touch, mouse and keys. Leaflet does the work.

import "./leaflet.js";
import { closeButton, openDialog } from "./dialogs.js";
import { h, svg } from "./dom.js";
import { framed } from "./picture.js";

const MOST_DOUBLINGS = 3; // beyond the fitted size, or the picture's own if that is larger

/** A framed picture that is enlarged when it is pressed. */
export function zoomable(url, description, heatmapUrl, loading) {
  const frame = framed(url, description, heatmapUrl, loading);
  const lens = svg("path", { d: "M15 15l6 6M10 7v6M7 10h6M17 10a7 7 0 1 1-14 0 7 7 0 0 1 14 0" });
  frame.firstChild.append(svg("svg.lens", { viewBox: "0 0 24 24", "aria-hidden": "true" }, lens));
  const attributes = { "aria-label": `Enlarge: ${description}`, "aria-haspopup": "dialog" };
  return h("button.zoomable", { ...attributes, onclick: () => enlarge(url, description) }, frame);
}

export function enlarge(url, description) {
  let map;
  const view = h("div.view", { role: "group", "aria-label": "Zoom and move", tabindex: 0 });
  const step = (label, sign, doublings) => {
    const onclick = () => map?.setZoom(map.getZoom() + doublings);
    return h("button.button", { "aria-label": label, onclick }, sign);
  };
  const dialog = openDialog("zoom", "Enlarged image", (close) => [
    view,
    h(
      "div.actions",
      null,
      h("p.keys", null, "Scroll, or press + and −, to zoom. Drag, or use the arrow keys, to move."),
      h("p.touch", null, "Pinch to zoom."),
      step("Zoom out", "−", -1),
      step("Zoom in", "+", 1),
      closeButton(close),
    ),
  ]);
  const image = h("img", { src: url, alt: description });
  image.onload = () => dialog.open && (map = showIn(view, image));
  image.onerror = () => view.append(h("p", { role: "alert" }, "This image did not load."));
  dialog.addEventListener("close", () => map?.remove());
}

function showIn(view, image) {
  const { L } = window;
  const bounds = L.latLngBounds([0, 0], [image.naturalHeight, image.naturalWidth]);
  const map = L.map(view, {
    crs: L.CRS.Simple, // one unit is one pixel of the picture at zoom 0
    zoomSnap: 0,
    maxBounds: bounds,
    maxBoundsViscosity: 1,
    zoomControl: false,
    attributionControl: false,
    // Leaflet drops a key that is pressed during its animation.
    zoomAnimation: false,
  });
  L.imageOverlay(image, bounds).addTo(map);
  function fit() {
    const { x, y } = map.getSize();
    const whole = Math.log2(Math.min(x / image.naturalWidth, y / image.naturalHeight));
    Object.assign(map.options, { minZoom: whole, maxZoom: Math.max(whole, 0) + MOST_DOUBLINGS });
    map.setView(bounds.getCenter(), whole, { animate: false });
  }
  map.on("resize", fit);
  fit();
  view.blur(); // Leaflet listens for keys from the next time that it gets the focus
  view.focus();
  return map;
}

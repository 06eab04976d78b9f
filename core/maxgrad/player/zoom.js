// A picture over the whole window, with its spotlight and its regions.

import { closeButton, openDialog } from "./dialogs.js";
import { h, svg } from "./dom.js";
import { framed } from "./picture.js";
import { spotlightSwitch } from "./spotlight.js";
import { viewerIn } from "./viewer.js";
import { t } from "./words.js";

/** A framed picture that is enlarged when it is pressed. `options` are those of `framed`. */
export function zoomable(url, description, options = {}) {
  const frame = framed(url, description, options);
  const lens = svg("path", { d: "M15 15l6 6M10 7v6M7 10h6M17 10a7 7 0 1 1-14 0 7 7 0 0 1 14 0" });
  frame.firstChild.append(svg("svg.lens", { viewBox: "0 0 24 24", "aria-hidden": "true" }, lens));
  const onclick = () => enlarge(url, description, options, Boolean(frame.closest(".heatmap-on")));
  const attributes = { "aria-label": t("zoom.enlarge", { description }), "aria-haspopup": "dialog" };
  return h("button.zoomable", { type: "button", ...attributes, onclick }, frame);
}

export async function enlarge(url, description, options = {}, isLit = false) {
  let map;
  const view = h("div.view", { role: "group", "aria-label": t("zoom.view"), tabindex: 0 });
  view.classList.toggle("heatmap-on", isLit);
  const dialog = openDialog("zoom", t("zoom.dialog"), (close) => [
    view,
    h(
      "div.actions",
      null,
      h("p.keys", null, t("zoom.keys")),
      h("p.touch", null, t("zoom.touch")),
      options.heatmap && spotlightSwitch(view),
      zoomButtons((doublings) => map?.setZoom(map.getZoom() + doublings)),
      closeButton(close),
    ),
  ]);
  dialog.addEventListener("close", () => map?.remove());
  map = await viewerIn(view, framed(url, description, { ...options, loading: "eager" }));
  view.blur(); // Leaflet listens for keys from the next time that it gets the focus
  view.focus();
}

export const zoomButtons = (zoomBy) => [
  h("button.button", { "aria-label": t("zoom.out"), "data-key": "-", onclick: () => zoomBy(-1) }, "−"),
  h("button.button", { "aria-label": t("zoom.in"), "data-key": "+", onclick: () => zoomBy(1) }, "+"),
];

// A picture that fills its frame without being cropped, with a spotlight from its heat map.

import { h, retryDelay } from "./dom.js";

export const SPOTLIGHT_NOTE = "The bright area is where the model looked. It can be wrong.";

/** The spotlight shows while an ancestor has the class `heatmap-on`. */
export function framed(url, description, heatmapUrl, loading = "eager") {
  const image = h("img", { loading, src: url, alt: description, draggable: "false" });
  const plate = h("span.plate", null, image);
  const frame = h("span.frame", null, plate);
  const missing = h("span.missing", { role: "status" }, "This image did not load. Trying again…");
  let failures = 0;

  const fit = () => plate.style.setProperty("--ratio", image.naturalWidth / image.naturalHeight);
  if (image.naturalWidth) fit();
  image.addEventListener("load", () => {
    fit();
    missing.remove();
    if (heatmapUrl) image.after(spotlight(heatmapUrl));
  });
  image.addEventListener("error", () => {
    if (!missing.isConnected) frame.append(missing);
    setTimeout(() => frame.isConnected && (image.src = url), retryDelay(++failures));
  });
  return frame;
}

/** A dark veil with the heat cut out of it. Only the map's opacity is used, never its colour. */
function spotlight(heatmapUrl) {
  const canvas = h("canvas.heatmap", { "aria-hidden": "true" });
  const heat = new Image();
  heat.onload = () => {
    Object.assign(canvas, { width: heat.width, height: heat.height });
    const context = canvas.getContext("2d");
    context.fillStyle = "rgb(0 0 0 / 55%)";
    context.fillRect(0, 0, heat.width, heat.height);
    context.globalCompositeOperation = "destination-out";
    // A map is only about half opaque at its peak, so it takes four passes to clear the veil there.
    for (let pass = 0; pass < 4; pass++) context.drawImage(heat, 0, 0);
  };
  heat.src = heatmapUrl;
  return canvas;
}

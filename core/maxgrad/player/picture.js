// A picture that fills its frame without being cropped, with a spotlight from its heat map.

import { h, retryDelay } from "./dom.js";
import { spotlightCanvas } from "./spotlight.js";

export const SPOTLIGHT_NOTE = "The outlined area is where the model looked. It can be wrong.";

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
    if (heatmapUrl) image.after(spotlightCanvas(heatmapUrl));
  });
  image.addEventListener("error", () => {
    if (!missing.isConnected) frame.append(missing);
    setTimeout(() => frame.isConnected && (image.src = url), retryDelay(++failures));
  });
  return frame;
}

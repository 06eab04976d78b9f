// A picture that fills its frame without being cropped, with a spotlight or regions over it.

import { h, retryDelay } from "./dom.js";
import { regionLayer } from "./regions.js";
import { spotlightCanvas } from "./spotlight.js";
import { t } from "./words.js";

export const SPOTLIGHT_NOTE = t("spotlight.note");

/**
 * `options` may have `heatmap`, a URL; `regions`, as in regions.js; and `loading: "lazy"`.
 * The spotlight shows while an ancestor has the class `heatmap-on`.
 */
export function framed(url, description, options = {}) {
  const { heatmap, regions, loading = "eager" } = options;
  const image = h("img", { loading, src: url, alt: description, draggable: "false" });
  const plate = h("span.plate", null, image, regions && regionLayer(regions));
  const frame = h("span.frame", null, plate);
  const missing = h("span.missing", { role: "status" }, t("image.retrying"));
  let failures = 0;

  const fit = () => plate.style.setProperty("--ratio", image.naturalWidth / image.naturalHeight);
  if (image.naturalWidth) fit();
  image.addEventListener("load", () => {
    fit();
    missing.remove();
    if (heatmap) image.after(spotlightCanvas(heatmap));
  });
  image.addEventListener("error", () => {
    if (!missing.isConnected) frame.append(missing);
    setTimeout(() => frame.isConnected && (image.src = url), retryDelay(++failures));
  });
  return frame;
}

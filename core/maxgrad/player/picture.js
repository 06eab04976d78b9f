// A picture that fills its frame without being cropped, with a heat map lying exactly over it.

import { h } from "./dom.js";

export function framed(url, description, heatmapUrl, loading = "eager") {
  const image = h("img", { loading, src: url, alt: description });
  const heatmap = heatmapUrl ? h("img.heatmap", { loading, src: heatmapUrl, alt: "" }) : null;
  const plate = h("div.plate", null, image, heatmap);
  const fit = () => plate.style.setProperty("--ratio", image.naturalWidth / image.naturalHeight);
  if (image.naturalWidth) fit();
  image.addEventListener("load", fit);
  image.addEventListener("error", () =>
    plate.replaceWith(h("p.missing", null, "This image did not load. Reload the page.")),
  );
  return h("div.frame", null, plate);
}

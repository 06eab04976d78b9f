// One of the service's images, which opens at full size to zoom and pan.

import { h } from "../../player/dom.js";
import { zoomable } from "../../player/zoom.js";
import { imageUrl } from "../api/http.js";

export function zoomableImage({ id, image_url, heatmap_url }) {
  if (!image_url)
    return h("div.frame", null, h("p.missing", null, "No picture is kept of this one."));
  return zoomable(imageUrl(image_url), id, imageUrl(heatmap_url), "lazy");
}

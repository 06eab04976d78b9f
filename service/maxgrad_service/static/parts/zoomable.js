// One of the service's images, with its heat map, the objects to find in it and an expert's marks.

import { h } from "../../player/dom.js";
import { framed } from "../../player/picture.js";
import { enlarge, zoomable } from "../../player/zoom.js";
import { imageUrl } from "../api/http.js";

const layers = ({ heatmap_url, objects, marks }, hasCaptions) => ({
  heatmap: imageUrl(heatmap_url),
  regions: [
    ...(objects ?? []).map(({ x, y, width, height, label }) => ({
      box: [x, y, width, height],
      text: hasCaptions && label,
      kind: "right",
    })),
    ...(marks ?? []).map(({ box, text }) => ({ box, text: hasCaptions && text.slice(0, 40) })),
  ],
  loading: "lazy",
});

const noPicture = () =>
  h("span.frame", null, h("span.missing", null, "No picture is kept of this one."));

export const thumbnail = (image) =>
  image.image_url ? framed(imageUrl(image.image_url), "", layers(image, false)) : noPicture();

/** It opens at full size, to zoom and pan. */
export const zoomableImage = (image) =>
  image.image_url
    ? zoomable(imageUrl(image.image_url), image.id, layers(image, true))
    : noPicture();

/** For an image that is one box of a photo. */
export const wholePhotoButton = (image) =>
  image.photo_url &&
  h(
    "button.link",
    { type: "button", onclick: () => enlarge(imageUrl(image.photo_url), image.id) },
    "Whole photo",
  );

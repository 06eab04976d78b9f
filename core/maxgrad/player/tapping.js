// A photo in which points are chosen, at any zoom: by a tap, a click, or a cross that keys move.

import { fill, h } from "./dom.js";
import { framed } from "./picture.js";
import { regionLayer } from "./regions.js";
import { viewerIn } from "./viewer.js";
import { t } from "./words.js";
import { zoomButtons } from "./zoom.js";

/** @typedef {{x: number, y: number}} Point in fractions of the picture */

const STEP_PIXELS = 16;
const FINE_STEP_PIXELS = 2;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * `tap` also gets a measure of how many pixels of the screen lie between it and another point.
 * @param {string} url
 * @param {(point: Point, pixelsTo: (other: Point) => number) => void} tap
 * @param {() => void} erase
 */
export function tappablePhoto(url, tap, erase) {
  const frame = framed(url, t("find.photo"));
  const plate = frame.firstChild;
  const [pins, cross] = [h("span"), h("span")];
  plate.append(pins, cross);
  const role = { role: "application", "aria-label": t("find.keys"), tabindex: 0 };
  const view = h("div.view.tappable", {
    ...role,
    "data-focus": true,
    "data-moves-on": true,
    onkeydown,
  });
  /** @type {import("leaflet").Map | null} */
  let map = null;
  /** @type {Point | null} */
  let aim = null;

  viewerIn(view, frame, { keyboard: false, doubleClickZoom: false, boxZoom: false }).then((made) => {
    map = made;
    map?.on("click", ({ originalEvent: { clientX, clientY } }) => {
      const { left, top, width, height } = plate.getBoundingClientRect();
      const point = { x: (clientX - left) / width, y: (clientY - top) / height };
      fill(cross, (aim = null));
      if (point.x === within(point.x) && point.y === within(point.y)) choose(point);
    });
  });

  /** @param {Point} point */
  function choose(point) {
    const { width, height } = plate.getBoundingClientRect();
    tap(point, ({ x, y }) => Math.hypot((x - point.x) * width, (y - point.y) * height));
  }

  /** @param {Point} point @returns {[number, number]} */
  function onMap({ x, y }) {
    const { naturalWidth, naturalHeight } = plate.firstChild;
    return [(1 - y) * naturalHeight, x * naturalWidth];
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const { key, shiftKey, altKey, metaKey, repeat } = event;
    if (!map || altKey || metaKey || view.matches("[aria-disabled=true]")) return;
    if (key in ARROWS) moveAim(ARROWS[key], shiftKey ? FINE_STEP_PIXELS : STEP_PIXELS);
    else if (key === " " && !aim) moveAim([0, 0], 0);
    else if (key === " " && aim && !repeat) choose(aim);
    else if (key === "Backspace" || key === "Delete") erase();
    else if (key !== " ") return;
    event.preventDefault();
  }

  /** The cross starts in the middle of what is in view. @param {number[]} way @param {number} pixels */
  function moveAim([across, down], pixels) {
    const [photo, shown] = [plate, view].map((element) => element.getBoundingClientRect());
    const { x, y } = aim ?? {
      x: (shown.left + shown.width / 2 - photo.left) / photo.width,
      y: (shown.top + shown.height / 2 - photo.top) / photo.height,
    };
    aim = {
      x: within(x + (across * pixels) / photo.width),
      y: within(y + (down * pixels) / photo.height),
    };
    fill(cross, regionLayer([{ box: [aim.x, aim.y], kind: "cross" }]));
    if (map && map.getZoom() > map.getMinZoom()) map.panInside(onMap(aim), { animate: false });
  }

  /** @param {number} doublings */
  const zoomBy = (doublings) =>
    map?.setZoomAround(aim ? onMap(aim) : map.getCenter(), map.getZoom() + doublings);

  return {
    figure: h("figure", null, view),
    zoomButtons: zoomButtons(zoomBy),
    /** @param {import("./regions.js").Region[]} regions */
    draw: (regions) => fill(pins, regionLayer(regions)),
    focus: () => view.focus({ preventScroll: true }),
  };
}

/** @param {number} share */
const within = (share) => Math.min(1, Math.max(0, share));

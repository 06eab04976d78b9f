// A picture to zoom and pan by touch, mouse and keys. Leaflet does the work.

import "./leaflet.js";

const MOST_DOUBLINGS = 3; // beyond the fitted size, or the picture's own if that is larger

/**
 * Once the picture of `frame` has loaded, `view` shows it in the frame's place, with all that lies
 * over it. Resolves to the map. The picture spans [0, 0] to its size.
 * @param {HTMLElement} view
 * @param {HTMLElement} frame as `framed` makes it
 * @param {import("leaflet").MapOptions} [options]
 */
export async function viewerIn(view, frame, options) {
  /** @type {typeof import("leaflet")} */
  const L = Reflect.get(window, "L");
  const image = /** @type {HTMLImageElement} */ (frame.querySelector("img"));
  view.append(frame);
  await new Promise((done) => image.addEventListener("load", done));
  if (!view.isConnected) return null;

  const { naturalWidth: width, naturalHeight: height } = image;
  const bounds = L.latLngBounds([0, 0], [height, width]);
  const map = L.map(view, {
    crs: L.CRS.Simple, // one unit is one pixel of the picture at zoom 0
    zoomSnap: 0,
    maxBounds: bounds,
    maxBoundsViscosity: 1,
    trackResize: false,
    zoomControl: false,
    attributionControl: false,
    // Leaflet drops a key that is pressed during its animation.
    zoomAnimation: false,
    ...options,
  });
  // This kind of overlay places and sizes any element.
  L.svgOverlay(/** @type {any} */ (image.parentElement), bounds).addTo(map);

  function fit() {
    const { x, y } = map.getSize();
    const whole = Math.log2(Math.min(x / width, y / height));
    const wasWhole = !(map.getZoom() > map.getMinZoom());
    Object.assign(map.options, { minZoom: whole, maxZoom: Math.max(whole, 0) + MOST_DOUBLINGS });
    // A phone's address bar resizes the window as it comes and goes, and must not undo a zoom.
    if (wasWhole) map.setView(bounds.getCenter(), whole, { animate: false });
  }
  // The page's layout also resizes the view. Leaflet's own listener would keep a closed one alive.
  const observer = new ResizeObserver(() =>
    view.isConnected ? map.invalidateSize() : observer.disconnect(),
  );
  observer.observe(view);
  map.on("resize", fit).on("unload", () => observer.disconnect());
  fit();
  frame.remove();
  return map;
}

// A job's or a course's images, one class at a time.

import { counted, fill, h, pause } from "../../player/dom.js";
import { attempt, classSelect, field } from "./controls.js";
import { alarm, loading, warnings } from "./notices.js";
import { figure } from "./wording.js";

const PAGE = 24;
const RETRY_MS = 1000;

/** @param {import("../api/shapes.js").ImagePage} page */
const isPending = (page) => page.warnings.some(({ code }) => code === "pictures_pending");

/** Where each browser was, so that a correction does not send the owner back to the start.
 * @type {Map<string, {label: string, pages: number}>} */
const places = new Map();

/**
 * @param {object} source
 * @param {string} source.id
 * @param {string[]} source.classes
 * @param {Record<string, string[]>} source.groups
 * @param {(query: {label: string | null, limit: number, cursor: string | null}) => Promise<import("../api/shapes.js").ImagePage>} source.fetchPage
 * @param {(image: import("../api/shapes.js").Image) => HTMLElement | null} card
 */
export function imageBrowser({ id, classes, groups, fetchPage }, card) {
  const before = places.get(id);
  let place =
    before && ["", ...classes].includes(before.label)
      ? before
      : { label: classes[0] ?? "", pages: 1 };
  const label = classSelect(classes, groups, place.label, { onchange: choose });
  label.append(h("option", { value: "", selected: !place.label }, "Every class"));
  const [list, outlet] = [h("ul.gallery", { "aria-label": "Images" }), h("div.outlet")];
  const count = h("p.hint", { role: "status" });
  const more = h("button.link", {
    hidden: true,
    type: "button",
    onclick: attempt(outlet, showMore),
  });
  /** @type {string | null} */
  let cursor = null;
  let seen = 0;

  /** Gives false if there are no more, or if another class was chosen meanwhile. */
  async function addPage() {
    const asked = place;
    const query = { label: place.label || null, limit: PAGE, cursor };
    let page = await fetchPage(query);
    while (isPending(page) && asked === place && list.isConnected) {
      fill(
        outlet,
        h("p.loading", { role: "status" }, "Waiting for a worker to make the pictures…"),
      );
      await pause(RETRY_MS);
      page = await fetchPage(query);
    }
    if (asked !== place) return false;
    list.append(...page.images.flatMap((image) => card(image) ?? []));
    [cursor, seen] = [page.next_cursor, seen + page.images.length];
    fill(outlet, warnings(page.warnings));
    fill(count, counted(page.total, "image"));
    fill(more, `Show more (${figure(page.total - seen)} left)`).hidden = !cursor;
    return cursor !== null;
  }
  async function showMore() {
    const shown = list.children.length;
    place.pages++;
    await addPage();
    list.children[shown]?.querySelector("button").focus();
  }
  async function load() {
    places.set(id, place);
    [cursor, seen, more.hidden] = [null, 0, true];
    fill(list);
    fill(outlet, loading());
    try {
      for (let page = 0; page < place.pages; page++) if (!(await addPage())) break;
    } catch (problem) {
      if (/** @type {Error} */ (problem).name !== "AbortError") fill(outlet, alarm(problem));
    }
  }
  function choose() {
    place = { label: label.value, pages: 1 };
    load();
  }
  const top = h(
    "div.inline.grows.browsing",
    null,
    classes.length > 0 && field("Class", label),
    count,
  );
  return { element: h("div.stack", null, top, list, outlet, more), load };
}

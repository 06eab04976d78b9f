// A paged list that stays fresh, without moving the keyboard's focus or a text selection.

import { fill, h } from "../../player/dom.js";
import { attempt } from "./controls.js";
import { loading } from "./notices.js";
import { keepFresh } from "./polling.js";

/**
 * Keeps `list` filled with a `row` for each item. `fetchPage(cursor)` gives `{items, next}`.
 * Returns the parts to place under the list, and `refresh` to fetch again at once.
 */
export function liveList(list, { fetchPage, keyOf, row, empty, moreLabel, signal }) {
  const outlet = h("div.outlet", { role: "status" }, loading());
  const nothing = h("p.empty", { hidden: true }, empty);
  const more = h("button.link", { hidden: true, onclick: attempt(outlet, showMore) }, moreLabel);
  let rows = new Map();
  let [pages, latest] = [1, 0];

  async function refresh() {
    const turn = ++latest;
    const items = [];
    let cursor = null;
    for (let page = 0; page < pages && (cursor || !page); page++) {
      const fetched = await fetchPage(cursor);
      items.push(...fetched.items);
      cursor = fetched.next;
    }
    if (turn !== latest) return; // a later refresh has overtaken this one
    show(items);
    more.hidden = !cursor;
    nothing.hidden = items.length > 0;
  }

  function show(items) {
    const focused = [...rows].find(([, element]) => element.contains(document.activeElement));
    const fresh = new Map();
    for (const item of items) {
      const [before, now] = [rows.get(keyOf(item)), row(item)];
      fresh.set(keyOf(item), before?.isEqualNode(now) ? before : now);
    }
    for (const [key, element] of rows) if (fresh.get(key) !== element) element.remove();
    [...fresh.values()].forEach((element, place) => {
      if (list.children[place] !== element)
        list.insertBefore(element, list.children[place] ?? null);
    });
    rows = fresh;
    if (focused && !list.contains(document.activeElement)) {
      rows.get(focused[0])?.querySelector("a")?.focus({ preventScroll: true });
    }
  }

  async function showMore() {
    const shown = rows.size;
    pages++;
    await refresh();
    list.children[shown]?.querySelector("a")?.focus();
  }

  fill(list);
  keepFresh(refresh, { outlet, signal });
  return { footer: [nothing, outlet, more], refresh };
}

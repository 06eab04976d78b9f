// The changes that a person has made to a lesson, until they apply them.
// They are kept on the device, so every tab shares them and closing one loses nothing.

import { counted } from "../../player/dom.js";
import { stored } from "../../player/storage.js";
import { editedGuide, entryOf, wholeGuide, withEntry } from "../parts/guide-form.js";

export const memoryOf = (jobId) => stored("localStorage", `draft:${jobId}`);

const MOST_UNDOS = 50;

const without = (list, ids) => list.filter((id) => !ids.includes(id));
const setIn = (list, id, on) => [...without(list, [id]), ...(on ? [id] : [])];

/** Until `signal` aborts, the draft follows what other tabs change. */
export function createDraft(job, signal) {
  const { dataset, teacher, hide_heatmaps = [], guide } = job.request;
  // Apart from `swap`, which holds whole images, these are the fields of a revision.
  const original = {
    exclude: dataset?.exclude ?? [],
    include: teacher?.include ?? [],
    relabel: dataset?.relabel ?? {},
    confirm: dataset?.confirm ?? [],
    swap: {},
    hide_heatmaps,
    budget: job.result.teaching_set.length,
    guide: wholeGuide(guide),
  };
  const memory = memoryOf(job.id);
  const watchers = new Set();
  // `past` holds, for each step, the parts that it replaced.
  const recall = () => ({ changes: {}, past: [], ...JSON.parse(memory.load()) });
  let { changes, past } = recall();
  let now = { ...original, ...changes };

  function settle(next) {
    ({ changes, past } = next);
    now = { ...original, ...changes };
    watchers.forEach((watcher) => watcher(now));
  }

  function store(parts, steps) {
    const differs = ([name, value]) => JSON.stringify(value) !== JSON.stringify(original[name]);
    const changed = Object.entries({ ...now, ...parts }).filter(differs);
    const next = { changes: Object.fromEntries(changed), past: changed.length ? steps : [] };
    memory.save(changed.length ? JSON.stringify(next) : null);
    settle(next);
  }

  /** Changes in a row that are typed into one `field` are one step to undo. */
  function change(parts, field) {
    if (field && past.at(-1)?.field === field) return store(parts, past);
    const before = Object.fromEntries(Object.keys(parts).map((name) => [name, now[name]]));
    store(parts, [...past, { field, before }].slice(-MOST_UNDOS));
  }

  const redraws = new Set();
  const redraw = () => redraws.forEach((draw) => draw());
  function followOtherTab({ key }) {
    if (key !== `maxgrad:draft:${job.id}`) return;
    settle(recall());
    redraw();
  }
  if (signal) window.addEventListener("storage", followOtherTab, { signal });

  /** An image is struck or required, never both; and required images must fit the lesson. */
  function mark(list, ids, on) {
    const lists = { exclude: without(now.exclude, ids), include: without(now.include, ids) };
    if (on) lists[list] = [...lists[list], ...ids];
    const swaps = Object.entries(now.swap).filter(
      ([old, { id }]) => !on || !(ids.includes(old) || (list === "exclude" && ids.includes(id))),
    );
    change({
      ...lists,
      swap: Object.fromEntries(swaps),
      budget: Math.max(now.budget, lists.include.length),
    });
  }

  /** Its own label confirms the image, another corrects it, and null takes the decision back. */
  function setLabel({ id, label: own }, label) {
    const earlier = entryOf(original.relabel, id);
    const corrects = label !== null && label !== own;
    const right = corrects ? label : earlier;
    change({
      // Under `all`, the empty label says that no class is in the picture.
      relabel: { ...withEntry(now.relabel, id, null), ...(right !== undefined && { [id]: right }) },
      confirm: setIn(
        now.confirm,
        id,
        label === null ? original.confirm.includes(id) : !corrects && earlier === undefined,
      ),
      exclude: label === null ? now.exclude : without(now.exclude, [id]),
      // A slot belongs to a class, so an image that leaves the class leaves the slot.
      swap: Object.fromEntries(
        Object.entries(now.swap).filter(([, image]) => !corrects || image.id !== id),
      ),
    });
  }

  return {
    job,
    original,
    mark,
    setLabel,
    classes: Object.keys(job.result.dataset.classes),
    current: () => now,
    /** The class that the person has vouched for, or null. */
    labelOf: ({ id, label }) =>
      entryOf(now.relabel, id) ?? (now.confirm.includes(id) ? label : null),
    swap: (id, image) =>
      change({
        swap: withEntry(now.swap, id, image),
        exclude: without(now.exclude, [id]),
        include: without(now.include, image ? [id] : []),
      }),
    withdraw: (part, id) =>
      change({
        [part]: Array.isArray(now[part])
          ? without(now[part], [id])
          : withEntry(now[part], id, null),
      }),
    hideHeatmap: (id, on) => change({ hide_heatmaps: setIn(now.hide_heatmaps, id, on) }),
    setBudget: (budget) => change({ budget: Math.max(budget, now.include.length, 1) }, "budget"),
    editGuide: (path, value) =>
      change({ guide: editedGuide(now.guide, path, value) }, JSON.stringify(path)),
    setGuide: (guide) => change({ guide }),
    /** The fields of a revision. What is untouched is left out, so an automatic length stays so. */
    revision: () => ({
      ...changes,
      swap: Object.fromEntries(Object.entries(now.swap).map(([old, { id }]) => [old, id])),
    }),
    /** A picture's address lasts a day, and a swap may wait longer. */
    renewSwaps(images) {
      const renewed = ([old, image]) => [old, images.find(({ id }) => id === image.id) ?? image];
      store({ swap: Object.fromEntries(Object.entries(now.swap).map(renewed)) }, past);
    },
    canUndo: () => past.length > 0,
    undo() {
      store(past.at(-1).before, past.slice(0, -1));
      redraw();
    },
    discard() {
      store(original, []);
      redraw();
    },
    /** Calls `draw` now, and again when text fields are outdated: by an undo, or by another tab. */
    keepDrawn(draw) {
      redraws.add(draw);
      draw();
    },
    summary: () => differences(original, now),
    /** Calls `watcher` now and after each change, until `signal` aborts. */
    watch(watcher, signal) {
      watchers.add(watcher);
      signal?.addEventListener("abort", () => watchers.delete(watcher));
      watcher(now);
    },
  };
}

export const GUIDE_EDITED = "guide edited";

function differences(before, now) {
  const entries = (part) =>
    Array.isArray(part) ? part : Object.entries(part).map((entry) => JSON.stringify(entry));
  const onlyIn = (one, other) => {
    const known = new Set(entries(other));
    return entries(one).filter((entry) => !known.has(entry)).length;
  };
  const added = (name) => onlyIn(now[name], before[name]);
  const ids = (name) =>
    [before[name], now[name]].map((part) => (Array.isArray(part) ? part : Object.keys(part)));
  const withdrawn = ["exclude", "include", "relabel", "confirm", "hide_heatmaps"]
    .map((name) => onlyIn(...ids(name)))
    .reduce((sum, count) => sum + count);
  const counts = [
    [added("relabel"), "label corrected", "labels corrected"],
    [added("confirm"), "label confirmed", "labels confirmed"],
    [added("swap"), "swapped", "swapped"],
    [added("exclude"), "struck", "struck"],
    [added("include"), "required", "required"],
    [added("hide_heatmaps"), "heat map hidden", "heat maps hidden"],
    [withdrawn, "withdrawn", "withdrawn"],
  ];
  return [
    ...counts.filter(([count]) => count).map((words) => counted(...words)),
    now.budget !== before.budget && counted(now.budget, "lesson image"),
    JSON.stringify(now.guide) !== JSON.stringify(before.guide) && GUIDE_EDITED,
  ].filter(Boolean);
}

// The changes that a person has made to a lesson, until they apply them. They survive a reload.

import { counted } from "../../player/dom.js";
import { stored } from "../../player/storage.js";
import { entryOf, wholeGuide, withEntry } from "../parts/guide-form.js";

export const memoryOf = (jobId) => stored("sessionStorage", `draft:${jobId}`);

const without = (list, ids) => list.filter((id) => !ids.includes(id));
const setIn = (list, id, on) => [...without(list, [id]), ...(on ? [id] : [])];

export function createDraft(job) {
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
  let now = { ...original, ...JSON.parse(memory.load()) };

  function change(changes) {
    now = { ...now, ...changes };
    memory.save(JSON.stringify(now));
    watchers.forEach((watcher) => watcher(now));
  }

  /** An image is struck or required, never both; and required images must fit the lesson. */
  function mark(list, ids, on) {
    const lists = { exclude: without(now.exclude, ids), include: without(now.include, ids) };
    if (on) lists[list] = [...lists[list], ...ids];
    const swaps = Object.entries(now.swap).filter(
      ([old, { id }]) => !on || !(ids.includes(old) || ids.includes(id)),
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
    change({
      relabel: withEntry(now.relabel, id, corrects ? label : earlier),
      confirm: setIn(
        now.confirm,
        id,
        label === null ? original.confirm.includes(id) : !corrects && !earlier,
      ),
      exclude: label === null ? now.exclude : without(now.exclude, [id]),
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
    setBudget: (budget) => change({ budget: Math.max(budget, now.include.length, 1) }),
    editGuide: (changes) => change({ guide: { ...now.guide, ...changes } }),
    undo: () => change(original),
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

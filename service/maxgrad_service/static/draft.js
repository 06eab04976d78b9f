// What a person has struck and required, until they select again. It survives a reload.

import { stored } from "../player/storage.js";

const draftOf = (jobId) => stored("sessionStorage", `draft:${jobId}`);

/** The id of the job from which this one was selected again. */
export const sourceOf = (jobId) => stored("sessionStorage", `source:${jobId}`);

export function createDraft({ id, request, result }) {
  // The marks that led here were kept until now, in case this job should fail.
  if (sourceOf(id).load()) draftOf(sourceOf(id).load()).save(null);
  sourceOf(id).save(null);

  const original = {
    exclude: request.dataset?.exclude ?? [],
    include: request.teacher?.include ?? [],
    budget: result.teaching_set.length,
  };
  const memory = draftOf(id);
  const watchers = [];
  let now = { ...original, ...JSON.parse(memory.load()) };

  function change(changes) {
    now = { ...now, ...changes };
    memory.save(JSON.stringify(now));
    watchers.forEach((watcher) => watcher(now));
  }

  /** An image is struck or required, never both; and required images must fit the budget. */
  function mark(list, imageId, on) {
    const others = (name) => now[name].filter((other) => other !== imageId);
    const lists = { exclude: others("exclude"), include: others("include") };
    if (on) lists[list].push(imageId);
    change({ ...lists, budget: Math.max(now.budget, lists.include.length) });
  }

  return {
    original,
    mark,
    current: () => now,
    toggle: (list, imageId) => mark(list, imageId, !now[list].includes(imageId)),
    setBudget: (budget) => change({ budget: Math.max(budget, now.include.length, 1) }),
    undo: () => change(original),
    watch(watcher) {
      watchers.push(watcher);
      watcher(now);
    },
  };
}

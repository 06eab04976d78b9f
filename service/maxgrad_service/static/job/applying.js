// Makes a revision of a person's changes, and sees to it that nothing goes out without them unasked.

import { fill, h } from "../../player/dom.js";
import { stored } from "../../player/storage.js";
import { revise } from "../api/jobs.js";
import { attempt } from "../parts/controls.js";
import { choose } from "../parts/dialog.js";
import { createDraft, GUIDE_EDITED, memoryOf } from "./draft.js";

const originOf = (jobId) => stored("localStorage", `origin:${jobId}`);
const origin = (job) => JSON.parse(originOf(job.id).load());

/** The lesson that still has the changes from which this job was made, in case it should fail. */
export const lessonWithChanges = (job) => origin(job)?.lesson;

/** Forgets the changes that led to this finished job. Gives the step that waited for it, if any. */
export function arriveAt(job) {
  const { lesson, sent, step } = origin(job) ?? {};
  originOf(job.id).save(null);
  if (lesson && memoryOf(lesson).load() === sent) memoryOf(lesson).save(null);
  return step;
}

/** Starts a revision that has the job's pending changes as well as `request`, and opens it. */
export async function openRevision(job, request, { step, signal } = {}) {
  const { swap = {}, ...pending } = job.result ? createDraft(job).revision() : {};
  const isWhole = request.keep || !Object.keys(swap).length; // a fresh choice has no slots to swap
  const sent = job.result && memoryOf(job.id).load();
  const revision = await revise(job.id, { ...pending, ...(isWhole && { swap }), ...request }, signal);
  const from = sent && isWhole ? { lesson: job.id, sent, step } : origin(job);
  originOf(revision.id).save(from && JSON.stringify(from));
  location.hash = `#/jobs/${revision.id}`;
}

const apply = (draft, step) => openRevision(draft.job, { keep: true }, { step });

/**
 * Takes one of the `steps` of the job's page, such as a download. With changes pending it asks
 * first, and can take the step on the revision instead. A step that `takesGuide` needs no
 * revision for the guide alone.
 */
export async function takeStep(draft, steps, name) {
  const { run, takesGuide } = steps[name];
  const pending = draft.summary().filter((part) => !(takesGuide && part === GUIDE_EDITED));
  if (!pending.length) return run();
  const answer = await choose(
    "Apply your changes first?",
    `These are not in the lesson yet: ${pending.join(", ")}.`,
    ["Apply them and go on", "Go on without them"],
  );
  if (answer === 0) await apply(draft, name);
  if (answer === 1) await run();
}

export function changesBar(draft) {
  const [summary, outlet] = [h("p", { role: "status" }), h("div.outlet")];
  const discard = () => confirm(`Discard all of these: ${summary.textContent}?`) && draft.discard();
  const undo = h("button.button", { onclick: draft.undo, title: "Undo the last change" }, "Undo");
  const bar = h(
    "div.changes-bar",
    null,
    outlet,
    summary,
    h("button.link", { onclick: discard }, "Discard all"),
    undo,
    h("button.button.primary", { onclick: attempt(outlet, () => apply(draft)) }, "Apply changes"),
  );
  draft.watch(() => {
    const words = draft.summary().join(", ");
    if (summary.textContent !== words) summary.textContent = words;
    bar.hidden = !words;
    undo.hidden = !draft.canUndo();
    fill(outlet);
  });
  return bar;
}

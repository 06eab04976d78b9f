// Makes a revision of a person's changes, and sees to it that nothing goes out without them unasked.

import { fill, h } from "../../player/dom.js";
import { stored } from "../../player/storage.js";
import { revise } from "../api/jobs.js";
import { attempt } from "../parts/controls.js";
import { choose } from "../parts/dialog.js";
import { GUIDE_EDITED, memoryOf } from "./draft.js";

const originOf = (jobId) => stored("sessionStorage", `origin:${jobId}`);

/** Whether this job was made here from changes that are still kept, in case it should fail. */
export const hasKeptChanges = (job) => originOf(job.id).load() !== null;

/** Forgets the changes that led to this finished job. Gives the step that waited for it, if any. */
export function arriveAt(job) {
  const origin = JSON.parse(originOf(job.id).load());
  originOf(job.id).save(null);
  if (origin) memoryOf(job.parent).save(null);
  return origin?.step;
}

async function apply(draft, step) {
  const { swap, ...now } = draft.current();
  // What is untouched is not sent, so that an automatic length stays automatic.
  const changed = Object.entries(now).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(draft.original[name]),
  );
  const job = await revise(draft.job.id, {
    keep: true,
    swap: Object.fromEntries(Object.entries(swap).map(([old, { id }]) => [old, id])),
    ...Object.fromEntries(changed),
  });
  originOf(job.id).save(JSON.stringify({ step }));
  location.hash = `#/jobs/${job.id}`;
}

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

export function changesBar(draft, onUndo) {
  const [summary, outlet] = [h("p", { role: "status" }), h("div.outlet")];
  function undo() {
    if (draft.summary().length > 1 && !confirm(`Undo all of these: ${summary.textContent}?`))
      return;
    draft.undo();
    onUndo?.();
  }
  const bar = h(
    "div.changes-bar",
    null,
    outlet,
    summary,
    h("button.button", { onclick: undo }, "Undo"),
    h("button.button.primary", { onclick: attempt(outlet, () => apply(draft)) }, "Apply changes"),
  );
  draft.watch(() => {
    const words = draft.summary().join(", ");
    if (summary.textContent !== words) summary.textContent = words;
    bar.hidden = !words;
    fill(outlet);
  });
  return bar;
}

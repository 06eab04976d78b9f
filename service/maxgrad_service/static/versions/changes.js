// The changes to a course as a whole: its rules, a class's name, and its lesson.

import { h } from "../../player/dom.js";
import { listJobs } from "../api/jobs.js";
import { rulesForm } from "../course/rules-form.js";
import { classSelect, field, select } from "../parts/controls.js";
import { jobDescription } from "../parts/wording.js";
import { confirmRevision } from "./revising.js";

/** @typedef {import("../api/shapes.js").OwnersScene} Scene */

/** @param {Scene} scene */
export function changeRules(scene) {
  const rules = rulesForm(scene.course, scene.course.classes);
  const { exam: firstExam, ...first } = rules.read();
  // Only what was edited is sent, so that a change from another tab is not undone.
  function read() {
    const { exam, ...rest } = rules.read();
    const changes = differences(first, rest);
    const examChanges = differences(firstExam, exam);
    return changes || examChanges ? { ...changes, exam: examChanges ?? undefined } : null;
  }
  confirmRevision(
    scene,
    { title: "Change the rules", action: "Change them", wide: true, read },
    h("p.muted", null, "An exam that has begun or ended keeps the rules that it had."),
    rules.exam,
    rules.more,
  );
}

/** @param {Record<string, unknown>} before @param {Record<string, unknown>} now */
function differences(before, now) {
  const changed = Object.entries(now).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]),
  );
  return changed.length ? Object.fromEntries(changed) : null;
}

/** @param {Scene} scene */
export function renameClass(scene) {
  const { classes, groups } = scene.course;
  const old = classSelect(classes, groups, classes[0]);
  const name = h("input", { required: true, maxlength: 1000, dir: "auto" });
  const read = () =>
    ["", old.value].includes(name.value.trim())
      ? null
      : { class_names: { [old.value]: name.value.trim() } };
  confirmRevision(
    scene,
    { title: "Rename a class", action: "Rename it", read },
    field("Class", old),
    field("Its new name", name, "Its images, note and results stay with it."),
  );
}

/** @param {Scene} scene @param {string} [offered] A job's id. */
export async function takeLesson(scene, offered) {
  const { jobs } = await listJobs({ status: "succeeded", limit: 100 }, scene.signal);
  const others = jobs.filter((/** @type {{id: string}} */ { id }) => id !== scene.course.job);
  const options = others.map((/** @type {{id: string}} */ job) => [job.id, jobDescription(job)]);
  const job = select(
    [["", others.length ? "Choose…" : "You have no other lesson"], ...options],
    offered,
  );
  const read = () => (job.value ? { job: job.value } : null);
  confirmRevision(
    scene,
    { title: "Take another lesson", action: "Take it", read },
    field(
      "Lesson",
      job,
      "It must have this course's classes, and may have more. The links, the roster and the guide stay.",
    ),
  );
}

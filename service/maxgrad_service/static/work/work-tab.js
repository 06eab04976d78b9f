// The tab for checks on real work: watched Label Studio projects, and one person's export.

import { counted, fill, h, named } from "../../player/dom.js";
import { addGoldTasks, addWatch, listWatches, removeWatch } from "../api/courses.js";
import {
  addressInput,
  attempt,
  checkbox,
  field,
  formSection,
  joined,
  numberIn,
  numberInput,
  tokenInput,
  TOKEN_HINT,
} from "../parts/controls.js";
import { formDialog } from "../parts/dialog.js";
import { liveList } from "../parts/live-list.js";
import { success, warnings } from "../parts/notices.js";
import { inPlainWords } from "../parts/plain-words.js";
import { relativeTime } from "../parts/wording.js";
import { exportSection } from "./one-export.js";

/** @typedef {import("../api/shapes.js").Watch} Watch */

const [USUAL_GOLD, MOST_GOLD] = [30, 1000];

/** @param {import("../api/shapes.js").OwnersScene} scene */
export const workTab = (scene) =>
  h(
    "div.stack.column",
    null,
    h(
      "p.muted",
      null,
      "Keep checking people after the exam, on images whose class is known. The roster shows each person's recent accuracy, and someone who clearly slips gets a refresher. Checks never take a pass away.",
    ),
    watchesSection(scene),
    exportSection(scene),
  );

/** @param {import("../api/shapes.js").OwnersScene} scene */
function watchesSection({ course: { id }, signal }) {
  const [list, outlet] = [h("ul.stack", { "aria-label": "Watched projects" }), h("div.outlet")];

  /** @param {Watch} [watch] */
  async function connect(watch) {
    const [url, token] = [addressInput(watch?.url), tokenInput()];
    url.required = token.required = true;
    url.readOnly = Boolean(watch);
    const submit = () => addWatch(id, { url: url.value, token: token.value.trim() });
    const title = watch ? "Change the token" : "Watch a project";
    const made = await formDialog(
      { title, action: watch ? "Change it" : "Watch it", submit },
      field(
        "The project's address",
        url,
        "As your browser shows it, such as https://label.example/projects/7.",
      ),
      field("Label Studio token", token, TOKEN_HINT),
    );
    if (made) await refresh();
  }

  /** @param {Watch} watch */
  async function addGold(watch) {
    const count = numberInput(Math.max(USUAL_GOLD, watch.gold_tasks), {
      required: true,
      min: 1,
      max: MOST_GOLD,
    });
    const shuffle = h("input", { type: "checkbox", checked: true });
    const receipt = await formDialog(
      {
        title: "Add gold tasks",
        action: "Add them",
        submit: () =>
          addGoldTasks(id, watch.id, { count: numberIn(count), keep_order: !shuffle.checked }),
      },
      h(
        "p.muted",
        null,
        "These are images of this course that no learner has seen. They look like the project's other tasks, and their answers stay here.",
      ),
      field("Gold tasks in all", count, `The project has ${watch.gold_tasks}.`),
      checkbox(
        shuffle,
        "Have the project give out its tasks in random order, so that these do not all come last",
      ),
    );
    if (!receipt) return;
    await refresh();
    fill(
      outlet,
      success(`Added ${counted(receipt.added, "gold task")}.`),
      warnings(receipt.warnings),
    );
  }

  /** @param {Watch} watch */
  async function stop(watch) {
    if (!confirm(`Stop watching “${watch.title}”? The checks so far stay.`)) return;
    await removeWatch(id, watch.id);
    await refresh();
    add.focus();
  }

  /** @param {Watch} watch */
  function row(watch) {
    const { last_success_at: success, last_error: error } = watch;
    const isFailing = error && (!success || new Date(error.at) > new Date(success));
    /** @param {string} words @param {(watch: Watch) => Promise<void>} act */
    const button = (words, act) =>
      h("button.button.small", { onclick: attempt(outlet, () => act(watch)) }, words);
    return h(
      "li.outlet",
      null,
      h(
        "p",
        null,
        h("strong", null, named(watch.title)),
        " ",
        h("span.hint", null, named(watch.url)),
      ),
      h(
        "p.hint",
        null,
        joined([
          success ? `Last read ${relativeTime(success)}` : "Not read yet",
          counted(watch.checks, "check"),
          counted(watch.gold_tasks, "gold task"),
        ]),
      ),
      error &&
        h(
          isFailing ? "p.notice.alarm" : "p.hint",
          null,
          `Last error, ${relativeTime(error.at)}: `,
          inPlainWords(error),
        ),
      h(
        "div.actions",
        null,
        button("Add gold tasks", addGold),
        button("Change the token", connect),
        button("Stop watching", stop),
      ),
    );
  }

  const { footer, refresh } = liveList(list, {
    fetchPage: async () => ({ items: await listWatches(id, signal), next: null }),
    keyOf: (/** @type {Watch} */ watch) => watch.id,
    row,
    empty: "No project is watched.",
    moreLabel: "",
    signal,
  });
  const add = h("button.button", { onclick: attempt(outlet, () => connect()) }, "Watch a project");
  return formSection(
    "Label Studio",
    h(
      "p.hint",
      null,
      "Annotations of gold tasks, and of tasks with a ground truth, become checks. Annotators are matched to learners by their email address.",
    ),
    list,
    footer,
    outlet,
    h("div.actions", null, add),
  );
}

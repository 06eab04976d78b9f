// Every image of a job: by class, and those that may have text burned into them.

import { counted, h } from "../../player/dom.js";
import { listJobImages } from "../api/jobs.js";
import { attempt, checkbox, disclosure, heading } from "../parts/controls.js";
import { formDialog } from "../parts/dialog.js";
import { imageBrowser } from "../parts/image-browser.js";
import { openRevision } from "./applying.js";
import { imageCard } from "./galleries.js";

/** @typedef {ReturnType<typeof import("./draft.js").createDraft>} Draft */

/** @param {Draft} draft @param {AbortSignal} signal */
export function browsingSection(draft, signal) {
  const { id, result } = draft.job;
  const fetchPage = (/** @type {object} */ query) => listJobImages(id, query, signal);
  const browser = imageBrowser(
    { id, classes: draft.classes, groups: result.class_groups, fetchPage },
    (image) => imageCard(image, draft),
  );
  const details = disclosure("Browse the images", browser.element);
  details.addEventListener("toggle", browser.load, { once: true });
  return h(
    "section.stack",
    null,
    heading("All your images", "Open any of them to correct it."),
    details,
  );
}

/** Courses and downloads are refused until the owner has looked. @param {Draft} draft */
export function burnedInNotice(draft) {
  const found = draft.job.result.dataset.burned_in_text;
  if (!found || found.allowed) return null;
  const outlet = h("div.outlet");
  return h(
    "div.notice.alarm.heading",
    null,
    h(
      "p",
      null,
      `${counted(found.count, "image")} may show a patient's name or other text. Nothing can be published or downloaded until you have looked.`,
    ),
    h(
      "button.button.small",
      { onclick: attempt(outlet, () => lookAt(found, draft)) },
      "Look at them",
    ),
    outlet,
  );
}

/** @param {{count: number, ids: string[]}} found @param {Draft} draft */
function lookAt({ count, ids }, draft) {
  const { job } = draft;
  const areAllNamed = ids.length === count;
  /** @param {{limit: number, cursor: string | null}} query */
  async function namedOnes({ limit, cursor }) {
    const end = Number(cursor) + limit;
    const page = await listJobImages(
      job.id,
      ids.slice(Number(cursor), end).map((id) => ["id", id]),
    );
    return { ...page, total: count, next_cursor: end < count ? `${end}` : null };
  }
  const fetchPage = areAllNamed
    ? namedOnes
    : (/** @type {object} */ query) => listJobImages(job.id, query);
  const browser = imageBrowser(
    { id: `${job.id} text`, classes: [], groups: {}, fetchPage },
    (image) => imageCard(image, draft),
  );
  const looked = h("input", { type: "checkbox", required: true });
  const submit = () =>
    openRevision(job, { keep: true, fields: { dataset: { allow_burned_in_text: true } } });
  browser.load();
  return formDialog(
    { title: "Is there text in these pictures?", action: "Allow them", wide: true, submit },
    h(
      "p.muted",
      null,
      "Open each, and strike any that shows a name, a date of birth or a record number.",
      !areAllNamed && " There are too many to list apart, so these are all your images.",
    ),
    browser.element,
    checkbox(looked, "I have looked, and learners may see those that I have not struck"),
  );
}

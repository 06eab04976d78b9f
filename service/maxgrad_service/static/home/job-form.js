// The form that starts a job, or changes an earlier one and sends it again with its uploads.

import { fill, h } from "../../player/dom.js";
import { Problem } from "../api/problem.js";
import { teach } from "../api/jobs.js";
import { openRevision } from "../job/applying.js";
import { createDraft } from "../job/draft.js";
import { attempt, checkbox, disclosure, field, form } from "../parts/controls.js";
import { choose } from "../parts/dialog.js";
import { editedGuide, guideFields, wholeGuide } from "../parts/guide-form.js";
import { uploadName } from "../parts/plain-words.js";
import { dropZone } from "./drop-zone.js";
import { LABEL_FILE } from "./dropped-files.js";
import { requestOptions, SAMPLE, setAt, valueAt } from "./options.js";
import { createUploader } from "./uploader.js";

// A review sets these, so the form shows one only where the earlier job has it.
const REVIEW = ["dataset.exclude", "teacher.include", "dataset.relabel", "dataset.confirm"];
// A lesson that keeps its images would not show a change of these.
const NEED_A_FRESH_CHOICE = [
  ...["task", "teacher.method", "holdout", "dataset.uri", "dataset.labels", "dataset.label_files"],
  ...["dataset.label_column", "dataset.group_column", "dataset.format"],
];
const LABEL_STUDIO_PROJECT = /^\s*https?:\/\/.*\/projects\/\d+\b/i;
const isUpload = (uri) => uri?.startsWith("upload:");
const sentBefore = (uri) => ({ uri, name: isUpload(uri) ? (uploadName(uri) ?? "Your file") : uri });

/** A job's request, with the changes that wait on its page. */
function withPendingChanges(job) {
  if (!job.result) return job.request;
  const { guide, ...pending } = createDraft(job).revision();
  const request = { ...job.request, guide: guide ?? job.request.guide };
  for (const path of [...REVIEW, "teacher.budget"]) {
    const name = path.split(".")[1];
    if (name in pending) setAt(request, path, pending[name]);
  }
  return request;
}

export function jobForm(signal, earlier) {
  const before = earlier ? withPendingChanges(earlier) : { dataset: { sample: SAMPLE } };
  const { uri, labels } = before.dataset;
  const chosen = { labels: labels && sentBefore(labels) };
  if (isUpload(uri)) {
    // A label file that was sent without its images stays, when they are added.
    chosen[!labels && LABEL_FILE.test(uploadName(uri)) ? "labels" : "images"] = sentBefore(uri);
  }
  const outlet = h("div.outlet");
  const uploader = createUploader(outlet, signal);
  const options = requestOptions(before);
  const afresh = h("input", { type: "checkbox" });
  const firstGuide = wholeGuide(before.guide);
  let guide = firstGuide;
  let sending = null; // a change of files stops whatever was being sent
  signal.addEventListener("abort", () => sending?.abort());

  const reference = h("input", {
    value: !isUpload(uri) && uri,
    placeholder: "A folder, https://…, s3://… or a Label Studio project",
    spellcheck: "false",
    autocapitalize: "none",
    oninput: () => zone.change({ images: undefined }),
  });
  const task = options.field("task");
  const token = options.field("dataset.token");
  function offerToken() {
    token.hidden = token.querySelector("input").disabled = !LABEL_STUDIO_PROJECT.test(
      reference.value,
    );
  }
  offerToken();
  const zone = dropZone(chosen, ({ images }) => {
    if (images) reference.value = "";
    offerToken();
    sending?.abort();
    uploader.cancel();
    fill(outlet);
  });

  async function source() {
    const typed = reference.value.trim();
    const listed = earlier && !uri; // its images were listed one by one, and the service has them
    if (!chosen.images && !chosen.labels && !typed && !listed) {
      throw new Problem({ detail: "Drop an archive or a folder, or give a path or URL, first." });
    }
    const images = chosen.images ? await uploader.uriOf(chosen.images) : typed;
    const table = chosen.labels ? await uploader.uriOf(chosen.labels) : null;
    // A label file alone is a dataset too, if it gives each image's URL.
    return images ? { uri: images, labels: table } : { uri: table, labels: null };
  }

  /** A new job gets what is filled in. An earlier one gets only what has changed. */
  async function request(datasetSource) {
    const values = options.values();
    for (const [name, value] of Object.entries(await datasetSource())) {
      values.push({
        path: `dataset.${name}`,
        value,
        changed: value !== (before.dataset[name] ?? null),
      });
    }
    if (guide !== firstGuide) values.push({ path: "guide", value: guide, changed: true });
    const fields = {};
    for (const { path, value, changed } of values) {
      if (earlier ? changed : value !== null) setAt(fields, path, value);
    }
    if (earlier && !uri && fields.dataset?.uri) fields.dataset.items = null;
    return fields;
  }

  /** Whether the lesson keeps its images, or null if the person thinks again. */
  async function keepsImages(fields) {
    if (!earlier?.result || afresh.checked) return false;
    if (NEED_A_FRESH_CHOICE.every((path) => valueAt(fields, path) === undefined)) return true;
    const answer = await choose(
      "Choose the images afresh?",
      "What you changed decides which images are taught and which are asked. It has its full effect only in a fresh choice.",
      ["Choose afresh", "Keep the images"],
    );
    return answer === null ? null : answer === 1;
  }

  const start = (datasetSource) =>
    attempt(outlet, async () => {
      if (!element.reportValidity()) return;
      const wanted = (sending = new AbortController()).signal;
      const fields = await request(datasetSource);
      const keep = await keepsImages(fields);
      if (keep === null) return;
      await uploader.handOver([fields.dataset?.uri, fields.dataset?.labels], async () => {
        if (earlier) await openRevision(earlier, { fields, keep }, { signal: wanted });
        else location.hash = `#/jobs/${(await teach(fields, wanted)).id}`;
      });
    });

  const pair = (...paths) => h("div.pair.wraps", null, paths.map(options.field));
  const part = (title) => h("h3.part", null, title);
  const more = disclosure(
    "More options",
    part("Reading the labels"),
    pair("dataset.label_column", "dataset.image_column"),
    pair("dataset.label_files", "dataset.image_folder"),
    pair("dataset.group_column", "dataset.label_separator"),
    pair("dataset.format", "dataset.encoding"),
    options.field("dataset.headers"),
    part("Classes"),
    pair("dataset.classes", "dataset.class_names"),
    pair("dataset.class_groups", "dataset.sample"),
    part("Pictures"),
    pair("dataset.scale", "dataset.bands"),
    options.field("display_size"),
    part("The lesson"),
    pair("quiz_size", "holdout"),
    options.field("teacher.method"),
    REVIEW.filter((path) => Object.keys(valueAt(before, path) ?? []).length).map(options.field),
  );
  more.open = Boolean(earlier);
  const demo = () => ({
    uri: task.querySelector("select").value === "name" ? "demo:moths" : "demo:moth-boxes",
  });
  const element = form(
    "form.box.stack.job-form",
    { "aria-label": "New lesson" },
    zone.element,
    field("Or a path or URL", reference),
    token,
    h("div.pair.uneven", null, task, options.field("teacher.budget")),
    disclosure(
      "Guide for learners",
      guideFields(guide, [], (path, text) => (guide = editedGuide(guide, path, text))),
      h("p.hint", null, "You can add a note on each class once the lesson is made."),
    ),
    more,
    earlier?.result &&
      h(
        "div.field",
        null,
        checkbox(afresh, "Choose the images afresh"),
        h(
          "p.hint",
          null,
          "Otherwise the lesson keeps the images that you reviewed. Your corrections stay either way.",
        ),
      ),
    outlet,
    h(
      "div.actions",
      null,
      h(
        "button.button.primary",
        { onclick: start(source) },
        earlier ? "Send it again" : "Make the lesson",
      ),
      earlier
        ? h("a.button", { href: `#/jobs/${earlier.id}` }, "Back")
        : h("button.button", { type: "button", onclick: start(demo) }, "Try the demo"),
    ),
    !earlier &&
      h(
        "p.hint",
        null,
        `A large dataset is sampled: up to ${SAMPLE} images a class. You can then ask for all of it.`,
      ),
  );
  return element;
}

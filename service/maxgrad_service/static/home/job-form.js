// The form that starts a job, or changes an earlier one and sends it again with its uploads.

import { fill, h } from "../../player/dom.js";
import { Problem } from "../api/http.js";
import { revise, teach } from "../api/jobs.js";
import { attempt, disclosure, field, form } from "../parts/controls.js";
import { guideFields, wholeGuide } from "../parts/guide-form.js";
import { uploadName } from "../parts/plain-words.js";
import { dropZone } from "./drop-zone.js";
import { LABEL_FILE } from "./dropped-files.js";
import { requestOptions, SAMPLE, setAt, valueAt } from "./options.js";
import { createUploader } from "./uploader.js";

// A review sets these, so the form shows one only where the earlier job has it.
const REVIEW = ["dataset.exclude", "teacher.include", "dataset.relabel", "dataset.confirm"];
const isUpload = (uri) => uri?.startsWith("upload:");
const sentBefore = (uri) => ({ uri, name: isUpload(uri) ? (uploadName(uri) ?? "Your file") : uri });

export function jobForm(signal, earlier) {
  const before = earlier?.request ?? { dataset: { sample: SAMPLE } };
  const { uri, labels } = before.dataset;
  const chosen = { labels: labels && sentBefore(labels) };
  if (isUpload(uri)) {
    // A label file that was sent without its images stays, when they are added.
    chosen[!labels && LABEL_FILE.test(uploadName(uri)) ? "labels" : "images"] = sentBefore(uri);
  }
  const outlet = h("div.outlet");
  const uploader = createUploader(outlet, signal);
  const options = requestOptions(before);
  const guideChanges = {};
  let sending = null; // a change of files stops whatever was being sent

  const reference = h("input", {
    value: !isUpload(uri) && uri,
    placeholder: "/data/birds, https://… or s3://…",
    spellcheck: "false",
    autocapitalize: "none",
    oninput: () => zone.change({ images: undefined }),
  });
  const zone = dropZone(chosen, ({ images }) => {
    if (images) reference.value = "";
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
    for (const [name, value] of Object.entries(guideChanges))
      values.push({ path: `guide.${name}`, value, changed: true });
    const fields = {};
    for (const { path, value, changed } of values) {
      if (earlier ? changed : value !== null) setAt(fields, path, value);
    }
    if (earlier && !uri && fields.dataset?.uri) fields.dataset.items = null;
    return fields;
  }

  const start = (datasetSource) =>
    attempt(outlet, async () => {
      if (!element.reportValidity()) return;
      sending = new AbortController();
      const wanted = AbortSignal.any([signal, sending.signal]);
      const fields = await request(datasetSource);
      const job = await uploader.handOver([fields.dataset?.uri, fields.dataset?.labels], () =>
        earlier ? revise(earlier.id, { fields }, wanted) : teach(fields, wanted),
      );
      location.hash = `#/jobs/${job.id}`;
    });

  const pair = (...paths) => h("div.pair", null, paths.map(options.field));
  const more = disclosure(
    "More options",
    pair("dataset.label_column", "dataset.image_column"),
    pair("dataset.label_files", "dataset.image_folder"),
    pair("dataset.classes", "dataset.class_names"),
    options.field("dataset.sample"),
    pair("dataset.group_column", "dataset.encoding"),
    pair("quiz_size", "holdout"),
    pair("dataset.format", "teacher.method"),
    options.field("display_size"),
    options.field("dataset.headers"),
    REVIEW.filter((path) => Object.keys(valueAt(before, path) ?? []).length).map(options.field),
  );
  more.open = Boolean(earlier);
  const demo = () => ({ uri: "demo:moths" });
  const element = form(
    "form.box.stack.job-form",
    { "aria-label": "New lesson" },
    zone.element,
    h(
      "div.pair.uneven",
      null,
      field("Or a path or URL", reference),
      options.field("teacher.budget"),
    ),
    disclosure(
      "Guide for learners",
      guideFields(wholeGuide(before.guide), [], (changes) => Object.assign(guideChanges, changes)),
      h("p.hint", null, "You can add a note on each class once the lesson is made."),
    ),
    more,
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

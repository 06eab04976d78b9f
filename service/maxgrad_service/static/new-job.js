// The form that uploads a dataset, or names one, and starts a job.

import { fill, h, named } from "../player/dom.js";
import { Problem, teach, upload } from "./api.js";
import { attempt, field } from "./controls.js";
import { dropZone } from "./drop-zone.js";
import { alarm } from "./notices.js";
import { percent } from "./wording.js";

const METHODS = {
  "maxgrad-aligned": "Aligned MaxGrad (recommended)",
  maxgrad: "MaxGrad as published (slow)",
  coverage: "Coverage",
  random: "Random",
};

export function newJobForm(signal) {
  const outlet = h("div.outlet");
  const reference = h("input", {
    placeholder: "/data/birds, https://… or s3://…",
    spellcheck: "false",
    autocapitalize: "none",
    oninput: () => zone.clear(),
  });
  const zone = dropZone({
    onChoose() {
      reference.value = "";
      fill(outlet);
    },
    refuse: (detail) => fill(outlet, alarm({ detail })),
  });
  const budget = h("input", { type: "number", min: 1, placeholder: "Automatic" });
  const quizSize = h("input", { type: "number", min: 0, max: 1000, value: 20 });
  const labels = h("input", { type: "file" });
  const labelColumn = h("input", { placeholder: "Automatic", autocapitalize: "none" });
  const method = h(
    "select",
    null,
    Object.entries(METHODS).map(([value, name]) => h("option", { value }, name)),
  );

  async function send(file) {
    const [bar, sent] = [h("div.bar"), h("span")];
    fill(outlet, h("p.hint", { role: "status" }, "Uploading ", named(file.name), "… ", sent), bar);
    const showShare = (share) => {
      bar.style.setProperty("--share", share);
      sent.textContent = percent(share);
    };
    return (await upload(file, showShare, signal)).uri;
  }

  async function namedDataset() {
    const file = zone.file();
    if (!file && !reference.value.trim()) {
      throw new Problem({ detail: "Drop an archive, or give a path or URL, first." });
    }
    const dataset = {
      uri: file ? await send(file) : reference.value.trim(),
      labels: labels.files.length ? await send(labels.files[0]) : undefined,
      label_column: labelColumn.value.trim() || undefined,
    };
    // An upload has no name of its own, so the list of jobs would have nothing to show.
    return { dataset, metadata: file && { name: file.name } };
  }

  const start = (source) =>
    attempt(outlet, async () => {
      if (!form.reportValidity()) return;
      const number = (input) => (input.value === "" ? undefined : input.valueAsNumber);
      const teacher = { method: method.value, budget: number(budget) };
      const job = await teach(
        { ...(await source()), teacher, quiz_size: number(quizSize) },
        signal,
      );
      location.hash = `#/jobs/${job.id}`;
    });

  const more = h(
    "details",
    null,
    h("summary", null, "More options"),
    h(
      "div.stack",
      null,
      field("Label file", labels, "A CSV or JSON file, if the labels are not inside the archive."),
      h("div.pair", null, field("Label column", labelColumn), field("Quiz images", quizSize)),
      field("Teacher", method),
    ),
  );
  const demo = () => ({ dataset: { uri: "demo:moths" } });
  const form = h(
    "form.box.stack",
    { "aria-label": "New lesson", onsubmit: (event) => event.preventDefault() },
    zone.element,
    h(
      "div.pair.uneven",
      null,
      field("Or a path or URL", reference),
      field("Lesson images", budget),
    ),
    more,
    outlet,
    h(
      "div.actions",
      null,
      h("button.button.primary", { onclick: start(namedDataset) }, "Make the lesson"),
      h("button.button", { type: "button", onclick: start(demo) }, "Try the demo"),
    ),
  );
  // The browser can point at a faulty value only where it is in view.
  quizSize.addEventListener("invalid", () => (more.open = true));
  return form;
}

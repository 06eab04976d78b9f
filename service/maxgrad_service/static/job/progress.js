// A job at work.

import { fill, h, named } from "../../player/dom.js";
import { cancelJob, readiness } from "../api/jobs.js";
import { attempt } from "../parts/controls.js";
import { outage, warning } from "../parts/notices.js";
import { jobTitle } from "../parts/wording.js";

const STAGES = {
  queued: "Waiting for a worker",
  reading: "Reading the dataset",
  embedding: "Looking at every image",
  selecting: "Choosing the lesson",
  evaluating: "Testing it on simulated students",
};
const PATIENCE_MS = 15_000; // before asking the service why nothing has started

export function progressView(first, signal) {
  const stages = h("ol.stages");
  const announcement = h("p.unseen", { role: "status" });
  const [trouble, outlet] = [h("div.outlet", { role: "status" }), h("div.outlet")];
  const element = h(
    "div.page.narrow.stack",
    null,
    h("p.eyebrow", null, named(jobTitle(first))),
    h("h1", null, "Making the lesson"),
    h("div.box", null, stages, announcement),
    trouble,
    outlet,
    h(
      "div.actions",
      null,
      h("button.button", { onclick: attempt(outlet, () => cancelJob(first.id)) }, "Cancel"),
      h(
        "p.hint",
        null,
        "You can close this page: the job goes on, and this link leads back to it.",
      ),
    ),
  );
  let queuedSince = performance.now();
  let down = false;

  function show({ status, progress }) {
    const current = status === "queued" ? "queued" : (progress?.stage ?? "reading");
    const names = { ...STAGES, [current]: STAGES[current] ?? current }; // a later release may add stages
    const reached = Object.keys(names).indexOf(current);
    const row = (name, index) =>
      index === reached
        ? currentStage(name, status === "queued" ? null : progress)
        : h(index < reached ? "li.done" : "li", null, name);
    fill(stages, Object.values(names).map(row));
    if (announcement.textContent !== names[current]) announcement.textContent = names[current];

    if (down || status !== "queued") fill(trouble);
    down = false;
    if (status === "queued" && performance.now() - queuedSince > PATIENCE_MS) {
      queuedSince = performance.now();
      readiness(signal).then(
        () => fill(trouble),
        ({ detail }) => fill(trouble, warning(detail)),
      );
    }
  }

  function showOutage(problem) {
    if (!down) fill(trouble, outage(problem));
    down = true;
  }

  show(first);
  return { element, show, showOutage };
}

function currentStage(name, progress) {
  const { done = 0, total = 0 } = progress ?? {};
  const count = [done, total].filter((n) => n || total).map((n) => n.toLocaleString("en"));
  return h(
    "li",
    { "aria-current": "step" },
    name,
    h("span.hint", null, count.join(" of ")),
    total > 0 && h("div.bar", { "--share": done / total }),
  );
}

// The person's last word: what is struck and required, and the bar that selects again.

import { fill, h, named } from "../player/dom.js";
import { revise } from "./api.js";
import { attempt, field, icon } from "./controls.js";
import { sourceOf } from "./draft.js";

export function changesSection(draft) {
  const budget = h("input", {
    type: "number",
    min: 1,
    oninput: () => draft.setBudget(Math.round(budget.valueAsNumber) || draft.original.budget),
    onblur: () => (budget.value = draft.current().budget),
  });
  const imageId = h("input", {
    placeholder: "class/image.jpg",
    required: true,
    autocapitalize: "none",
  });
  const lists = h("div.outlet");

  function onsubmit(event) {
    event.preventDefault();
    draft.mark(event.submitter.value, imageId.value.trim(), true);
    imageId.value = "";
  }

  const chip = (list, id) =>
    h(
      "li",
      null,
      named(id),
      h(
        "button.plain",
        { "aria-label": `Withdraw ${id}`, onclick: () => draft.mark(list, id, false) },
        icon("strike"),
      ),
    );
  const chips = (title, list, ids) =>
    ids.length > 0 && [
      h("h3", null, title),
      h(
        "ul.tags",
        null,
        ids.map((id) => chip(list, id)),
      ),
    ];
  draft.watch((now) => {
    if (document.activeElement !== budget) budget.value = now.budget;
    fill(
      lists,
      chips("Required, in this order", "include", now.include),
      chips("Struck", "exclude", now.exclude),
    );
  });

  return h(
    "section.stack.changes",
    null,
    h("h2", null, "Have the last word"),
    h(
      "p.muted",
      null,
      "A struck image is left out. A required one is taught first, and is never in the quiz.",
    ),
    h(
      "div.inline",
      null,
      field("Lesson images", budget),
      h(
        "form.inline",
        { onsubmit },
        field("Any image, by its id", imageId),
        h("button.button", { value: "include" }, "Require"),
        h("button.button", { value: "exclude" }, "Strike"),
      ),
    ),
    lists,
  );
}

export function changesBar(jobId, draft) {
  const [summary, outlet] = [h("p", { role: "status" }), h("div.outlet")];
  async function selectAgain() {
    const { budget, ...lists } = draft.current();
    // An untouched budget is not sent, so that an automatic one stays automatic.
    const job = await revise(
      jobId,
      budget === draft.original.budget ? lists : { ...lists, budget },
    );
    sourceOf(job.id).save(jobId);
    location.hash = `#/jobs/${job.id}`;
  }
  const bar = h(
    "div.changes-bar",
    null,
    outlet,
    summary,
    h("button.button", { onclick: draft.undo }, "Undo"),
    h("button.button.primary", { onclick: attempt(outlet, selectAgain) }, "Select again"),
  );
  draft.watch((now) => {
    summary.textContent = differences(draft.original, now).join(", ");
    bar.hidden = !summary.textContent;
    fill(outlet);
  });
  return bar;
}

function differences(before, now) {
  const onlyIn = (one, other, list) => one[list].filter((id) => !other[list].includes(id)).length;
  const counts = {
    struck: onlyIn(now, before, "exclude"),
    required: onlyIn(now, before, "include"),
    withdrawn: onlyIn(before, now, "exclude") + onlyIn(before, now, "include"),
  };
  const parts = Object.entries(counts)
    .filter(([, n]) => n)
    .map(([word, n]) => `${n} ${word}`);
  if (!parts.length && now.include.some((id, index) => id !== before.include[index]))
    parts.push("New order");
  return now.budget === before.budget ? parts : [...parts, `budget ${now.budget}`];
}

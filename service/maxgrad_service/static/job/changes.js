// The lesson's length, any image by its name, and the list of every decision so far.

import { fill, h, named } from "../../player/dom.js";
import { getLabel } from "../api/jobs.js";
import { attempt, field, form, heading, icon, reveal } from "../parts/controls.js";
import { alarm } from "../parts/notices.js";
import { captionOf } from "../parts/wording.js";
import { requireImage } from "./marks.js";

const LISTS = {
  relabel: "Corrected labels",
  confirm: "Confirmed labels",
  swap: "Swapped",
  include: "Required",
  exclude: "Struck",
  hide_heatmaps: "Without a heat map",
};

export function changesSection(draft) {
  const budget = h("input", {
    type: "number",
    min: 1,
    oninput: () => draft.setBudget(Math.round(budget.valueAsNumber) || draft.original.budget),
    onblur: () => (budget.value = draft.current().budget),
  });
  const lists = h("div.outlet", { tabindex: -1 });

  function chip(part, id, target) {
    function onclick() {
      draft.withdraw(part, id);
      lists.focus();
    }
    const button = h("button.plain", { "aria-label": `Withdraw ${id}`, onclick }, icon("strike"));
    return h(
      "li",
      null,
      h(
        "span",
        null,
        named(id),
        target !== undefined && [" → ", named(target.id ?? captionOf({ label: target }))],
      ),
      button,
    );
  }
  function chips(part, held) {
    const entries = Array.isArray(held) ? held.map((id) => [id]) : Object.entries(held);
    return (
      entries.length > 0 && [
        h("h3", null, LISTS[part]),
        h(
          "ul.tags",
          null,
          entries.map((entry) => chip(part, ...entry)),
        ),
      ]
    );
  }
  draft.watch((now) => {
    if (document.activeElement !== budget) budget.value = now.budget;
    fill(
      lists,
      Object.keys(LISTS).map((part) => chips(part, now[part])),
    );
  });

  const outlet = h("div.outlet");
  return h(
    "section.stack.changes",
    null,
    heading(
      "Have the last word",
      "A struck image is left out. A required one is taught, and is never in the quiz.",
    ),
    h("div.inline", null, field("Lesson images", budget), byNameForm(draft, outlet)),
    outlet,
    lists,
  );
}

function byNameForm(draft, outlet) {
  const name = h("input", {
    placeholder: draft.job.result.teaching_set[0].id,
    required: true,
    autocapitalize: "none",
  });

  async function mark(list, id) {
    let image = { id };
    try {
      image = await getLabel(draft.job.id, id);
    } catch (problem) {
      if (problem.code === "unknown_image") return offerNearest(list, id, problem.choices);
      if (problem.code !== "no_review") throw problem; // an older lesson has no list of its images
    }
    if (list === "include") await requireImage(image, draft);
    else draft.mark(list, [image.id], true);
    if (draft.current()[list].includes(image.id)) name.value = "";
    name.focus();
  }

  function offerNearest(list, id, nearest) {
    const offer = ({ label }) =>
      h("button.button.small", { onclick: attempt(outlet, () => mark(list, label)) }, named(label));
    const detail = `No image is called “${id}”. Did you mean one of these?`;
    reveal(outlet, alarm({ detail }), h("div.actions", null, nearest.map(offer)));
  }

  const button = (list, words) =>
    h(
      "button.button",
      { onclick: attempt(outlet, () => name.reportValidity() && mark(list, name.value.trim())) },
      words,
    );
  return form(
    "form.inline",
    null,
    field("Any image, by its name", name),
    button("include", "Require"),
    button("exclude", "Strike"),
  );
}

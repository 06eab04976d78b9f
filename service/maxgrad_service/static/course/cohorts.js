// Cohorts: choosing the one that is shown, and naming one.

import { fill, h } from "../../player/dom.js";
import { stored } from "../../player/storage.js";
import { getOverview } from "../api/courses.js";
import { select } from "../parts/controls.js";
import { figure } from "../parts/wording.js";
import { learnerCount } from "./wording.js";

/** @typedef {import("../api/shapes.js").Overview} Overview */

let lists = 0;

/**
 * The cohort that a course's roster, results and downloads are held to, in this tab.
 * @param {Overview} overview Of all whom this person may see.
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
export function cohortChooser(overview, onChange, signal) {
  const memory = stored("sessionStorage", `cohort:${overview.id}`);
  const element = h("span.chooser");
  let [cohorts, shown] = [overview.cohorts, ""];
  /** @returns {string | null} */
  const chosen = () => cohorts.find(({ name }) => name === memory.load())?.name ?? overview.cohort;

  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    memory.save(target.value || null);
    onChange();
  }
  function draw() {
    const options = cohorts.map(({ name, learners }) => [
      name,
      `${name} (${figure(learnerCount(learners))})`,
    ]);
    element.hidden = !options.length || overview.cohort !== null;
    if (shown === JSON.stringify(options) || element.contains(document.activeElement)) return;
    shown = JSON.stringify(options);
    fill(
      element,
      select([["", "Every cohort"], ...options], chosen(), { "aria-label": "Cohort", onchange }),
    );
  }
  draw();
  return {
    element,
    chosen,
    /** Fetches the cohorts again. @returns {Promise<Overview>} that of the chosen one */
    async refresh() {
      const whole = await getOverview(overview.id, null, signal);
      ({ cohorts } = whole);
      draw();
      return chosen() === whole.cohort ? whole : getOverview(overview.id, chosen(), signal);
    },
  };
}

/**
 * A field's control that offers the cohorts that exist, and the list to place beside it.
 * @param {Overview} overview
 * @param {string | null} value
 */
export function cohortInput({ cohorts }, value) {
  const id = `cohorts-${++lists}`;
  const input = h("input", { value, list: id, maxlength: 200, autocomplete: "off" });
  const same = (/** @type {{name: string}} */ { name }) =>
    name.toLowerCase() === input.value.trim().toLowerCase();
  return {
    input,
    list: h(
      "datalist",
      { id },
      cohorts.map(({ name }) => h("option", { value: name })),
    ),
    read: () => cohorts.find(same)?.name ?? (input.value.trim() || null),
  };
}

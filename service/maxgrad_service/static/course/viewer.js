// What a supervisor's link shows: the roster and the results, with nothing to change.

import { fill, h, named } from "../../player/dom.js";
import { exactPercent } from "../../player/percent.js";
import { getOverview } from "../api/courses.js";
import { viewWith } from "../api/key.js";
import { joined, tabBar } from "../parts/controls.js";
import { drawLearner } from "./learner.js";
import { resultsTab } from "./results.js";
import { rosterSection } from "./roster.js";

const TABS = [
  ["learners", "Learners"],
  ["results", "Results"],
];

/**
 * @param {HTMLElement} view
 * @param {AbortSignal} signal
 * @param {string} id
 * @param {string} token
 * @param {string} tab
 * @param {string} [learner]
 */
export async function showToViewer(view, signal, id, token, tab = "learners", learner) {
  viewWith(token);
  const overview = await getOverview(id, null, signal);
  const scene = { overview, course: null, base: `#/view/${id}/${token}`, signal };
  if (learner) return drawLearner(view, scene, learner);
  const title = overview.title ?? "Course";
  const about = [
    overview.cohort && ["Cohort ", named(overview.cohort)],
    !overview.is_study && `Pass mark ${exactPercent(overview.pass_mark)}`,
    "This link shows results, and changes nothing",
  ];
  const content = tab === "results" ? await resultsTab(scene) : rosterSection(scene).element;
  document.title = `${title} · maxgrad`;
  fill(
    view,
    h(
      "div.page.wide.stack",
      null,
      h("header", null, h("h1", null, named(title)), h("p.muted", null, joined(about))),
      tabBar(scene.base, TABS, tab),
      h("div.sections", null, content),
    ),
  );
}

// A study's report. The conclusion is the service's: this page never picks a winner itself.

import { counted, h, named } from "../../player/dom.js";
import { formSection, headerRow, scrolling } from "../parts/controls.js";
import { histogram } from "../parts/histogram.js";
import { duration, figure } from "../parts/wording.js";

const tenths = (share) =>
  (100 * share)
    .toFixed(1)
    .replace(/^-(0\.0)$/, "$1")
    .replace("-", "−");
const signed = (share) => (share >= 0.0005 ? "+" : "") + tenths(share);

export function studySections({ arms, comparisons, people_needed, winner, conclusion }) {
  const tallest = Math.max(...arms.flatMap((arm) => arm.histogram.map(({ count }) => count)));
  return h(
    "div.stack",
    null,
    h(winner ? "p.notice.success.conclusion" : "p.notice.info.conclusion", null, conclusion),
    h(
      "div.panels",
      null,
      arms.map((arm) => armPanel(arm, tallest)),
    ),
    h("div.halves", null, differences(comparisons), peopleNeeded(people_needed)),
  );
}

function armPanel(arm, tallest) {
  const fact = (name, value) => h("div", null, h("dt", null, name), h("dd", null, value));
  return h(
    "section.box.stack.arm",
    null,
    h("h2", null, named(arm.name)),
    h(
      "div",
      null,
      h("p.big-figure", null, arm.mean === null ? "–" : `${tenths(arm.mean)}%`),
      h(
        "p.hint",
        null,
        "Mean exam score (the dashed line)",
        arm.interval && `; 95% interval ${arm.interval.map(tenths).join(" to ")}`,
      ),
    ),
    arm.finished > 0 && histogram(arm.histogram, { mark: arm.mean, tallest }),
    h(
      "dl.arm-facts",
      null,
      fact("Started", figure(arm.started)),
      fact("Finished", figure(arm.finished)),
      fact("Dropped out so far", figure(arm.dropped_out)),
      fact("Median time", arm.median_seconds === null ? "–" : duration(arm.median_seconds)),
    ),
  );
}

function differences(comparisons) {
  const row = ({ arm, against, difference, interval, clear }) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, named(arm), h("span.muted", null, " against "), named(against)),
      h("td", null, difference === null ? "–" : signed(difference)),
      h("td.unbroken", null, interval ? interval.map(signed).join(" to ") : "–"),
      h(
        "td.unbroken",
        null,
        clear ? h("strong", null, "Clear") : interval ? "Not clear" : "Too few scores",
      ),
    );
  return formSection(
    "Differences",
    scrolling(
      "Differences",
      h(
        "table.list",
        null,
        headerRow("Arm", "Points", "95% interval", "Verdict"),
        h("tbody", null, comparisons.map(row)),
      ),
    ),
    h(
      "p.hint",
      null,
      "“Not clear” does not mean equal: the true difference may lie anywhere in the interval.",
    ),
  );
}

function peopleNeeded(rows) {
  const row = ({ difference, per_arm }) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, counted(Math.round(100 * difference), "point")),
      h("td", null, figure(per_arm)),
    );
  return formSection(
    "People needed",
    h(
      "table.list",
      null,
      headerRow("To see a difference of", "Finishers an arm"),
      h("tbody", null, rows.map(row)),
    ),
    h(
      "p.hint",
      null,
      `To see it four times in five, with scores that spread by ${Math.round(100 * rows[0].standard_deviation)} points.`,
    ),
  );
}

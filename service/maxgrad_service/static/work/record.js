// How one person is doing in their real work.

import { counted, h } from "../../player/dom.js";
import { percent } from "../../player/percent.js";
import { mistakeList } from "../course/confusions.js";
import { formSection } from "../parts/controls.js";
import { warning } from "../parts/notices.js";
import { range, relativeTime } from "../parts/wording.js";

/** @typedef {import("../api/shapes.js").Work} Work */

/** For the roster. @param {Work} work */
export const workSummary = ({ right, asked, trend, slipped }) =>
  h(
    "div.work",
    null,
    asked > 0 && [
      h("strong", null, percent(right / asked)),
      " ",
      h("span.hint", null, `of ${asked}`),
      " ",
    ],
    slipped
      ? h("span.status", { "data-status": "failed" }, "Slipped")
      : trend && trend !== "steady" && h("span.hint", null, trend),
  );

/** @param {Work} work */
export function workSection({ right, asked, interval, trend, confused, slipped, last_check_at }) {
  return formSection(
    "Real work",
    slipped &&
      warning(
        "Their work has fallen clearly under the pass mark. Their link now leads to a refresher, and passing its exam clears this.",
      ),
    asked > 0 && h("p.big-figure", null, percent(right / asked)),
    h(
      "p.hint",
      null,
      asked
        ? `${right} right in their last ${counted(asked, "check")}, so likely ${range(interval)} (95% interval).`
        : "No recent checks.",
      trend && ` The trend is ${trend}.`,
      last_check_at && ` Last checked ${relativeTime(last_check_at)}.`,
    ),
    confused.length > 0 && mistakeList(confused),
  );
}

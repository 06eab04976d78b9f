// Shares between 0 and 1, as lines over a count of images.

import { svg } from "../../player/dom.js";
import { percent } from "../../player/percent.js";

const HEIGHT = 170;

/** Each of `series` is `{kind, points}`, and each point `{x, share, words}`. */
export function lineChart(series, { axis, description, width = 300 }) {
  const plot = { left: 36, right: width - 8, top: 8, bottom: HEIGHT - 36 };
  const all = series.flatMap(({ points }) => points);
  const shares = all.map((point) => point.share);
  const levels = axisLevels(Math.min(...shares), Math.max(...shares));
  const longest = Math.max(...all.map((point) => point.x));
  const x = (count) => plot.left + ((plot.right - plot.left) * count) / longest;
  const y = (share) =>
    plot.bottom - ((plot.bottom - plot.top) * (share - levels[0])) / (levels.at(-1) - levels[0]);
  const stride = roundStep(longest / 5);
  const counts = Array.from(
    { length: Math.floor(longest / stride) + 1 },
    (_, index) => index * stride,
  );

  const line = ({ kind, points }) =>
    svg(
      `g.${kind}`,
      null,
      svg("polyline", {
        points: points.map((point) => `${x(point.x)},${y(point.share)}`).join(" "),
      }),
      points.map((point) =>
        svg(
          "circle",
          { cx: x(point.x), cy: y(point.share), r: 2.5 },
          svg("title", null, point.words),
        ),
      ),
    );
  return svg(
    "svg.curve",
    { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": description },
    levels.map((share) => [
      svg("line", { x1: plot.left, x2: plot.right, y1: y(share), y2: y(share) }),
      svg("text", { x: plot.left - 6, y: y(share) + 4, "text-anchor": "end" }, percent(share)),
    ]),
    counts.map((count) =>
      svg("text", { x: x(count), y: plot.bottom + 16, "text-anchor": "middle" }, count),
    ),
    svg("text", { x: x(longest / 2), y: HEIGHT - 3, "text-anchor": "middle" }, axis),
    series.map(line),
  );
}

/** The least of 1, 2, 5, 10, 20… that is no less than `rough`. */
function roundStep(rough) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(rough)));
  return [1, 2, 5, 10].map((digit) => digit * power).find((step) => step >= rough);
}

/** At least two round shares that enclose the data. */
function axisLevels(lowest, highest) {
  const step = Math.min(20, Math.max(10, roundStep((100 * (highest - lowest)) / 4)));
  const first = Math.min(100 - step, Math.floor((100 * lowest) / step) * step);
  const count = Math.max(1, Math.ceil((100 * highest - first) / step));
  return Array.from({ length: count + 1 }, (_, index) => (first + index * step) / 100);
}

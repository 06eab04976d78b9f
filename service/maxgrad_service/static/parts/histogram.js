// How many people got each exam score.

import { counted, svg } from "../../player/dom.js";
import { percent } from "../../player/percent.js";

const [WIDTH, HEIGHT] = [300, 150];
const PLOT = { left: 14, right: WIDTH - 16, top: 16, bottom: HEIGHT - 22 };

/** Histograms that are compared share one `tallest`. `mark` is a score to draw a line at. */
export function histogram(bins, { mark, tallest = Math.max(...bins.map((bin) => bin.count)) }) {
  const x = (score) => PLOT.left + (PLOT.right - PLOT.left) * score;
  const y = (count) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * count) / Math.max(tallest, 1);
  const filled = bins.filter((bin) => bin.count > 0);
  const inWords = ({ low, high, count }) =>
    `${percent(low)} to ${percent(high)}: ${counted(count, "person", "people")}.`;
  const bar = (bin) => [
    svg(
      "rect",
      {
        x: x(bin.low) + 1,
        y: y(bin.count),
        width: x(bin.high) - x(bin.low) - 2,
        height: PLOT.bottom - y(bin.count),
        rx: 2,
      },
      svg("title", null, inWords(bin)),
    ),
    svg(
      "text",
      { x: x((bin.low + bin.high) / 2), y: y(bin.count) - 4, "text-anchor": "middle" },
      bin.count,
    ),
  ];
  return svg(
    "svg.curve.histogram",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `Exam scores. ${filled.map(inWords).join(" ") || "None yet."}`,
    },
    svg("line", { x1: PLOT.left, x2: PLOT.right, y1: PLOT.bottom, y2: PLOT.bottom }),
    filled.map(bar),
    mark != null && svg("line.mark-line", { x1: x(mark), x2: x(mark), y1: 0, y2: PLOT.bottom + 4 }),
    [0, 0.2, 0.4, 0.6, 0.8, 1].map((score) =>
      svg("text", { x: x(score), y: HEIGHT - 5, "text-anchor": "middle" }, percent(score)),
    ),
  );
}

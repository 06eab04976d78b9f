// The learning curve of this lesson against random ones.

import { counted, h, svg } from "../player/dom.js";
import { percent } from "./wording.js";

const [WIDTH, HEIGHT] = [300, 170];
const PLOT = { left: 36, right: WIDTH - 8, top: 8, bottom: HEIGHT - 36 };

export function curveSection(evaluation) {
  const title = h("h2", null, "Learning curve");
  if (!evaluation) {
    return h(
      "section.box.stack",
      null,
      title,
      h("p.hint", null, "No image was held out, so the lesson was not tested."),
    );
  }
  const figure = (kind, name, share) =>
    h(`div.${kind}`, null, h("dt", null, name), h("dd", null, percent(share)));
  return h(
    "section.box.stack",
    null,
    title,
    h(
      "dl.scores",
      null,
      figure("taught", "This lesson", evaluation.accuracy),
      figure("random", "Random lessons", evaluation.random_accuracy),
    ),
    evaluation.curve.length > 0 && chart(evaluation.curve),
    h(
      "p.hint",
      null,
      `Accuracy of simulated students, not people, on ${counted(evaluation.held_out, "held-out image")}.`,
    ),
  );
}

function chart(points) {
  const shares = points.flatMap((point) => [point.accuracy, point.random_accuracy]);
  const levels = axisLevels(Math.min(...shares), Math.max(...shares));
  const longest = points.at(-1).size;
  const x = (size) => PLOT.left + ((PLOT.right - PLOT.left) * size) / longest;
  const y = (share) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (share - levels[0])) / (levels.at(-1) - levels[0]);
  const stride = roundStep(longest / 5);
  const sizes = Array.from(
    { length: Math.floor(longest / stride) + 1 },
    (_, index) => index * stride,
  );

  const series = (kind, field) =>
    svg(
      `g.${kind}`,
      null,
      svg("polyline", {
        points: points.map((point) => `${x(point.size)},${y(point[field])}`).join(" "),
      }),
      points.map((point) =>
        svg(
          "circle",
          { cx: x(point.size), cy: y(point[field]), r: 2.5 },
          svg("title", null, inWords(point)),
        ),
      ),
    );
  return svg(
    "svg.curve",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": points.map(inWords).join(" ") },
    levels.map((share) => [
      svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y(share), y2: y(share) }),
      svg("text", { x: PLOT.left - 6, y: y(share) + 4, "text-anchor": "end" }, percent(share)),
    ]),
    sizes.map((size) =>
      svg("text", { x: x(size), y: PLOT.bottom + 16, "text-anchor": "middle" }, size),
    ),
    svg("text", { x: x(longest / 2), y: HEIGHT - 3, "text-anchor": "middle" }, "images taught"),
    series("random", "random_accuracy"),
    series("taught", "accuracy"),
  );
}

const inWords = ({ size, accuracy, random_accuracy }) =>
  `After ${counted(size, "image")}: ${percent(accuracy)}, against ${percent(random_accuracy)} at random.`;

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

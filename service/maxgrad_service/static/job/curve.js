// The learning curve of this lesson against random ones.

import { counted, h } from "../../player/dom.js";
import { percent } from "../../player/percent.js";
import { lineChart } from "../parts/line-chart.js";

export function curveSection({ evaluation, task }) {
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
      task !== "name" && " They say whether each class is there, so 50% is chance.",
    ),
  );
}

function chart(curve) {
  const series = (kind, field) => ({
    kind,
    points: curve.map((point) => ({ x: point.size, share: point[field], words: inWords(point) })),
  });
  return lineChart([series("random", "random_accuracy"), series("taught", "accuracy")], {
    axis: "images taught",
    description: curve.map(inWords).join(" "),
  });
}

const inWords = ({ size, accuracy, random_accuracy }) =>
  `After ${counted(size, "image")}: ${percent(accuracy)}, against ${percent(random_accuracy)} at random.`;

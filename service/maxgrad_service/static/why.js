// One image, large, with its look-alike and its heat map.

import { h, named } from "../player/dom.js";
import { framed } from "../player/picture.js";
import { imageUrl } from "./api.js";
import { markButtons } from "./marks.js";

export function explain(image, draft) {
  const figure = (shown) =>
    h(
      "figure",
      null,
      framed(
        imageUrl(shown.image_url),
        `An image labelled ${shown.label}`,
        imageUrl(shown.heatmap_url),
      ),
      h(
        "figcaption",
        null,
        h("strong", null, named(shown.label)),
        h("span.hint", null, named(shown.id)),
      ),
      markButtons(shown.id, draft),
    );
  const onclick = () => toggle.setAttribute("aria-pressed", dialog.classList.toggle("heatmap-on"));
  const toggle = h("button.button", { "aria-pressed": "true", onclick }, "Heat map");
  const dialog = h(
    image.counter_example ? "dialog.why.wide.heatmap-on" : "dialog.why.heatmap-on",
    {
      "aria-labelledby": "why-title",
      onclose: () => dialog.remove(),
      onclick: ({ target }) => target === dialog && dialog.close(), // the backdrop
    },
    h(
      "div.stack",
      null,
      h(
        "h2",
        { id: "why-title", tabindex: -1, autofocus: true },
        image.rank && `${image.rank}. `,
        named(image.label),
      ),
      reason(image),
      h("div.figures", null, [image, image.counter_example].filter(Boolean).map(figure)),
      h(
        "div.actions",
        null,
        h("button.button.primary", { onclick: () => dialog.close() }, "Close"),
        image.heatmap_url && toggle,
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

function reason({ confused_with, resembles, heatmap_url }) {
  const name = (text) => h("strong", null, named(text));
  if (resembles)
    return h("p.muted", null, "It looks more like ", name(resembles), ". Check its label.");
  if (!confused_with) return null;
  const map = heatmap_url && " The heat map shows what separates the two.";
  const opening =
    "At this point, the class that a simulated student is likeliest to mistake it for is ";
  return h("p.muted", null, opening, name(confused_with), ".", map);
}

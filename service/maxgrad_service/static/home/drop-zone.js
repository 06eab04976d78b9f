// Takes a dataset, dropped or chosen: an archive or a folder, and a label file with it.

import { fill, h, named } from "../../player/dom.js";
import { icon } from "../parts/controls.js";
import { alarm, loading } from "../parts/notices.js";
import { fileSize } from "../parts/wording.js";
import { membersOfDrop, membersOfInput, sortMembers } from "./dropped-files.js";

/** `chosen` holds `images` and `labels`: each a File, an earlier upload `{name, uri}`, or nothing. */
export function dropZone(chosen, onChange) {
  const picker = (attributes, take) =>
    h("input.unseen", {
      type: "file",
      ...attributes,
      onchange({ target }) {
        const members = membersOfInput(target);
        target.value = ""; // so that the same file can be chosen again
        if (members.length) take(members);
      },
    });
  const list = h("ul.chosen", { "aria-label": "Your files" });
  const outlet = h("div.outlet");
  const hover = (on) => () => zone.classList.toggle("hovered", on);
  const files = picker({ multiple: true, "aria-label": "Dataset archive" }, take);
  const zone = h(
    "label.drop-zone",
    { ondragover: hover(true), ondragleave: hover(false), ondrop },
    files,
    icon("upload"),
    h(
      "span.words",
      null,
      h("strong", null, "Drop a ZIP or a folder here"),
      h("span.hint", null, "With its CSV, if it has one · or click to choose"),
    ),
  );
  const folder = picker({ webkitdirectory: true }, take);
  const labels = picker({}, ([{ file }]) => change({ labels: file }));

  function ondrop({ dataTransfer }) {
    zone.classList.remove("hovered");
    if (dataTransfer.files.length) take(membersOfDrop(dataTransfer));
  }

  async function take(members) {
    fill(outlet, loading());
    try {
      const sorted = sortMembers(await members);
      change({ images: sorted.images ?? chosen.images, labels: sorted.labels ?? chosen.labels });
    } catch (problem) {
      fill(outlet, alarm(problem));
    }
  }

  function change(changes) {
    Object.assign(chosen, changes);
    show();
    onChange(changes);
  }

  function show() {
    const row = (part, role) => {
      const { name, size } = chosen[part];
      function onclick() {
        change({ [part]: undefined });
        files.focus();
      }
      return h(
        "li",
        null,
        h("strong", null, named(name)),
        h("span.hint", null, size === undefined ? "sent before" : fileSize(size), ` · ${role}`),
        h(
          "button.plain",
          { type: "button", "aria-label": `Remove ${name}`, onclick },
          icon("strike"),
        ),
      );
    };
    fill(list, chosen.images && row("images", "images"), chosen.labels && row("labels", "labels"));
    zone.classList.toggle("filled", list.children.length > 0);
    fill(outlet);
  }

  show();
  return {
    element: h(
      "div.outlet",
      null,
      zone,
      h(
        "div.pickers",
        null,
        h("label.link", null, folder, "Choose a folder"),
        h("label.link", null, labels, "Add a label file"),
      ),
      list,
      outlet,
    ),
    change,
  };
}

// Takes one file, dropped or chosen.

import { fill, h, named } from "../player/dom.js";
import { icon } from "./controls.js";
import { fileSize } from "./wording.js";

/** `refuse` gets the reason why a drop cannot be used. */
export function dropZone({ onChoose, refuse }) {
  const input = h("input.unseen", {
    type: "file",
    "aria-label": "Dataset archive",
    onchange: chosen,
  });
  const words = h("span.words");
  const hover = (on) => () => element.classList.toggle("hovered", on);
  const element = h(
    "label.drop-zone",
    { ondragover: hover(true), ondragleave: hover(false), ondrop },
    input,
    icon("upload"),
    words,
  );

  function ondrop({ dataTransfer }) {
    element.classList.remove("hovered");
    const isFolder = [...dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory);
    if (isFolder || dataTransfer.files.length > 1) {
      refuse("Drop one file. Compress a folder of images into a ZIP first.");
    } else if (dataTransfer.files.length) {
      input.files = dataTransfer.files;
      chosen();
    }
  }

  function chosen() {
    describe();
    if (input.files.length) onChoose();
  }

  function describe() {
    const [file] = input.files;
    element.classList.toggle("filled", Boolean(file));
    const [first, second] = file
      ? [named(file.name), `${fileSize(file.size)} · choose another`]
      : ["Drop an archive here", "ZIP or tar · or click to choose"];
    fill(words, h("strong", null, first), h("span.hint", null, second));
  }

  describe();
  return {
    element,
    file: () => input.files[0],
    clear() {
      input.value = "";
      describe();
    },
  };
}

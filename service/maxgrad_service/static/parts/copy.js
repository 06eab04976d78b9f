// A button that copies an element's text.

import { h } from "../../player/dom.js";

export function copyButton(source, words = "Copy", text = () => source.textContent) {
  async function onclick() {
    // Without HTTPS there is no clipboard API, and the older command needs a selection.
    const copied = await (navigator.clipboard?.writeText(text()) ?? Promise.reject()).then(
      () => true,
      () => {
        getSelection().selectAllChildren(source);
        return document.execCommand("copy");
      },
    );
    button.textContent = copied ? "Copied" : "Selected";
    setTimeout(() => (button.textContent = words), 2000);
  }
  const button = h(
    "button.button.small",
    { type: "button", "aria-live": "polite", onclick },
    words,
  );
  return button;
}

// What lies over a screen: dialogs, and the banner that tells of trouble.

import { fill, h } from "./dom.js";
import { t } from "./words.js";

/** `content(close)` gives what the dialog holds. It leaves the page when it is closed. */
export function openDialog(kind, label, content) {
  const dialog = h(`dialog.${kind}`, { "aria-label": label, onclose: () => dialog.remove() });
  document.body.append(fill(dialog, content((choice) => dialog.close(choice))));
  dialog.showModal();
  return dialog;
}

export const closeButton = (close) => h("button.button", { onclick: () => close() }, t("close"));

/** Resolves to whether the learner agreed. The browser's own `confirm` is blocked in some frames. */
export function ask(question, yes, no = t("cancel")) {
  const dialog = openDialog("asking", t("areYouSure"), (close) => [
    h("p", null, question),
    h(
      "div.actions",
      null,
      h("button.button", { onclick: () => close(), autofocus: true }, no),
      h("button.button.primary", { onclick: () => close("yes") }, yes),
    ),
  ]);
  return new Promise((done) =>
    dialog.addEventListener("close", () => done(dialog.returnValue === "yes")),
  );
}

/** Shows `text` above the page until it is called again. Null takes the banner away. */
export function banner(text) {
  const shown = document.querySelector(".banner");
  if (shown?.textContent === text) return;
  shown?.remove();
  if (text) document.body.prepend(h("p.banner", { role: "alert" }, text));
}

// Modal dialogs. The browser keeps the focus inside one, and gives it back afterwards.

import { h } from "../../player/dom.js";
import { attempt, form, icon } from "./controls.js";

let opened = 0;

/** One that `holdsWork` is not closed by a stray click beside it. */
export function openDialog(
  { title, wide = false, holdsWork = false, onClose = (_answer) => {} },
  ...content
) {
  const id = `dialog-${++opened}`;
  const heading = h("h2", { id, tabindex: -1 }, title);
  const closing = { type: "button", "aria-label": "Close", onclick: () => dialog.close() };
  const cross = h("button.plain", closing, icon("strike"));
  function onclose() {
    dialog.remove();
    onClose(dialog.returnValue);
  }
  const dialog = h(
    wide ? "dialog.wide" : "dialog",
    {
      "aria-labelledby": id,
      onclose,
      onmousedown: ({ target }) => target === dialog && !holdsWork && dialog.close(), // the backdrop
    },
    // A wide dialog may be taller than a phone, which has no Escape key.
    h("div.stack", null, wide ? h("header", null, heading, cross) : heading, content),
  );
  heading.autofocus = !dialog.querySelector("[autofocus]");
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export const closeButton = (words = "Close") =>
  h(
    "button.button",
    { type: "button", onclick: ({ target }) => target.closest("dialog").close() },
    words,
  );

/** Resolves to the index of the answer that was pressed, or to null. */
export function choose(title, text, answers) {
  return new Promise((resolve) => {
    const button = (words, index) =>
      h(
        index ? "button.button" : "button.button.primary",
        { onclick: () => dialog.close(`${index}`) },
        words,
      );
    const dialog = openDialog(
      { title, onClose: (value) => resolve(value ? Number(value) : null) },
      h("p.muted", null, text),
      h("div.actions", null, answers.map(button), closeButton("Cancel")),
    );
  });
}

/** A form in a dialog. Resolves to what `submit` gave, or to null if the person thinks again. */
export function formDialog({ title, action, submit, wide = false }, ...content) {
  return new Promise((resolve) => {
    const outlet = h("div.outlet");
    let outcome = null;
    async function send() {
      if (!element.reportValidity()) return;
      outcome = submit();
      await outcome.catch((problem) => ((outcome = null), Promise.reject(problem)));
      dialog.close();
    }
    const button = h("button.button.primary", { onclick: attempt(outlet, send) }, action);
    const element = form(
      "form.stack",
      null,
      content,
      h("div.outlet.ending", null, outlet, h("div.actions", null, button, closeButton("Cancel"))),
    );
    // What was sent before the dialog was closed still happens, and the view must hear of it.
    const onClose = () => resolve(outcome?.catch(() => null) ?? null);
    const dialog = openDialog({ title, wide, holdsWork: true, onClose }, element);
  });
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

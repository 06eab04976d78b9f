// The API key: asked for when the service wants one, and kept for this tab or on this device.

import { h } from "../player/dom.js";
import { stored } from "../player/storage.js";
import { field } from "./controls.js";
import { alarm } from "./notices.js";

const forThisTab = stored("sessionStorage", "key");
const onThisDevice = stored("localStorage", "key");
let forgetButton;
let asking = null; // several requests may be refused at once, and share one question

export const currentKey = () => forThisTab.load() ?? onThisDevice.load();

/** Resolves to whether a key was given. */
export function askForKey({ refused }) {
  keep(null, false);
  asking ??= new Promise((resolve) => openDialog(refused, resolve)).finally(() => (asking = null));
  return asking;
}

export function offerToForgetKey(button) {
  forgetButton = button;
  button.hidden = currentKey() === null;
  button.addEventListener("click", () => {
    keep(null, false);
    location.reload();
  });
}

function keep(key, remember) {
  forThisTab.save(key);
  onThisDevice.save(remember ? key : null);
  forgetButton.hidden = key === null;
}

function openDialog(refused, resolve) {
  const key = h("input", {
    type: "password",
    required: true,
    autofocus: true,
    autocomplete: "off",
    pattern: " *[ -~]*[!-~] *",
    title: "A key has only plain letters, digits and punctuation.",
  });
  const remember = h("input", { type: "checkbox" });
  const onsubmit = (event) => {
    event.preventDefault();
    keep(key.value.trim(), remember.checked);
    dialog.close();
  };
  const onclose = () => {
    dialog.remove();
    resolve(currentKey() !== null);
  };
  const dialog = h(
    "dialog",
    { "aria-labelledby": "key-title", onclose },
    h(
      "form.stack",
      { onsubmit },
      h("h2", { id: "key-title" }, "This service needs a key"),
      refused && alarm({ detail: "That key was not accepted. Check it and try again." }),
      field("API key", key, "Ask whoever runs this service for one."),
      h("label.check", null, remember, "Remember it on this device"),
      h(
        "div.actions",
        null,
        h("button.button.primary", null, "Continue"),
        h("button.button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

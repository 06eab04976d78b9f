// The API key: asked for when the service wants one, and kept for this tab or on this device.

import { h } from "../../player/dom.js";
import { stored } from "../../player/storage.js";
import { checkbox, field } from "../parts/controls.js";
import { closeButton, openDialog } from "../parts/dialog.js";
import { alarm } from "../parts/notices.js";

const forThisTab = stored("sessionStorage", "key");
const onThisDevice = stored("localStorage", "key");
// One tab cannot clear another's key. So "Forget key" leaves a time that every tab can read,
// even one that was asleep, and a tab drops a key that it was given before that time.
const forgottenAt = stored("localStorage", "key-forgotten");
const givenAt = stored("sessionStorage", "key-given");

const [signIn, forget] = ["sign-in", "forget-key"].map((id) => document.getElementById(id));
let asking = null; // several requests may be refused at once, and share one question

let viewerToken = null;

/** While a supervisor's link is open, its token stands in for the key. Null ends that. */
export function viewWith(token) {
  viewerToken = token;
  document.body.classList.toggle("viewing", token !== null);
}

export const isViewing = () => viewerToken !== null;

export function currentKey() {
  if (isViewing()) return viewerToken;
  if (Number(forgottenAt.load()) > Number(givenAt.load())) forThisTab.save(null);
  return forThisTab.load() ?? onThisDevice.load();
}

/** Resolves to whether a key was given. */
export function askForKey({ refused }) {
  keep(null, false);
  asking ??= new Promise((resolve) => ask(refused, resolve)).finally(() => (asking = null));
  return asking;
}

/** `redraw` shows the current view again, once a key has been given. */
export function startKeyButtons(redraw) {
  forget.hidden = currentKey() === null;
  signIn.addEventListener("click", async () => (await askForKey({ refused: false })) && redraw());
  forget.addEventListener("click", () => {
    keep(null, false);
    forgottenAt.save(`${Date.now()}`);
    location.reload();
  });
  window.addEventListener("storage", ({ key }) => {
    if (key === "maxgrad:key-forgotten" && !forget.hidden) location.reload();
  });
}

function keep(key, remember) {
  forThisTab.save(key);
  givenAt.save(`${Math.max(Date.now(), Number(forgottenAt.load()))}`);
  onThisDevice.save(remember ? key : null);
  forget.hidden = key === null;
  signIn.hidden = key !== null;
}

function ask(refused, resolve) {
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
  const dialog = openDialog(
    { title: "This service needs a key", onClose: () => resolve(currentKey() !== null) },
    h(
      "form.stack",
      { onsubmit },
      refused && alarm({ detail: "That key was not accepted. Check it and try again." }),
      field("API key", key, "Ask whoever runs this service for one."),
      checkbox(remember, "Remember it on this device"),
      h("div.actions", null, h("button.button.primary", null, "Continue"), closeButton("Cancel")),
    ),
  );
}

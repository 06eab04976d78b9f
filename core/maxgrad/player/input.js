// Only deliberate input counts: not a doubled tap, a held key, or a digit inside a typed name.

import { pause } from "./dom.js";

const SETTLE_MS = 700; // longer than a slow double tap, shorter than a look and a decision
const GLANCE_MS = 250; // the least time for which a slow image is seen before it can be answered
const TYPING_MS = 1500; // a key this soon after a letter is part of a word

/** Returns hold(until), which holds back the buttons that move on. Keys press buttons. */
export function guardInput(player, signal) {
  let turn = 0;
  let lastTyped = -Infinity;

  function setHeld(isHeld) {
    player.toggleAttribute("data-ready", !isHeld);
    // Unlike `disabled`, this lets a button keep the focus.
    for (const button of player.querySelectorAll("[data-moves-on]")) {
      button.setAttribute("aria-disabled", isHeld);
    }
  }

  function onClick(event) {
    if (player.hasAttribute("data-ready") || !event.target.closest("[data-moves-on]")) return;
    event.preventDefault();
    event.stopPropagation();
  }

  function onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.repeat && key === "Enter") event.preventDefault();
    if (event.repeat || target.matches("input") || document.querySelector("dialog[open]")) return;
    if (key === "Enter" && target.matches("a, button, summary")) return;

    const isTyping = key.length === 1 && event.timeStamp - lastTyped < TYPING_MS;
    const control = isTyping ? null : controlFor(player, key);
    const search = player.querySelector("input[type=search]");
    if (control) {
      event.preventDefault();
      control.click();
    } else if (search && /^\S$/u.test(key)) {
      search.focus(); // and the browser types the letter there
    } else if (isTyping || /^\p{L}$/u.test(key)) {
      lastTyped = event.timeStamp;
    }
  }

  player.addEventListener("click", onClick, { capture: true });
  document.addEventListener("keydown", onKey, { signal });

  return async function hold(until) {
    const mine = ++turn;
    setHeld(true);
    await until;
    if (mine === turn) setHeld(false);
  };
}

function controlFor(player, key) {
  const controls = [...player.querySelectorAll("[data-key]")];
  const found = controls.find((control) => control.dataset.key.toLowerCase() === key.toLowerCase());
  return found ?? (key === "+" ? player.querySelector(".stage .zoomable") : null);
}

/** When a new screen may be used. `seen` resolves once its image, if it has one, is showing. */
export const settled = (seen) =>
  Promise.all([pause(SETTLE_MS), seen?.then(() => pause(GLANCE_MS))]);

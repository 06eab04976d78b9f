// Finds a class in a long list, whatever its accents and the order of its words.

import { h } from "./dom.js";

// Letters that Unicode does not split into a plain letter and an accent.
const PLAIN_LETTERS = {
  ...{ ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ς: "σ" },
  ...{ æ: "ae", œ: "oe", ß: "ss", þ: "th" },
};

function searchWords(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  const plain = Array.from(bare, (letter) => PLAIN_LETTERS[letter] ?? letter).join("");
  return plain.split(/[\s_,-]+/).filter(Boolean);
}

/** A box that hides the `buttons` of the other classes. Enter answers only if one is meant. */
export function classSearch(classes, buttons) {
  const names = classes.map((name) => searchWords(name).sort().join(" "));
  const status = h("p.muted.found", { role: "status" });
  const matching = () => buttons.filter((button) => !button.hidden);

  function oninput() {
    const words = searchWords(input.value);
    buttons.forEach((button, index) => {
      button.hidden = !words.every((word) => names[index].includes(word));
    });
    status.textContent = matching().length ? "" : "No class has that in its name.";
  }

  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing || !input.value.trim()) return;
    event.preventDefault(); // or the same press would go on to the next screen's button
    const typed = searchWords(input.value).sort().join(" ");
    const exact = buttons.filter((_, index) => names[index] === typed);
    const meant = exact.length ? exact : matching();
    if (meant.length === 1) meant[0].click();
    else if (meant.length) status.textContent = `${meant.length} classes match. Choose one.`;
  }

  const label = { placeholder: "Find a class", "aria-label": "Find a class" };
  const input = h("input", { type: "search", autocomplete: "off", ...label, oninput, onkeydown });
  return h("div", null, input, status);
}

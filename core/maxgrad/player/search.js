// Finds a class in a long list, whatever its accents and the order of its words.

import { h } from "./dom.js";
import { t } from "./words.js";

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

/**
 * `show` hears the names that match, or null while nothing is typed. Enter does `choose(name)`,
 * but only if one class is meant.
 */
export function classSearch(classes, show, choose) {
  const spelt = new Map(classes.map((name) => [name, searchWords(name).sort().join(" ")]));
  const status = h("p.muted.found", { role: "status" });

  function matching() {
    const words = searchWords(input.value);
    return classes.filter((name) => words.every((word) => spelt.get(name).includes(word)));
  }

  function oninput() {
    show(input.value.trim() ? matching() : null);
    status.textContent = matching().length ? "" : t("search.none");
  }

  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing || !input.value.trim()) return;
    event.preventDefault(); // or the same press would go on to the next screen's button
    const typed = searchWords(input.value).sort().join(" ");
    const exact = classes.filter((name) => spelt.get(name) === typed);
    const meant = exact.length ? exact : matching();
    if (meant.length === 1) choose(meant[0]);
    else if (meant.length) status.textContent = t("search.several", { count: meant.length });
  }

  const label = { placeholder: t("search"), "aria-label": t("search") };
  const input = h("input", { type: "search", autocomplete: "off", ...label, oninput, onkeydown });
  return {
    element: h("div", null, input, status),
    clear: () => input.value && oninput((input.value = "")),
  };
}

// A view is drawn after its request is answered: too late for the browser to restore its scroll.

import { stored } from "../../player/storage.js";

history.scrollRestoration = "manual";

export function keepScroll(name, signal) {
  const position = stored("sessionStorage", `scroll:${name}`);
  window.scrollTo(0, Number(position.load()));
  window.addEventListener("scroll", () => position.save(`${window.scrollY}`), { signal });
}

// Builds elements. A string only ever becomes text, so no class name can turn into markup.

/** `h("p.note", {onclick}, "text", child)`. Null and false attributes and children are dropped. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  return furnish(document.createElement(tag), classes, attributes, children);
}

export function svg(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return furnish(element, classes, attributes, children);
}

function furnish(element, classes, attributes, children) {
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  const kept = children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");
  element.replaceChildren(...kept);
  return element;
}

/** A user's text, kept from changing the direction of the words around it. */
export const named = (text) => h("bdi", null, text);

export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** The second click of a double click would land on the next screen, so it is ignored. */
export const once = (action) => (event) => event.detail > 1 || action();

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** How long to wait after so many failures in a row: 1 s, 2 s, 4 s, and then 8 s each time. */
export const retryDelay = (failures) => 1000 * 2 ** Math.min(failures - 1, 3);

export function saveFile(blob, name) {
  const url = URL.createObjectURL(blob);
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

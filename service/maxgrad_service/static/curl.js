// The same job as a shell command.

import { h } from "../player/dom.js";
import { currentKey } from "./key.js";

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

export function curlSection(request) {
  // The service's echo leaves out a list of images, so that request has to come from a file.
  const listed = !request.dataset?.uri;
  const lines = [
    `curl ${quoted(new URL("teach", location.href).href)}`,
    currentKey() && '-H "Authorization: Bearer $MAXGRAD_API_KEY"',
    "-H 'Content-Type: application/json'",
    `-d ${listed ? "@request.json" : quoted(fieldPerLine(withoutBlanks(request)))}`,
  ];
  const code = h("code", null, lines.filter(Boolean).join(" \\\n  "));

  async function onclick() {
    getSelection().selectAllChildren(code); // all that can be done on a page without HTTPS
    const copied = await navigator.clipboard?.writeText(code.textContent).then(
      () => true,
      () => false,
    );
    copy.textContent = copied ? "Copied" : "Selected";
  }
  const copy = h("button.button.small", { onclick }, "Copy");
  const remark = listed
    ? "Put the request that listed the images in request.json."
    : /^https?:/i.test(request.dataset.uri) &&
      "Add the URL's query or password again, if it had one.";
  return h(
    "section.stack",
    null,
    h(
      "div.heading",
      null,
      h("h2", null, "The same job with curl"),
      h("p.hint", null, remark),
      copy,
    ),
    h("pre", null, code),
  );
}

function withoutBlanks({ metadata, ...request }) {
  const isBlank = (value) =>
    value === null || (typeof value === "object" && !Object.keys(value).length);
  const pruned = JSON.parse(
    JSON.stringify(request, (_, value) => (isBlank(value) ? undefined : value)),
  );
  return metadata == null ? pruned : { ...pruned, metadata };
}

function fieldPerLine(request) {
  const lines = Object.entries(request).map(
    ([name, value]) => `    "${name}": ${JSON.stringify(value)}`,
  );
  return `{\n${lines.join(",\n")}\n  }`;
}

// The same job as a shell command.

import { h } from "../../player/dom.js";
import { currentKey } from "../api/key.js";
import { disclosure } from "../parts/controls.js";
import { copyButton } from "../parts/copy.js";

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

  const remark = listed
    ? "Put the request that listed the images in request.json."
    : /^https?:/i.test(request.dataset.uri) &&
      "Add the URL's query, password or token again, if it had one.";
  return disclosure(
    "For developers: the same job with curl",
    h("div.heading", null, h("p.hint", null, remark), copyButton(code)),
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

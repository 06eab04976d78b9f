// Calls to the service. Paths are relative, so the page also works behind a proxy's prefix.

import { saveFile } from "../../player/dom.js";
import { askForKey, currentKey, isViewing } from "./key.js";
import { Problem } from "./problem.js";

const UNREACHABLE = { detail: "The service did not answer. Check that it is running." };
const LINK_ENDED = {
  status: 404,
  detail: "This link no longer works. Ask the person who sent it for a new one.",
};

export function get(path, query, signal) {
  return json("GET", withQuery(path, query), { signal });
}

/** `query` is an object, or a list of pairs in which a name may repeat. */
export function withQuery(path, query) {
  const pairs = Array.isArray(query) ? query : Object.entries(query ?? {});
  const given = pairs.filter(([, value]) => value != null);
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export const post = (path, document) => json("POST", path, jsonBody(document));
export const patch = (path, document) => json("PATCH", path, jsonBody(document));

const unanswered = new Map(); // the Idempotency-Key of each request whose reply was lost

/** After a lost reply, the same request goes with the same key, so nothing is made twice. */
export async function create(path, document, signal) {
  const options = jsonBody(document);
  const request = `${path} ${options.body}`;
  if (!unanswered.has(request)) unanswered.set(request, randomKey());
  options.headers["Idempotency-Key"] = unanswered.get(request);
  try {
    const created = await json("POST", path, { ...options, signal });
    unanswered.delete(request);
    return created;
  } catch (problem) {
    if (problem instanceof Problem && !problem.mayPass) unanswered.delete(request);
    throw problem;
  }
}

// `crypto.randomUUID` exists only on HTTPS and localhost.
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const jsonBody = (document) => ({
  body: JSON.stringify(document),
  headers: { "Content-Type": "application/json" },
});

/** Saves a file under the name that the service gives it. A plain link would carry no key. */
export async function download(path, query, prefix = "") {
  const answer = await call("GET", withQuery(path, query));
  const header = answer.getResponseHeader("Content-Disposition") ?? "";
  const encoded = header.match(/filename\*=UTF-8''([^;]+)/i)?.[1];
  const [, quoted, bare] = header.match(/filename=(?:"([^"]*)"|([^;]+))/) ?? [];
  saveFile(answer.response, prefix + (encoded ? decodeURIComponent(encoded) : (quoted ?? bare)));
}

/** The page may load images only from its own origin, whatever the service's public URL is. */
export const imageUrl = (url) => url?.replace(/^[^?]*?\/((?:jobs|courses)\/[0-9a-f]{8,}\/)/, "$1");

export async function json(method, path, options) {
  const text = await (await call(method, path, options)).response.text();
  options?.signal?.throwIfAborted();
  return JSON.parse(text);
}

export async function call(method, path, options = {}) {
  for (;;) {
    const key = currentKey();
    const answer = await send(method, path, key, options);
    if (answer.status < 400) return answer;
    if (answer.status !== 401) throw await problemIn(answer);
    if (isViewing()) throw new Problem(LINK_ENDED);
    if (key === currentKey() && !(await askForKey({ refused: key !== null }))) {
      throw new Problem({ status: 401, detail: "This service needs an API key." });
    }
  }
}

// XMLHttpRequest, because fetch cannot tell how much of an upload has been sent.
function send(method, path, key, { body, headers = {}, onProgress, signal }) {
  signal?.throwIfAborted();
  const request = new XMLHttpRequest();
  const abort = () => request.abort();
  signal?.addEventListener("abort", abort);
  return new Promise((resolve, reject) => {
    request.open(method, path);
    request.responseType = "blob";
    if (key) request.setRequestHeader("Authorization", `Bearer ${key}`);
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    if (onProgress) request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onload = () => resolve(request);
    request.onerror = () => reject(new Problem(UNREACHABLE));
    request.onabort = () => reject(signal?.reason ?? new Problem(UNREACHABLE));
    request.send(body);
  }).finally(() => signal?.removeEventListener("abort", abort));
}

async function problemIn({ status, statusText, response }) {
  const said = await response
    .text()
    .then(JSON.parse)
    .catch(() => null);
  const fallback = `The server answered ${status} ${statusText}`.trim() + "."; // such as a proxy
  return new Problem({ ...said, status, detail: said?.detail ?? fallback });
}

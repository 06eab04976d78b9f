// The service's routes. Paths are relative, so the page also works behind a proxy's prefix.

import { askForKey, currentKey } from "./key.js";

/** What the service said went wrong. Status 0 means that it did not answer. */
export class Problem extends Error {
  constructor({ status = 0, code, detail }) {
    super(detail);
    Object.assign(this, { status, code, detail });
  }

  get mayPass() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

const UNREACHABLE = { detail: "The service did not answer. Check that it is running." };

export const getJob = (id, signal) => json("GET", `jobs/${id}`, { signal });
export const cancelJob = (id) => json("POST", `jobs/${id}/cancel`);
export const deleteJob = (id) => call("DELETE", `jobs/${id}`);
export const teach = (request, signal) => postJson("teach", request, signal);
export const revise = (id, changes) => postJson(`jobs/${id}/revise`, changes);
export const readiness = (signal) => call("GET", "readyz", { signal });

export function listJobs(limit, cursor, signal) {
  return json("GET", `jobs?${new URLSearchParams({ limit, ...(cursor && { cursor }) })}`, {
    signal,
  });
}

export function upload(file, onProgress, signal) {
  return json("POST", "uploads", {
    body: file,
    type: "application/octet-stream",
    onProgress,
    signal,
  });
}

export async function fetchExport(id, format) {
  const answer = await call("GET", `jobs/${id}/export?format=${format}`);
  const name = answer.getResponseHeader("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  return { blob: answer.response, name: name ?? `lesson.${format}` };
}

/** The page may load images only from its own origin, whatever the service's public URL is. */
export const imageUrl = (url) => url?.replace(/^[^?]*\/(jobs\/[^/]+\/images\/)/, "$1");

function postJson(path, document, signal) {
  return json("POST", path, { body: JSON.stringify(document), type: "application/json", signal });
}

async function json(method, path, options) {
  const text = await (await call(method, path, options)).response.text();
  options?.signal?.throwIfAborted();
  return JSON.parse(text);
}

async function call(method, path, options = {}) {
  for (;;) {
    const key = currentKey();
    const answer = await send(method, path, key, options);
    if (answer.status < 400) return answer;
    if (answer.status !== 401) throw await problemIn(answer);
    if (key === currentKey() && !(await askForKey({ refused: key !== null }))) {
      throw new Problem({ status: 401, detail: "This service needs an API key." });
    }
  }
}

// XMLHttpRequest, because fetch cannot tell how much of an upload has been sent.
function send(method, path, key, { body, type, onProgress, signal }) {
  signal?.throwIfAborted();
  const request = new XMLHttpRequest();
  const abort = () => request.abort();
  signal?.addEventListener("abort", abort);
  return new Promise((resolve, reject) => {
    request.open(method, path);
    request.responseType = "blob";
    if (key) request.setRequestHeader("Authorization", `Bearer ${key}`);
    if (type) request.setRequestHeader("Content-Type", type);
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
  return new Problem({ status, code: said?.code, detail: said?.detail ?? fallback });
}

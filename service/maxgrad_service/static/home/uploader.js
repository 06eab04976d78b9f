// Sends a form's files, each of them once, and shows how far it has got.

import { fill, h, named } from "../../player/dom.js";
import { percent } from "../../player/percent.js";
import { deleteUpload, upload } from "../api/jobs.js";
import { askBeforeLeaving } from "../parts/leaving.js";
import { rememberUploads } from "../parts/plain-words.js";

export function createUploader(outlet, signal) {
  const uris = new Map();
  const unused = new Set(); // uploads that no job can have taken
  let sending = null;

  askBeforeLeaving(() => sending && "Your upload is not finished. Leave, and cancel it?", signal);
  signal.addEventListener("abort", () => {
    sending?.abort();
    for (const uri of unused) deleteUpload(uri).catch(() => {}); // it would expire anyway
  });

  async function send(file) {
    const [bar, sent] = [h("div.bar"), h("span", { "aria-hidden": "true" })];
    const showShare = (share) => {
      bar.style.setProperty("--share", share);
      sent.textContent = percent(share);
    };
    const own = (sending = new AbortController());
    fill(
      outlet,
      h(
        "div.heading",
        null,
        h("p.hint", { role: "status" }, "Uploading ", named(file.name), "… ", sent),
        h("button.button.small", { type: "button", onclick: () => own.abort() }, "Cancel upload"),
      ),
      bar,
    );
    try {
      const { uri } = await upload(file, showShare, own.signal);
      uris.set(file, uri);
      unused.add(uri);
      rememberUploads({ [uri]: file.name });
    } finally {
      sending = null;
      fill(outlet);
    }
  }

  return {
    /** Rejects with an AbortError if the upload is cancelled. */
    async uriOf(file) {
      if (!file.uri && !uris.has(file)) await send(file);
      return file.uri ?? uris.get(file);
    },
    cancel: () => sending?.abort(),
    /** Runs `submit`, which makes a job of `used`. Only a clear refusal leaves them unused. */
    async handOver(used, submit) {
      const own = used.filter((uri) => unused.delete(uri));
      try {
        return await submit();
      } catch (problem) {
        if (problem.mayPass === false) own.forEach((uri) => unused.add(uri));
        throw problem;
      }
    },
  };
}

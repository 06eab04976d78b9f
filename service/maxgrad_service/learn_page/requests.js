// Calls the service. Every call here is safe to repeat, so it is repeated until it gets through.

import { banner } from "../../player/dialogs.js";
import { pause, retryDelay } from "../../player/dom.js";
import { Refusal } from "../../player/player.js";
import { hasWords, t } from "../../player/words.js";

const TIMEOUT_MS = 20_000;

/** The service's own details are in English, and written for programmers. */
function refusalFor(code) {
  const text = hasWords(`refused.${code}`) ? t(`refused.${code}`) : t("trouble.other", { code });
  return Object.assign(new Refusal(text), { code });
}

/** The page lies at /learn/<link>, perhaps below a proxy's prefix. */
export const serviceUrl = (path) => new URL(path, new URL("..", location)).href;

/** GET, or POST if there is a `body`. Resolves to the reply, or throws a Refusal. */
export async function request(path, options = {}) {
  const { body, token, key } = options;
  const headers = {
    ...(body && { "Content-Type": "application/json" }),
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(key && { "Idempotency-Key": key }),
  };
  const sending = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
  for (let failures = 1; ; failures++) {
    const { status, reply, retryAfter = 0 } = await send(serviceUrl(path), sending);
    if (status && status < 500 && status !== 408 && status !== 429) {
      banner(null);
      if (status >= 400) throw refusalFor(reply.code);
      return reply;
    }
    banner(t(status ? "trouble.busy" : "trouble.offline"));
    await Promise.race([pause(Math.max(retryDelay(failures), 1000 * retryAfter)), backOnline()]);
  }
}

/** No status means that no whole reply came from the service. */
async function send(url, options) {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { ...options, signal, cache: "no-store" });
    const retryAfter = Number(response.headers.get("Retry-After")) || 0;
    return { status: response.status, reply: await response.json(), retryAfter };
  } catch {
    return {};
  }
}

const backOnline = () => new Promise((done) => addEventListener("online", done, { once: true }));

// Calls the service. Every call here is safe to repeat, so it is repeated until it gets through.

import { banner } from "../../player/dialogs.js";
import { pause, retryDelay } from "../../player/dom.js";
import { Refusal } from "../../player/player.js";

const TIMEOUT_MS = 20_000;
const ASK = "Ask the person who sent it to you";
const OFFLINE = "The connection is lost. Keep this page open: it is trying again, and loses nothing.";
const BUSY = "The service is busy. Keep this page open: it is trying again, and loses nothing.";

// The service's own details are written for programmers.
const IN_PLAIN_WORDS = {
  link_revoked: `This link has been withdrawn. ${ASK} for a new one.`,
  unknown_link: `This link leads to no course. Check that you have all of it. ${ASK}.`,
  link_full: `This link has taken as many learners as it may. ${ASK} for a new one.`,
  course_closed: "This course is closed. Your answers so far are kept.",
  unknown_session: `This course, or your place in it, has been deleted. ${ASK}.`,
  wrong_token: `This personal link is damaged. Check that you have all of it. ${ASK}.`,
  learner_exists:
    "Someone has already started with this id. If that was you, go on in the browser that you " +
    "used then, or ask whoever runs the course for your personal link.",
};

export const refusalFor = (code, detail) =>
  Object.assign(new Refusal(IN_PLAIN_WORDS[code] ?? detail), { code });

/** The page lies at /learn/<link>, perhaps below a proxy's prefix. */
export const serviceUrl = (path) => new URL(path, new URL("..", location)).href;

/** GET, or POST if there is a `body`. Resolves to the reply, or throws a Refusal. */
export async function request(path, { body, token, key } = {}) {
  const headers = {
    ...(body && { "Content-Type": "application/json" }),
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(key && { "Idempotency-Key": key }),
  };
  const options = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
  for (let failures = 1; ; failures++) {
    const { status, reply, retryAfter = 0 } = await send(serviceUrl(path), options);
    if (status && status < 500 && status !== 408 && status !== 429) {
      banner(null);
      if (status >= 400) throw refusalFor(reply.code, reply.detail);
      return reply;
    }
    banner(status ? BUSY : OFFLINE);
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

// The player's driver for a course. The service holds the answers, and marks them.

import { MOVED_ON, Refusal } from "../../player/player.js";
import { request, serviceUrl } from "./requests.js";

const OUT_OF_STEP = ["already_answered", "wrong_step"];

/** The learner's latest session, with its token. `id` and `token` may be an earlier session's. */
export const latestSession = (id, token, kind) =>
  request(`sessions/${encodeURIComponent(id)}/next`, { body: { kind }, token });

/** `opened` is a session with its token. */
export function httpDriver(opened) {
  let { id, token } = opened;
  const call = async (path, body) => withUrls(await request(`sessions/${id}${path}`, { body, token }));

  async function open(kind) {
    driver.session = withUrls(await latestSession(id, token, kind));
    ({ id, token } = driver.session);
  }

  async function answer(label, milliseconds) {
    const body = { step: driver.session.step.number, answer: label, milliseconds };
    try {
      const reply = await call("/answers", body);
      driver.session = reply.session;
      return reply.feedback;
    } catch (error) {
      if (!OUT_OF_STEP.includes(error.code)) throw error;
      await open();
      throw new Refusal(MOVED_ON);
    }
  }

  const driver = {
    session: withUrls(opened),
    test: "exam",
    mayEndSooner: true,
    guide: () => call("/guide"),
    refresh: async () => (driver.session = await call("")),
    again: open,
    answer,
  };
  return driver;
}

/** Pictures come from where this page came from, whatever address the service thinks it has. */
const withUrls = (reply) =>
  JSON.parse(JSON.stringify(reply), (name, value) =>
    ["image_url", "heatmap_url"].includes(name) && typeof value === "string"
      ? serviceUrl(value.slice(value.lastIndexOf("sessions/")))
      : value,
  );

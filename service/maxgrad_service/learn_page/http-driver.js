// The player's driver for a course. The service holds the answers, and marks them.

import { Refusal } from "../../player/player.js";
import { t } from "../../player/words.js";
import { request, serviceUrl } from "./requests.js";

const OUT_OF_STEP = ["already_answered", "wrong_step", "wrong_phase", "unknown_class"];

/** The learner's latest session, with its token. `id` and `token` may be an earlier session's. */
export const latestSession = (id, token, kind) =>
  request(`sessions/${encodeURIComponent(id)}/next`, { body: { kind }, token });

/** `opened` is a session with its token. */
export function httpDriver(opened) {
  let { id, token } = opened;
  let latestGuide;
  const call = async (path, body) => withUrls(await request(`sessions/${id}${path}`, { body, token }));

  async function open(kind) {
    driver.session = withUrls(await latestSession(id, token, kind));
    ({ id, token } = driver.session);
    latestGuide = null;
  }

  /** Another window, or a correction of the course, may have changed where the learner is. */
  async function inStep(work) {
    const before = driver.session;
    try {
      return await work();
    } catch (error) {
      if (!OUT_OF_STEP.includes(error.code)) throw error;
      await open();
      const place = ({ id, phase, step }) => `${id} ${phase} ${step?.number} ${step?.image_url.split("&v=")[1]}`;
      throw new Refusal(
        t(place(before) === place(driver.session) ? "trouble.corrected" : "trouble.movedOn"),
      );
    }
  }

  /** The service closes the guide with the last answer of practice, whose feedback is still to be read. */
  async function guide() {
    if (driver.session.phase === "practice" || !latestGuide) latestGuide = await call("/guide");
    return latestGuide;
  }

  async function answer(given, milliseconds) {
    if (driver.session.phase === "practice" && !latestGuide) await guide();
    const { number, image_url } = driver.session.step;
    const reply = await call("/answers", { step: number, image_url, answer: given, milliseconds });
    driver.session = reply.session;
    return reply.feedback;
  }

  const update = async (path, body) => (driver.session = await call(path, body));

  const driver = {
    session: withUrls(opened),
    test: "exam",
    mayEndSooner: true,
    guide,
    refresh: () => update(""),
    consent: () => update("/consent", {}),
    moveTo: (phase) => inStep(() => update("/phase", { phase })),
    again: open,
    answer: (given, milliseconds) => inStep(() => answer(given, milliseconds)),
  };
  return driver;
}

/** Pictures come from where this page came from, whatever address the service thinks it has. */
function withUrls(reply) {
  const here = (url) => serviceUrl(url.slice(url.lastIndexOf("sessions/")));
  return JSON.parse(JSON.stringify(reply), (name, value) => {
    if (name === "image_urls" && Array.isArray(value)) return value.map(here);
    return ["image_url", "photo_url", "heatmap_url"].includes(name) && typeof value === "string"
      ? here(value)
      : value;
  });
}

// The player: the guide, practice with feedback, a test without, and the score.
//
// It shows what a driver tells it. local.js plays a lesson that the page holds, and the learner's
// page has a driver that asks the service. Sessions, guides and feedback have the shapes that
// contract/course_session.py gives them. A driver has:
//
//   session             where the learner is now
//   test                the word for the test: "quiz" or "exam"
//   guide()             resolves to the guide
//   answer(label, ms)   resolves to the feedback, or to null in the test, and moves `session` on
//   again(kind)         starts more practice, a retest or a refresher
//   refresh()           reads `session` again
//
// and it may have:
//
//   mayEndSooner        whether practice can end before `progress.total`
//   practised           {right, asked} in this session's practice
//   setName(name)       the guide then asks for a name
//   whileStarting(), whenFinished()   more to show on the first and on the last screen
//
// A driver throws a Refusal to say why something was not done.

import { fill, h, named } from "./dom.js";
import { guideScreen, openGuide, pauseScreen } from "./guide.js";
import { guardInput, settled } from "./input.js";
import { capitalised, keyHint } from "./parts.js";
import { feedbackScreen, questionScreen } from "./question.js";
import { scoreScreen } from "./score.js";

export class Refusal extends Error {}

export const MOVED_ON =
  "This has gone on in another window, so that answer was not counted. Here is where you are now.";

/** `signal` stops the player. */
export async function play(root, driver, signal) {
  const player = h("div.player.heatmap-on");
  const hold = guardInput(player, signal);
  const spotlight = {
    isOn: () => player.classList.contains("heatmap-on"),
    toggle: () => player.classList.toggle("heatmap-on"),
  };

  function show(screen, seen) {
    const isFirst = !player.hasChildNodes();
    fill(player, screen).querySelector("[data-focus]").focus({ preventScroll: true });
    window.scrollTo(0, 0);
    hold(isFirst ? seen : settled(seen));
  }

  /** Nothing can be pressed while the driver works. If it refuses, the learner is told why. */
  async function attempt(work) {
    hold(new Promise(() => {}));
    player.setAttribute("aria-busy", true);
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showStep();
      tell(error);
    } finally {
      player.removeAttribute("aria-busy");
    }
  }

  function tell(error) {
    if (!(error instanceof Refusal)) throw error;
    player.querySelector(".refusal")?.remove();
    player.prepend(h("p.refusal", { role: "alert" }, error.message));
  }

  /** Practice opens with the guide, and the test with a pause. */
  async function showSession() {
    const { phase, progress } = driver.session;
    if (phase === "finished" || progress.done > 0) showStep();
    else if (phase === "exam") show(pauseScreen(driver, showStep));
    else show(guideScreen(driver, await driver.guide(), start));
  }

  function start(name) {
    driver.setName?.(name);
    showStep();
  }

  function showStep() {
    const { session } = driver;
    if (session.phase === "finished") return show(scoreScreen(driver, again));
    let seenAt;
    const screen = questionScreen(session, (label) => answer(label, performance.now() - seenAt));
    const image = screen.querySelector("img");
    const seen = new Promise((done) => image.addEventListener("load", done));
    seen.then(() => (seenAt = performance.now()));
    let failures = 0;
    image.addEventListener("error", () => ++failures > 1 && renewImage(image).catch(tell));
    show([positionLine(session), screen], seen);
  }

  /** An image that keeps failing may have an expired address, and the session then has a new one. */
  async function renewImage(image) {
    await driver.refresh();
    const isNew = driver.session.step?.image_url !== image.getAttribute("src");
    if (isNew && image.isConnected && !image.naturalWidth) showStep();
  }

  const answer = (label, milliseconds) =>
    attempt(async () => {
      const asked = driver.session;
      const feedback = await driver.answer(label, Math.round(milliseconds));
      if (!feedback) return showSession();
      const next = () => attempt(showSession);
      show([positionLine(asked), feedbackScreen(asked.step, label, feedback, next, spotlight)]);
      const coming = driver.session.step?.image_url;
      if (coming) new Image().src = coming; // fetched while the learner reads
    });

  const again = (kind) => attempt(() => driver.again(kind).then(showSession));

  function positionLine({ phase, progress, name }) {
    const inPractice = phase === "practice";
    const total = `${inPractice && driver.mayEndSooner ? "up to " : ""}${progress.total}`;
    const part = h("strong", null, inPractice ? "Practice" : capitalised(driver.test));
    const onclick = () => driver.guide().then(openGuide, tell);
    return h(
      "div.position",
      null,
      h("p", { id: "position" }, part, ` ${progress.done + 1} of ${total}`),
      h("div.bar", { "--share": (progress.done + 1) / progress.total }),
      name && h("p.muted.learner", null, named(name)),
      inPractice && h("button.button", { onclick, "data-key": "?" }, "Guide", keyHint("?")),
    );
  }

  // A dialog lies outside `root`, and would outlive the player.
  signal?.addEventListener("abort", () => document.querySelector("dialog[open]")?.close());
  fill(root, player);
  await attempt(showSession);
}

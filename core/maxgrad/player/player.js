// The player: the guide, practice with feedback, a test without, and the score.
//
// It shows what a driver tells it. local.js plays a lesson that the page holds, and the learner's
// page has a driver that asks the service. shapes.d.ts has what they give. A driver has:
//
//   session             where the learner is now
//   test                the word for the test: "quiz" or "exam"
//   guide()             resolves to the guide
//   answer(given, ms)   resolves to the feedback, or to null in the test, and moves `session` on
//   again(kind)         starts more practice, a retest or a refresher
//   refresh()           reads `session` again
//
// and it may have:
//
//   moveTo(phase)       takes one of `session.choices`
//   mayEndSooner        whether practice can end before `progress.total`
//   practised           {right, asked} in this session's practice
//   setName(name)       the guide then asks for a name
//   whileStarting(), whenFinished()   more to show on the first and on the last screen
//   wayOut()            a button for every screen
//
// A driver throws a Refusal to say why something was not done.

import { guardBackButton } from "./back-button.js";
import { fill, h } from "./dom.js";
import { guideScreen, openGuide } from "./guide.js";
import { guardInput, settled } from "./input.js";
import { introductionScreen } from "./introduction.js";
import { moveOn } from "./parts.js";
import { pauseScreen } from "./pause.js";
import { feedbackScreen, questionScreen } from "./question.js";
import { scoreScreen } from "./score.js";
import { isGraded } from "./standing.js";
import { cardLine, stepLine } from "./top-line.js";
import { t } from "./words.js";

export class Refusal extends Error {}

/** `signal` stops the player. */
export async function play(root, driver, signal) {
  const player = h("div.player.heatmap-on");
  const hold = guardInput(player, signal);
  const guardBack = guardBackButton(() => driver.session.phase === "exam", signal);

  function show(screen, seen) {
    const isFirst = !player.hasChildNodes();
    fill(player, screen).querySelector("[data-focus]").focus({ preventScroll: true });
    window.scrollTo(0, 0);
    hold(isFirst ? seen : settled(seen));
  }

  const showCard = (card) => show([cardLine(driver), card]);

  function topLine(session) {
    const open = () => driver.guide().then((guide) => openGuide(guide, session), tell);
    return stepLine(driver, session, open);
  }

  /** Nothing can be pressed while the driver works. If it refuses, the learner is told why. */
  async function attempt(work) {
    hold(new Promise(() => {}));
    player.setAttribute("aria-busy", true);
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showPlace();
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

  /** Practice opens with the guide. */
  async function showSession() {
    const { phase, progress } = driver.session;
    if (phase !== "practice" || progress.done > 0) return showPlace();
    const start = (name) => {
      driver.setName?.(name);
      showPlace();
    };
    showCard(guideScreen(driver, await driver.guide(), start));
  }

  /** The test opens with a pause, and a step with its introductions. */
  function showPlace() {
    const { phase, progress, step } = driver.session;
    if (phase === "finished") showCard(scoreScreen(driver, again));
    else if (phase === "exam" && !progress.done)
      showCard(pauseScreen(driver, showQuestion, wayToPractice()));
    else introduce(step.introductions ?? []);
  }

  function wayToPractice() {
    const { choices, kind, status, is_study } = driver.session;
    if (choices?.includes("practice")) return () => moveTo("practice");
    const isRetest = kind === "exam" && status !== "invited" && !is_study;
    return isRetest ? () => again("practice") : null;
  }

  function introduce([first, ...rest]) {
    if (first) show([topLine(driver.session), introductionScreen(first, () => introduce(rest))]);
    else showQuestion();
  }

  function showQuestion() {
    const { session } = driver;
    let seenAt;
    const screen = questionScreen(session, (given) => answer(given, performance.now() - seenAt));
    const seen = Promise.all([...screen.querySelectorAll(".stage img")].map(loaded));
    seen.then(() => (seenAt = performance.now()));
    if (session.phase === "exam") guardBack();
    show([topLine(session), screen], seen);
  }

  function loaded(image) {
    let failures = 0;
    image.addEventListener("error", () => ++failures > 1 && renewImage(image).catch(tell));
    return new Promise((done) => image.addEventListener("load", done));
  }

  /** An image that keeps failing may be struck, or have an expired address. */
  async function renewImage(image) {
    await driver.refresh();
    const { step } = driver.session;
    const isNew = ![step?.image_url, step?.pair?.image_url].includes(image.getAttribute("src"));
    if (isNew && image.isConnected && !image.naturalWidth) showPlace();
  }

  const answer = (given, milliseconds) =>
    attempt(async () => {
      const asked = driver.session;
      const feedback = await driver.answer(given, Math.round(milliseconds));
      if (!feedback) return showSession();
      const next = () => attempt(showSession);
      show([topLine(asked), feedbackScreen(asked, given, feedback, next, player, waysOn())]);
      const { phase, step } = driver.session;
      if (phase === "practice") new Image().src = step.image_url; // fetched while the learner reads
    });

  /** Whoever has had enough practice may end it. */
  function waysOn() {
    const { phase, choices = [], readiness } = driver.session;
    if (phase !== "practice" || !choices.length) return null;
    const way = (to) => moveOn("plain", { onclick: () => moveTo(to) }, t(`ready.${to}`));
    const isReady = readiness?.ready && isGraded(driver.session);
    return h("p.ways-on", null, isReady && t("ready.yes"), choices.map(way));
  }

  const again = (kind) => attempt(() => driver.again(kind).then(showSession));
  const moveTo = (phase) => attempt(() => driver.moveTo(phase).then(showSession));

  // A dialog lies outside `root`, and would outlive the player.
  const closeDialogs = () => document.querySelectorAll("dialog[open]").forEach((open) => open.close());
  signal?.addEventListener("abort", closeDialogs);
  fill(root, player);
  await attempt(showSession);
}

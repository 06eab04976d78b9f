// Keeps a learner's place, answers and score in a SCORM 1.2 platform.

import { banner } from "./dialogs.js";
import { retryDelay } from "./dom.js";
import { Refusal } from "./player.js";
import { t } from "./words.js";

const SUSPEND_DATA_ROOM = 4095; // SCORM allows one more, which a stand-in takes
// A platform need not support the others, so their refusal is no failure.
const ESSENTIAL = ["suspend_data", "core.score.raw", "core.lesson_status"];

/** A memory for the local driver. `platform` has been started. */
export function scormMemory(platform, lesson) {
  const { get } = platform;
  let place = get("suspend_data");
  const memory = { name: get("core.student_name") || null, load: () => place };
  if (["review", "browse"].includes(get("core.lesson_mode")) || get("core.credit") === "no-credit") {
    banner(t("scorm.preview"));
    // Not even LMSFinish: Moodle would record a preview as a completed attempt, with a grade of 0.
    return { ...memory, save: (text) => (place = text) };
  }

  const sender = platformSender(platform);
  let interactions = Number(get("interactions._count"));
  let status = get("core.lesson_status");
  let isReplaced = false;
  whenOpenedElsewhere(`${lesson.id}:${get("core.student_id")}`, () => (isReplaced = true));

  function recordAnswer({ step, spelt, correct }) {
    const number = interactions++;
    const field = (name, value) => sender.put(`interactions.${number}.${name}`, value);
    field("id", `quiz-${lesson.quiz.indexOf(step) + 1}`);
    field("type", "fill-in"); // a "choice" is one letter, which would not name the class
    field("correct_responses.0.pattern", step.label.slice(0, 255));
    field("student_response", spelt.slice(0, 255));
    field("result", correct ? "correct" : "wrong");
  }

  function recordScore(percent) {
    sender.put("core.score.min", 0);
    sender.put("core.score.max", 100);
    sender.put("core.score.raw", percent);
    const mastery = parseFloat(get("student_data.mastery_score"));
    if (mastery >= 0) setStatus(percent >= mastery ? "passed" : "failed");
    else setStatus("completed");
  }

  const setStatus = (value) => sender.put("core.lesson_status", (status = value));
  if (["", "not attempted", "browsed"].includes(status)) setStatus("incomplete");
  if (status === "incomplete") sender.put("core.exit", "suspend");
  sender.send();

  return {
    ...memory,
    room: SUSPEND_DATA_ROOM,
    retestWarning: t("scorm.replaces"),
    load() {
      if (isReplaced) throw new Refusal(t("scorm.newerWindow"));
      return place;
    },
    report({ mark, finished, percent }) {
      if (mark?.part === "quiz") recordAnswer(mark);
      if (percent !== null) recordScore(percent);
      else if (finished && !lesson.quiz.length) setStatus("completed");
      sender.put("core.exit", finished ? "" : "suspend");
    },
    save(text) {
      sender.put("suspend_data", (place = text));
      sender.send();
    },
  };
}

/** Each window has its own copy of the platform's data, so an older one must stop writing. */
function whenOpenedElsewhere(name, stop) {
  const channel = new BroadcastChannel(`maxgrad:${name}`);
  channel.onmessage = stop;
  channel.postMessage("opened");
}

/** Keeps values until the platform has committed them, and tells the learner while it has not. */
function platformSender(platform) {
  const opened = performance.now();
  const unsaved = new Map();
  const isConnected = connectionCheck();
  let changes = 0;
  let failures = 0;
  let timer;

  function commit(values) {
    const refused = [...values].filter(([name, value]) => !platform.set(name, value));
    platform.set("core.session_time", timespan(performance.now() - opened));
    return platform.commit() && !refused.some(([name]) => ESSENTIAL.includes(name));
  }

  async function send() {
    clearTimeout(timer);
    const turn = ++changes;
    const isAccepted = (failures === 0 || commit(standIns(unsaved))) && commit(unsaved);
    if (!isAccepted || !(await isConnected())) return retryLater();
    if (turn !== changes) return; // a later send holds these values too, and decides
    unsaved.clear();
    failures = 0;
    banner(null);
  }

  function retryLater() {
    changes++;
    banner(t("scorm.notSaved"));
    clearTimeout(timer);
    timer = setTimeout(send, retryDelay(++failures));
  }

  function finish() {
    send();
    clearTimeout(timer);
    platform.finish();
  }

  window.addEventListener("beforeunload", (event) => failures > 0 && event.preventDefault());
  window.addEventListener("pagehide", finish, { once: true });
  return { put: (name, value) => unsaved.set(name, value), send };
}

/**
 * With the connection down, Moodle still says that a commit worked. So ask for this page again,
 * unless that failed at the start too: some platforms forbid it, or play the package from a disk.
 */
function connectionCheck() {
  const ask = () => fetch(location.href, { method: "HEAD", cache: "no-store" });
  const answers = () => ask().then(Boolean, () => false);
  const couldAsk = answers();
  return async () => !(await couldAsk) || answers();
}

/**
 * Moodle sends only what has changed since the last commit, even if that commit failed. So a retry
 * first commits other values that do no harm, and the true ones are then a change again.
 */
function standIns(unsaved) {
  const others = {
    suspend_data: (text) => `${text};`,
    raw: (score) => Math.abs(score - 0.001).toFixed(3), // Moodle compares scores as numbers
    lesson_status: () => "incomplete",
    id: (id) => `${id}-`,
    type: () => "matching",
    pattern: () => "?",
    student_response: () => "?",
    result: () => "neutral",
  };
  return [...unsaved].flatMap(([name, value]) => {
    const other = others[name.split(".").at(-1)];
    return other ? [[name, other(value)]] : [];
  });
}

function timespan(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  const parts = [Math.min(9999, seconds / 3600), (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => `${Math.floor(part)}`.padStart(2, "0")).join(":");
}

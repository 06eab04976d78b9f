// Keeps a learner's place, answers and score in a SCORM 1.2 platform.

/** A memory for the player, or null when no platform is there. */
export function scormMemory() {
  const api = findApi(window) ?? findApi(window.opener) ?? findApi(window.top.opener);
  if (!api || `${api.LMSInitialize("")}` !== "true") return null;

  const get = (name) => `${api.LMSGetValue(`cmi.${name}`) ?? ""}`;
  const set = (name, value) => api.LMSSetValue(`cmi.${name}`, `${value}`);
  const opened = performance.now();
  let connected = true;

  function commit() {
    set("core.session_time", timespan(performance.now() - opened));
    api.LMSCommit("");
  }

  function disconnect() {
    if (!connected) return;
    connected = false;
    commit();
    api.LMSFinish("");
  }

  function recordAnswer({ step, guess, right }) {
    const number = Number(get("interactions._count"));
    const field = (name, value) => set(`interactions.${number}.${name}`, value);
    field("id", `quiz-${number + 1}`);
    field("type", "fill-in"); // a "choice" is one letter, which would not name the class
    field("correct_responses.0.pattern", step.label.slice(0, 255));
    field("student_response", guess.slice(0, 255));
    field("result", right ? "correct" : "wrong");
  }

  function recordEnd(percent) {
    let status = "completed";
    if (percent !== null) {
      set("core.score.min", 0);
      set("core.score.max", 100);
      set("core.score.raw", percent);
      const mastery = parseFloat(get("student_data.mastery_score"));
      if (mastery >= 0) status = percent >= mastery ? "passed" : "failed";
    }
    set("core.lesson_status", status);
  }

  if (["", "not attempted"].includes(get("core.lesson_status"))) {
    set("core.lesson_status", "incomplete");
  }
  if (get("core.lesson_status") === "incomplete") set("core.exit", "suspend");
  window.addEventListener("pagehide", disconnect);

  return {
    load: () => get("suspend_data"),
    save(text) {
      set("suspend_data", text);
      commit();
    },
    report({ mark, finished, percent }) {
      if (mark) recordAnswer(mark);
      if (finished) recordEnd(percent);
      set("core.exit", finished ? "" : "suspend");
    },
  };
}

function findApi(start) {
  for (let frame = start; frame; frame = frame.parent === frame ? null : frame.parent) {
    try {
      if (frame.API) return frame.API;
    } catch {
      // A frame of another origin; the platform may still be above it.
    }
  }
  return null;
}

function timespan(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  const parts = [Math.min(9999, seconds / 3600), (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => `${Math.floor(part)}`.padStart(2, "0")).join(":");
}

// A SCORM 1.2 platform's functions. Each that can fail returns whether it worked.

/** Null when no platform is there. */
export function findPlatform() {
  const api = findApi(window) ?? findApi(window.opener) ?? findApi(window.top.opener);
  if (!api) return null;

  function call(name, ...given) {
    try {
      return `${api[name](...given) ?? ""}`;
    } catch {
      return ""; // some platforms throw when they are offline
    }
  }
  const get = (name) => call("LMSGetValue", `cmi.${name}`);
  return {
    get,
    // A platform also refuses a start when it has started already. It then tells the status.
    start: () => call("LMSInitialize", "") === "true" || get("core.lesson_status") !== "",
    set: (name, value) => call("LMSSetValue", `cmi.${name}`, `${value}`) === "true",
    commit: () => call("LMSCommit", "") === "true",
    finish: () => call("LMSFinish", "") === "true",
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

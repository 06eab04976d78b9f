// One stored value. Where the browser refuses storage, it lasts only as long as the page.

export function stored(area, name) {
  const key = `maxgrad:${name}`;
  let fallback = null;
  return {
    load() {
      try {
        return fallback ?? window[area].getItem(key);
      } catch {
        return fallback;
      }
    },
    save(value) {
      try {
        fallback = null;
        if (value === null) window[area].removeItem(key);
        else window[area].setItem(key, value);
      } catch {
        fallback = value;
      }
    },
  };
}

/** The people who have used a lesson in this browser, latest first. Each is {id, name, …}. */
export function savedLearners(name) {
  const store = stored("localStorage", `learners:${name}`);
  function all() {
    try {
      return JSON.parse(store.load()).filter((learner) => learner.id);
    } catch {
      return []; // nothing is stored yet, or it is damaged
    }
  }
  const others = (id) => all().filter((learner) => learner.id !== id);
  return {
    all,
    put: (learner) => store.save(JSON.stringify([learner, ...others(learner.id)])),
    forget: (id) => store.save(JSON.stringify(others(id))),
  };
}

/** `crypto.randomUUID` would do, but a page on plain HTTP lacks it. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

// One stored value. Where the browser refuses storage, it lasts only as long as the page.

export function stored(area, name) {
  const key = `maxgrad:${name}`;
  let fallback = null;
  return {
    load() {
      try {
        return window[area].getItem(key) ?? fallback;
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

export const browserMemory = (lesson) => stored("localStorage", `place:${lesson.id}`);

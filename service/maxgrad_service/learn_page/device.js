// What a browser keeps of someone who came by a shared link. Unless they say that the device is
// their own, that is only enough for their tab to be reloaded.

import { savedLearners, stored } from "../../player/storage.js";

/**
 * @typedef {{id: string, token: string, learner: string, name: string | null, title: string | null,
 *   language: string | null}} Person
 */

const IDLE_MS = 30 * 60_000;
const CHECK_MS = 10_000;

/** @param {string} link @returns {(Person & {isOwn?: boolean})[]} */
export const rememberedHere = (link) => savedLearners(`link:${link}`).all();

/** When someone last signed out. It ends the link's visits in every tab. @param {string} link */
const lastSignOut = (link) => stored("localStorage", `left:${link}`);

/** When a visit in this tab last ended. Earlier pages of its history may still hold that visit. */
const lastEnd = stored("sessionStorage", "left");

function clearTab() {
  lastEnd.save(`${Date.now()}`);
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {string} link @param {Person} person */
const entryOf = (link, person) =>
  rememberedHere(link).find(({ learner }) => learner === person.learner);

/** @param {string} link @param {{person: Person, since: number, active: number}} visit */
const isOver = (link, { person, since, active }) =>
  !entryOf(link, person) &&
  (since <= Number(lastSignOut(link).load()) || Date.now() - active > IDLE_MS);

/** Who was in this tab before a reload. Opening the link starts with no state; going back is no reload. @param {string} link */
export function personInTab(link) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const visit = history.state?.visit;
  // A phone that is short of memory discards a tab, and later loads it again.
  const isReload = arrival?.type !== "back_forward" || Reflect.get(document, "wasDiscarded");
  if (isReload && visit?.since >= Number(lastEnd.load()) && !isOver(link, visit)) {
    return /** @type {Person} */ (visit.person);
  }
  clearTab();
  return null;
}

/** @param {string} link @param {Person} person */
export function forget(link, person) {
  savedLearners(`link:${link}`).forget(entryOf(link, person)?.id);
  clearTab();
}

/**
 * @param {string} link
 * @param {Person} person
 * @param {boolean} isOwn whether they have just said that the device is theirs
 */
export function beginVisit(link, { id, token, learner, name, title, language }, isOwn) {
  const person = { id, token, learner, name, title, language };
  const visit = { person, since: Date.now(), active: Date.now() };
  const ended = new AbortController();
  const { signal } = ended;
  const learners = savedLearners(`link:${link}`);

  /** @param {boolean} isTheirs */
  function setOwn(isTheirs) {
    const earlier = entryOf(link, person)?.id;
    // In this order, or another tab would for a moment find them forgotten.
    if (isTheirs) learners.put({ ...person, seen: Date.now(), isOwn: true });
    if (!isTheirs || earlier !== id) learners.forget(earlier);
  }

  function end() {
    clearTab();
    ended.abort();
  }

  // With the fragment, a browser does not take the link, entered once more, for a reload.
  const keep = () => history.replaceState({ ...history.state, visit }, "", "#learning");
  const check = () => !signal.aborted && isOver(link, visit) && end();

  function onUse() {
    check();
    if (signal.aborted || Date.now() - visit.active < CHECK_MS) return;
    visit.active = Date.now();
    keep();
  }

  setOwn(isOwn || Boolean(entryOf(link, person)?.isOwn));
  keep();
  setInterval(check, CHECK_MS);
  addEventListener("storage", check, { signal });
  for (const use of ["pointerdown", "keydown"]) addEventListener(use, onUse, { capture: true, signal });
  // Back can bring the whole page out of the browser's memory, long after it was left.
  addEventListener("pageshow", ({ persisted }) => persisted && !entryOf(link, person) && end(), {
    signal,
  });

  return {
    /** Aborts when the visit is over. */
    signal,
    isOwn: () => Boolean(entryOf(link, person)),
    setOwn,
    signOut() {
      lastSignOut(link).save(`${Date.now()}`);
      learners.forget(entryOf(link, person)?.id);
      end();
    },
  };
}

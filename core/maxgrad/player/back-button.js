// The browser's Back button asks before it leaves a test. Phones ignore `beforeunload`, so the test
// gets an entry of its own in the history, and Back then only steps off that.

import { ask } from "./dialogs.js";
import { t } from "./words.js";

/**
 * Returns what to call whenever a question of the test is shown.
 * @param {() => boolean} isInTest
 * @param {AbortSignal} [signal]
 */
export function guardBackButton(isInTest, signal) {
  let guardedUrl = "";

  function guard() {
    guardedUrl = location.href;
    if (!history.state?.isGuard) history.pushState({ ...history.state, isGuard: true }, "");
  }

  async function onPop() {
    if (location.href !== guardedUrl || history.state?.isGuard) return;
    if (isInTest() && !(await ask(t("back.question"), t("back.leave"), t("back.stay")))) guard();
    else history.back();
  }

  addEventListener("popstate", onPop, { signal });
  return guard;
}

// Starts the `scorm` export. Outside a learning platform it is a plain lesson.

import { banner } from "./dialogs.js";
import { h, pause, retryDelay } from "./dom.js";
import { embeddedLesson } from "./embedded.js";
import { playInBrowser } from "./in-browser.js";
import { localDriver } from "./local.js";
import { actions, heading } from "./parts.js";
import { play } from "./player.js";
import { findPlatform } from "./scorm-api.js";
import { scormMemory } from "./scorm.js";
import { showCard } from "./who.js";
import { chooseLanguage, t } from "./words.js";

async function startScorm(root, lesson) {
  chooseLanguage(lesson.language);
  const platform = findPlatform();
  if (!platform) return playInBrowser(root, lesson);
  if (platform.start() || (await keepStarting(root, platform))) {
    return play(root, localDriver(lesson, scormMemory(platform, lesson)));
  }
  banner(t("scorm.notRecording"));
  playInBrowser(root, lesson);
}

/** Resolves to true once the platform starts, or to false if the learner goes on without it. */
function keepStarting(root, platform) {
  return new Promise(async (resolve) => {
    let isWaiting = true;
    const giveUp = () => resolve((isWaiting = false));
    showCard(
      root,
      heading(t("scorm.notStarted")),
      h("p", { role: "alert" }, t("scorm.waiting")),
      actions(h("button.button", { onclick: giveUp }, t("scorm.without"))),
    );
    for (let failures = 1; isWaiting; failures++) {
      await pause(retryDelay(failures));
      if (isWaiting && platform.start()) return resolve(true);
    }
  });
}

startScorm(document.getElementById("player"), embeddedLesson());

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

async function startScorm(root, lesson) {
  const platform = findPlatform();
  if (!platform) return playInBrowser(root, lesson);
  if (platform.start() || (await keepStarting(root, platform))) {
    return play(root, localDriver(lesson, scormMemory(platform, lesson)));
  }
  banner("Your learning platform is not recording this lesson. To try again, reload the page.");
  playInBrowser(root, lesson);
}

/** Resolves to true once the platform starts, or to false if the learner goes on without it. */
function keepStarting(root, platform) {
  return new Promise(async (resolve) => {
    let isWaiting = true;
    const giveUp = () => resolve((isWaiting = false));
    showCard(
      root,
      heading("Your learning platform has not started the lesson"),
      h("p", { role: "alert" }, "Until it does, no score can be recorded. Trying again…"),
      actions(h("button.button", { onclick: giveUp }, "Go on without recording")),
    );
    for (let failures = 1; isWaiting; failures++) {
      await pause(retryDelay(failures));
      if (isWaiting && platform.start()) return resolve(true);
    }
  });
}

startScorm(document.getElementById("player"), embeddedLesson());

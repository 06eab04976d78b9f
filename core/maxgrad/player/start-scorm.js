// Starts the `scorm` export. Outside a learning platform it is a plain lesson.

import { embeddedLesson } from "./embedded.js";
import { play } from "./player.js";
import { scormMemory } from "./scorm.js";
import { browserMemory } from "./storage.js";

const embedded = embeddedLesson();
play(document.getElementById("player"), embedded, scormMemory() ?? browserMemory(embedded));

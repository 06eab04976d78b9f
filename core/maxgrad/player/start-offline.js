// Starts the `html` export.

import { embeddedLesson } from "./embedded.js";
import { play } from "./player.js";
import { browserMemory } from "./storage.js";

const embedded = embeddedLesson();
play(document.getElementById("player"), embedded, browserMemory(embedded));

// Starts the `html` export.

import { embeddedCourse } from "./embedded.js";
import { play } from "./player.js";
import { browserMemory } from "./storage.js";

const embedded = embeddedCourse();
play(document.getElementById("player"), embedded, browserMemory(embedded));

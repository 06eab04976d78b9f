// Starts the `html` export.

import { embeddedLesson } from "./embedded.js";
import { playInBrowser } from "./in-browser.js";

playInBrowser(document.getElementById("player"), embeddedLesson());

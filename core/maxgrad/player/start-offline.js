// Starts the `html` export.

import { embeddedLesson } from "./embedded.js";
import { playInBrowser } from "./in-browser.js";
import { chooseLanguage } from "./words.js";

const lesson = embeddedLesson();
chooseLanguage(lesson.language);
playInBrowser(document.getElementById("player"), lesson);

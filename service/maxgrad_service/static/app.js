// Shows the view that the address names: #/, #/jobs/ID or #/jobs/ID/lesson.

import { fill } from "../player/dom.js";
import { showHome } from "./home.js";
import { showJob } from "./job.js";
import { offerToForgetKey } from "./key.js";
import { showLesson } from "./lesson.js";
import { failure, loading } from "./notices.js";

const view = document.getElementById("view");
const back = document.getElementById("back");
let leaving;

async function route() {
  leaving?.abort();
  const { signal } = (leaving = new AbortController());
  const [, id, lesson] = location.hash.match(/^#\/jobs\/([\w-]+)(\/lesson)?$/) ?? [];
  back.hidden = !id;
  back.href = lesson ? `#/jobs/${id}` : "#/";
  back.textContent = lesson ? "Back to the set" : "New lesson";
  document.title = "maxgrad";
  document.querySelector("dialog.why")?.close();
  fill(view, loading());
  try {
    await (lesson ? showLesson : id ? showJob : showHome)(view, signal, id);
  } catch (problem) {
    if (!signal.aborted) fill(view, failure("This could not be opened", problem, route));
  }
}

// A file dropped beside the drop zone would make the browser leave the page.
for (const name of ["dragover", "drop"]) {
  window.addEventListener(name, (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
}
window.addEventListener("hashchange", route);
offerToForgetKey(document.getElementById("forget-key"));
route();

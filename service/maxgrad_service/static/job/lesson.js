// A finished job in the lesson player.

import { fill, h } from "../../player/dom.js";
import { playJob } from "../../player/job.js";
import { imageUrl } from "../api/http.js";
import { getJob } from "../api/jobs.js";
import { backLink } from "../parts/controls.js";
import { jobTitle } from "../parts/wording.js";

export async function showLesson(view, signal, id) {
  const job = await getJob(id, signal);
  if (!job.result) return location.replace(`#/jobs/${id}`);
  document.title = `Lesson · ${jobTitle(job)} · maxgrad`;
  const stage = h("div");
  fill(view, h("div.page.way-back", null, backLink(`#/jobs/${id}`, "Back to the review")), stage);
  playJob(stage, job, imageUrl, signal);
}

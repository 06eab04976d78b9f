// A finished job in the lesson player.

import { play } from "../player/player.js";
import { browserMemory } from "../player/storage.js";
import { getJob, imageUrl } from "./api.js";
import { jobName } from "./wording.js";

export async function showLesson(view, signal, id) {
  const job = await getJob(id, signal);
  if (!job.result) return location.replace(`#/jobs/${id}`);
  const step = (image) => ({
    label: image.label,
    image: imageUrl(image.image_url),
    confusedWith: image.counter_example?.label ?? image.confused_with,
    counterExample: imageUrl(image.counter_example?.image_url),
    heatmap: imageUrl(image.heatmap_url),
  });
  const course = {
    id,
    classes: Object.keys(job.result.dataset.classes),
    lesson: job.result.teaching_set.map(step),
    quiz: job.result.quiz.map(step),
  };
  document.title = `Lesson · ${jobName(job)} · maxgrad`;
  window.scrollTo(0, 0);
  play(view, course, browserMemory(course), signal);
}

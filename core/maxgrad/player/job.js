// Plays a finished job on the owner's page.

import { play } from "./player.js";
import { browserMemory } from "./storage.js";

/** `imageUrl` turns a URL of the job's result, or null, into one that the page can load. */
export function playJob(root, job, imageUrl, signal) {
  const step = (image) => ({
    label: image.label,
    image: imageUrl(image.image_url),
    confusedWith: image.counter_example?.label ?? image.confused_with,
    counterExample: imageUrl(image.counter_example?.image_url),
    heatmap: imageUrl(image.heatmap_url),
  });
  const lesson = {
    id: job.id,
    classes: Object.keys(job.result.dataset.classes),
    practice: job.result.teaching_set.map(step),
    quiz: job.result.quiz.map(step),
  };
  play(root, lesson, browserMemory(lesson), signal);
}

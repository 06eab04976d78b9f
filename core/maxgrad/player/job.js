// Plays a finished job on the owner's page. exports/lesson.py makes the same lesson for a file.

import { playInBrowser } from "./in-browser.js";

/** `imageUrl` turns a URL of the job's result, or null, into one that the page can load. */
export function playJob(root, job, imageUrl, signal) {
  const { teaching_set, quiz, dataset, guide } = job.result;
  const noteOn = (notes, key) => (notes && Object.hasOwn(notes, key) ? notes[key] : null);
  const step = (image) => ({
    label: image.label,
    image: imageUrl(image.image_url),
    note: noteOn(guide?.images, image.id),
    confusedWith: image.counter_example?.label,
    counterExample: imageUrl(image.counter_example?.image_url),
    heatmap: imageUrl(image.heatmap_url),
  });

  // A class's example is an image that is never asked, or else the first that is taught.
  const taught = new Set(teaching_set.map((item) => item.id));
  const compared = teaching_set.flatMap((item) => item.counter_example ?? []);
  const examples = [...compared.filter((image) => !taught.has(image.id)), ...teaching_set];
  const classes = Object.keys(dataset.classes).map((name) => ({
    name,
    note: noteOn(guide?.classes, name),
    image: imageUrl(examples.find((image) => image.label === name)?.image_url),
  }));

  const lesson = {
    id: job.id,
    title: guide?.title,
    introduction: guide?.introduction,
    classes,
    practice: teaching_set.map(step),
    quiz: quiz.map(step),
  };
  playInBrowser(root, lesson, signal);
}

// Plays a finished job on the owner's page. exports/lesson.py makes the same lesson for a file.

import { playInBrowser } from "./in-browser.js";

/** `imageUrl` turns a URL of the job's result, or null, into one that the page can load. */
export function playJob(root, job, imageUrl, signal) {
  const { task, teaching_set, quiz, dataset, guide, class_groups: groups } = job.result;
  const noteOn = (notes, key) => (notes && Object.hasOwn(notes, key) ? notes[key] : null);
  const labelsOf = (image) => image.labels ?? [image.label];
  const step = (image) => ({
    label: image.label,
    labels: labelsOf(image),
    objects: image.objects ?? [],
    image: imageUrl(image.image_url),
    photo: imageUrl(image.photo_url),
    marks: noteOn(guide?.marks, image.id) ?? [],
    note: noteOn(guide?.images, image.id),
    confusedWith: image.counter_example?.label,
    counterExample: imageUrl(image.counter_example?.image_url),
    heatmap: imageUrl(image.heatmap_url),
  });

  // A class's example is an image that is never asked, or else the first that is taught.
  const taught = new Set(teaching_set.map((item) => item.id));
  const compared = teaching_set.flatMap((item) => item.counter_example ?? []);
  const examples = [...compared.filter((image) => !taught.has(image.id)), ...teaching_set];
  const exampleOf = (name) =>
    examples.find((image) => image.label === name) ??
    examples.find((image) => labelsOf(image).includes(name));
  const groupOf = (image) =>
    Object.keys(groups).find((name) => groups[name].includes(labelsOf(image)[0]));
  const classes = Object.keys(dataset.classes).map((name) => ({
    name,
    note: noteOn(guide?.classes, name),
    image: imageUrl(exampleOf(name)?.image_url),
  }));

  const lesson = {
    id: job.id,
    task,
    groups,
    title: guide?.title,
    introduction: guide?.introduction,
    classes,
    practice: teaching_set.map((item) => ({ ...step(item), group: groupOf(item) })),
    quiz: quiz.map(step),
  };
  playInBrowser(root, lesson, signal);
}

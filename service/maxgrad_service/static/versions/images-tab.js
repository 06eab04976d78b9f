// The tab where a course's images are browsed and corrected.

import { h } from "../../player/dom.js";
import { listCourseImages } from "../api/courses.js";
import { heading, joined } from "../parts/controls.js";
import { entryOf } from "../parts/guide-form.js";
import { imageBrowser } from "../parts/image-browser.js";
import { imageCard } from "./correcting.js";

const USES = {
  lesson: "in the lesson",
  practice: "in practice",
  example: "an example",
  exam: "in exams",
  spare: "kept for gold tasks",
  unused: "not used",
  struck: "struck",
};

/** @param {import("../api/shapes.js").OwnersScene} scene */
export async function imagesTab(scene) {
  const { id, classes, groups, study, guide } = scene.course;
  /** @param {import("../api/shapes.js").Image} image */
  const card = (image) =>
    imageCard(
      scene,
      image,
      joined([entryOf(USES, image.use), entryOf(guide.marks, image.id) && "marked"]),
    );
  const fetchPage = (/** @type {object} */ query) => listCourseImages(id, query, scene.signal);
  const browser = imageBrowser({ id, classes, groups, fetchPage }, card);
  await browser.load();
  const hint = study
    ? "A study stays as it began, so you can only strike an image."
    : "Links and results stay through a correction, and earlier answers are marked again. Open an image to mark what to see in it.";
  return h("section.stack", null, heading("Images", hint), browser.element);
}

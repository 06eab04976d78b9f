// One image of a course as a card, and the corrections that start from it.

import { h, named } from "../../player/dom.js";
import { listCourseImages } from "../api/courses.js";
import { saveGuide } from "../course/guide-saving.js";
import { boxEditor } from "../parts/box-editor.js";
import { attempt, classSelect, classTicks, field } from "../parts/controls.js";
import { closeButton, openDialog } from "../parts/dialog.js";
import { entryOf } from "../parts/guide-form.js";
import { imageBrowser } from "../parts/image-browser.js";
import { editImageNotes } from "../parts/image-notes.js";
import { captionOf } from "../parts/wording.js";
import { thumbnail, wholePhotoButton, zoomableImage } from "../parts/zoomable.js";
import { confirmRevision } from "./revising.js";

/**
 * @typedef {import("../api/shapes.js").OwnersScene} Scene
 * @typedef {import("../api/shapes.js").Image} Image
 */

const MOST_OBJECTS = 1000;
const TAUGHT = ["lesson", "practice", "example"];

/**
 * @param {Scene} scene
 * @param {Image} image
 * @param {unknown} remark
 * @param {{suggested?: string | null, isDisputed?: boolean}} [doubt] What learners call it.
 */
export function imageCard(scene, image, remark, { suggested, isDisputed } = {}) {
  const outlet = h("div.outlet");
  // A report gives less of an image than the list of images does.
  const whole = async () =>
    image.use ? image : (await listCourseImages(scene.course.id, { id: image.id })).images[0];
  /** @param {(scene: Scene, image: Image) => void} act */
  const doing = (act) => attempt(outlet, async () => act(scene, await whole()));
  /** @param {string} words @param {(scene: Scene, image: Image) => void} act */
  const button = (words, act) =>
    h("button.link", { "aria-label": `${words}: ${image.id}`, onclick: doing(act) }, words);
  const mayChange = !scene.course.study; // a study may only lose an image
  const buttons =
    image.use === "struck"
      ? mayChange && button("Put back", restore)
      : [
          mayChange &&
            button("Correct the label", (_, found) => correctLabel(scene, found, suggested)),
          button("Strike", strike),
          mayChange && isDisputed && button("The label is right", confirmLabel),
        ];
  return h(
    image.use === "struck" ? "li.struck" : "li",
    null,
    h(
      "button.plain.open",
      { "aria-label": `Open ${image.id}`, title: image.id, onclick: doing(openImage) },
      thumbnail(image),
    ),
    h("strong.label", null, named(captionOf(image))),
    h("div.hint", null, remark),
    h("div.card-actions", null, buttons),
    outlet,
  );
}

/** @param {Image} image */
const figureOf = (image) =>
  h(
    "div.figures",
    null,
    h(
      "figure",
      null,
      zoomableImage(image),
      h(
        "figcaption",
        null,
        h("strong", null, named(captionOf(image))),
        h("span.hint", null, named(image.id)),
      ),
      wholePhotoButton(image),
    ),
  );

/** @param {Scene} scene @param {Image} image */
function openImage(scene, image) {
  /** @param {string} words @param {(scene: Scene, image: Image) => void} act */
  const button = (words, act) =>
    h("button.button", { onclick: () => (dialog.close(), act(scene, image)) }, words);
  const { guide, study } = scene.course;
  const { use = "" } = image;
  const note = entryOf(guide.images, image.id);
  const dialog = openDialog(
    { title: "An image of the course", wide: true },
    figureOf({ ...image, marks: entryOf(guide.marks, image.id) }),
    note && h("p.prose", null, named(note)),
    h(
      "div.actions",
      null,
      TAUGHT.includes(use) && button("Mark what to see", markImage),
      !study && use !== "lesson" && use !== "struck" && button("Add to the lesson", include),
      !study && (use === "lesson" || use === "practice") && button("Swap", swap),
      closeButton(),
    ),
  );
}

/** @param {Scene} scene @param {Image} image */
function markImage(scene, image) {
  const { id, guide } = scene.course;
  return editImageNotes(image, guide, async (edited) =>
    scene.onChange((await saveGuide(id, guide, edited)).course),
  );
}

/** @param {Scene} scene @param {Image} image @param {string | null} [suggested] */
function correctLabel(scene, image, suggested) {
  const { content, read, first } = labelEditor(scene.course, image, suggested);
  const changes = () =>
    JSON.stringify(read()) === JSON.stringify(first) ? null : { relabel: { [image.id]: read() } };
  confirmRevision(
    scene,
    { title: "Correct the label", action: "Correct it", wide: true, read: changes },
    content,
  );
}

/** @param {Scene["course"]} course @param {Image} image @param {string | null} [suggested] */
function labelEditor({ task, classes, groups }, image, suggested) {
  if (task === "name") {
    const control = classSelect(classes, groups, suggested ?? image.label);
    return {
      content: [figureOf(image), field("Its right class", control)],
      read: () => control.value,
      first: image.label,
    };
  }
  if (task === "all") {
    const { element, read } = classTicks("Every class in it", classes, image.labels ?? []);
    return { content: [figureOf(image), element], read, first: read() };
  }
  const boxes = (image.objects ?? []).map(({ x, y, width, height, label }) => ({
    box: [x, y, width, height],
    text: label,
  }));
  const editor = boxEditor(image, boxes, {
    most: MOST_OBJECTS,
    control: (label, last) => classSelect(classes, groups, label ?? last ?? image.labels?.[0]),
  });
  const read = () =>
    editor
      .read()
      .map(({ box: [x, y, width, height], text }) => ({ label: text, x, y, width, height }));
  return { content: editor.element, read, first: read() };
}

/**
 * A correction that needs no more than a yes.
 * @param {string} list The revision's field. @param {string} title @param {string} action @param {string} effect
 */
const listing =
  (list, title, action, effect) => (/** @type {Scene} */ scene, /** @type {Image} */ image) =>
    confirmRevision(
      scene,
      { title, action, read: () => ({ [list]: [image.id] }) },
      figureOf(image),
      h("p.muted", null, effect),
    );

const strike = listing(
  "exclude",
  "Strike this image?",
  "Strike it",
  "Nobody sees it again, and the answers on it stop counting.",
);
const restore = listing(
  "restore",
  "Put this image back?",
  "Put it back",
  "It returns to where it was, and the answers on it count again.",
);
const confirmLabel = listing(
  "confirm",
  "Keep this label?",
  "Keep it",
  "It is no longer listed as disputed.",
);
const include = listing(
  "include",
  "Add this image to the lesson?",
  "Add it",
  "Practice shows it from now on, so no exam asks it.",
);

/** @param {Scene} scene @param {Image} old */
function swap(scene, old) {
  const { id, classes, groups } = scene.course;
  /** @param {Image} image */
  function option(image) {
    if (image.id === old.id || image.use === "lesson" || image.use === "struck") return null;
    function onclick() {
      dialog.close();
      const read = () => ({ swap: { [old.id]: image.id } });
      confirmRevision(
        scene,
        { title: "Teach this image instead?", action: "Swap them", read },
        figureOf(image),
        h("p.muted", null, "It takes the place of ", named(old.id), ", and no exam asks it."),
      );
    }
    return h(
      "li",
      null,
      h("button.plain.pick", { "aria-label": `Use ${image.id}`, onclick }, thumbnail(image)),
      h("span.hint", null, named(image.id)),
    );
  }
  const fetchPage = (/** @type {object} */ query) => listCourseImages(id, query);
  const own = classes.filter((name) => (old.labels ?? [old.label]).includes(name));
  const browser = imageBrowser(
    { id: `${id} ${old.id}`, classes: own.length ? own : classes, groups, fetchPage },
    option,
  );
  const dialog = openDialog(
    { title: "Swap it for another image", wide: true },
    browser.element,
    h("div.actions", null, closeButton("Cancel")),
  );
  browser.load();
}

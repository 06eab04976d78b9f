// The guide, which is read first and can be opened during practice, and the pause before a test.

import { closeButton, openDialog } from "./dialogs.js";
import { counted, h, named } from "./dom.js";
import { actions, card, heading, moveOn, nameField, nameForm, percent, prose } from "./parts.js";
import { answerKeys } from "./question.js";
import { zoomable } from "./zoom.js";

export function guideScreen(driver, guide, start) {
  const { classes, progress } = driver.session;
  const keys = answerKeys(classes);
  const images = `${driver.mayEndSooner ? "up to " : ""}${counted(progress.total, "image")}`;
  return h(
    "div.card.wide",
    null,
    heading(guide.title ? named(guide.title) : `Learn to tell ${classes.length} classes apart`),
    guideContent(guide),
    h(
      "p",
      null,
      `You will see ${images}. Guess the class of each, then study the answer. `,
      "Wrong guesses cost nothing.",
      progress.exam_size > 0 &&
        ` The ${driver.test} that follows has ${counted(progress.exam_size, "image")}.`,
    ),
    h(
      "p.muted.keys",
      null,
      keys ? "The number keys answer" : "Type to find a class",
      ", Enter moves on, + enlarges the image and ? opens this guide.",
    ),
    nameForm(
      start,
      driver.setName && nameField("Your name, for your score (optional)", false),
      actions(moveOn("button.primary", { "data-key": "Enter" }, "Start the lesson")),
    ),
    driver.whileStarting?.(),
  );
}

export function openGuide(guide) {
  openDialog("guide", "Guide", (close) => [
    h("header", null, h("h2", null, named(guide.title ?? "Guide")), closeButton(close)),
    h("div.body", { tabindex: 0 }, guideContent(guide)),
  ]);
}

function guideContent({ introduction, classes }) {
  const plain = classes.every((entry) => !entry.image_url && !entry.note);
  const entry = ({ label, note, image_url }) =>
    h(
      "li",
      null,
      image_url && zoomable(image_url, `An example of ${label}`, { loading: "lazy" }),
      h("div", null, h(plain ? "span" : "strong", null, named(label)), prose(note)),
    );
  return [prose(introduction), h(plain ? "ul.tags" : "ul.examples", null, classes.map(entry))];
}

export function pauseScreen({ session, test, practised }, start) {
  const { progress, pass_mark, class_pass_mark } = session;
  const eachClass = class_pass_mark ? `, and ${percent(class_pass_mark)} in each class` : "";
  return card(
    heading(`Now the ${test}`),
    practised?.asked > 0 &&
      h("p", null, `You guessed ${practised.right} of ${practised.asked} while you were learning.`),
    h(
      "p",
      null,
      `The ${test} has ${counted(progress.total, "image")}, with no guide and no feedback. `,
      "An answer cannot be changed.",
      pass_mark > 0 && ` You need ${percent(pass_mark)} to pass${eachClass}.`,
    ),
    actions(moveOn("button.primary", { onclick: start, "data-key": "Enter" }, `Start the ${test}`)),
  );
}

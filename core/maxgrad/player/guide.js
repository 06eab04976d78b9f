// The guide, which is read first and can be opened during practice.

import { answerKeys, ungrouped } from "./choices.js";
import { closeButton, openDialog } from "./dialogs.js";
import { h, named } from "./dom.js";
import { actions, heading, moveOn, nameField, nameForm, prose } from "./parts.js";
import { testLength } from "./pause.js";
import { outlined } from "./regions.js";
import { standing } from "./standing.js";
import { sentences, t } from "./words.js";
import { zoomable } from "./zoom.js";

export function guideScreen(driver, guide, start) {
  const { session } = driver;
  const { classes, progress, task } = session;
  const count = classes.length;
  return h(
    "div.card.wide",
    null,
    heading(guide.title ? named(guide.title) : t("guide.heading", { count })),
    (session.certificate || session.slipped) && standing(session),
    guideContent(guide, session),
    h(
      "p",
      null,
      sentences(
        t(driver.mayEndSooner ? "guide.imagesAtMost" : "guide.images", { count: progress.total }),
        t(`guide.${task}`),
        t("guide.noCost"),
        progress.exam_size > 0 && testLength(driver),
      ),
    ),
    h("p.muted.keys", null, t(answerKeys(classes) ? "guide.numberKeys" : "guide.searchKeys")),
    driver.whileStarting?.(),
    nameForm(
      start,
      driver.setName && nameField(t("guide.yourName"), false),
      actions(moveOn("button.primary", { "data-key": "Enter" }, t("guide.start"))),
    ),
  );
}

export function openGuide(guide, session) {
  openDialog("guide", t("guide"), (close) => [
    h("header", null, h("h2", null, named(guide.title ?? t("guide"))), closeButton(close)),
    h("div.body", { tabindex: 0 }, guideContent(guide, session)),
  ]);
}

function guideContent({ introduction, classes }, { groups, step }) {
  const plain = classes.every((entry) => !entry.image_url && !entry.note);
  const entry = ({ label, note, image_url, boxes }) =>
    h(
      "li",
      null,
      image_url &&
        zoomable(image_url, t("guide.example", { label }), {
          regions: outlined(boxes),
          loading: "lazy",
        }),
      h("div", null, h(plain ? "span" : "strong", null, named(label)), prose(note)),
    );
  const list = (names) =>
    h(
      plain ? "ul.tags" : "ul.examples",
      null,
      classes.filter(({ label }) => names.includes(label)).map(entry),
    );
  const group = ([name, members]) =>
    h("details", { open: name === step?.group }, h("summary", null, named(name)), list(members));
  const names = classes.map(({ label }) => label);
  if (answerKeys(names) || Object.keys(groups).length < 2) return [prose(introduction), list(names)];
  return [
    prose(introduction),
    h("div", null, Object.entries(groups).map(group), list(ungrouped(names, groups))),
  ];
}

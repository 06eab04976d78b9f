// A personal link for each of a pasted list of people.

import { counted, fill, h, named, saveFile } from "../../player/dom.js";
import { enrol } from "../api/courses.js";
import { attempt, field, textarea } from "../parts/controls.js";
import { copyButton } from "../parts/copy.js";
import { closeButton, openDialog } from "../parts/dialog.js";
import { linkLine, linkWarnings } from "./links.js";
import { readPeople } from "./names.js";
import { courseTitle, learnerName } from "./wording.js";

export function offerPersonalLinks(course, onClose) {
  const open = new AbortController();
  const names = textarea(null, { rows: 8, autofocus: true, spellcheck: "false" });
  const outlet = h("div.outlet");

  async function make() {
    const people = readPeople(names.value);
    const [sessions, bar] = [[], h("div.bar")];
    fill(outlet, bar);
    for (const person of people) {
      sessions.push(await enrol(course.id, person, open.signal));
      bar.style.setProperty("--share", sessions.length / people.length);
    }
    fill(body, linksMade(course, sessions));
    body.querySelector("button").focus();
  }

  const body = h(
    "div.stack",
    null,
    field(
      "Names, one on each line",
      names,
      "Add an email address after a name to tell namesakes apart. Nothing is sent: you pass the links on.",
    ),
    outlet,
    h(
      "div.actions",
      null,
      h("button.button.primary", { onclick: attempt(outlet, make) }, "Make the links"),
      closeButton("Cancel"),
    ),
  );
  function onDialogClose() {
    open.abort();
    onClose();
  }
  openDialog({ title: "Personal links", wide: true, onClose: onDialogClose }, body);
}

function linksMade(course, sessions) {
  const row = (session) =>
    h(
      "li",
      null,
      h(
        "p",
        null,
        h("strong", null, named(learnerName(session))),
        !session.isNew && h("span.hint", null, " was already in the course, and keeps this link"),
      ),
      linkLine(session.url),
    );
  const list = h("ul.personal-links", { "aria-label": "Personal links" }, sessions.map(row));
  const table = [
    ["name", "learner", "link"],
    ...sessions.map((session) => [learnerName(session), session.learner, session.url].map(asText)),
  ];
  const tabbed = h(
    "pre.unseen",
    { "aria-hidden": "true" },
    table.map((cells) => cells.join("\t")).join("\n"),
  );
  const csv = table.map(
    (cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",") + "\r\n",
  );
  const save = () =>
    saveFile(
      new Blob(["\ufeff", ...csv], { type: "text/csv" }),
      `${courseTitle(course)} links.csv`,
    );
  return [
    h(
      "div.heading",
      null,
      h(
        "p.hint",
        { role: "status" },
        `${counted(sessions.length, "link")}. Each opens that person's own session, so give it only to them.`,
      ),
      copyButton(tabbed, "Copy all"),
      h("button.button.small", { onclick: save }, "Download as CSV"),
    ),
    linkWarnings(sessions),
    list,
    tabbed,
    h("div.actions", null, closeButton("Done")),
  ];
}

/** A spreadsheet would run a cell that starts with one of these as a formula. */
const asText = (cell) => (/^[=+\-@]/.test(cell) ? `'${cell}` : cell);

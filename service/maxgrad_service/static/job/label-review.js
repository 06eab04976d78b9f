// Images whose label is in doubt, each with the choice of its class.

import { counted, fill, h, named } from "../../player/dom.js";
import { listSuspects } from "../api/jobs.js";
import { attempt, heading, select } from "../parts/controls.js";
import { figure } from "../parts/wording.js";
import { zoomableImage } from "../parts/zoomable.js";
import { markButton } from "./marks.js";

const [FIRST_SHOWN, MORE_SHOWN] = [6, 30];
const LARGEST_PAGE = 1000;

const suspectCount = (result) => result.suspect_count ?? result.suspects.length;

export function suspectsSection({ id, result }, draft) {
  const total = suspectCount(result);
  if (!total) return null;
  let known = result.suspects;
  let cursor = null;
  async function atLeast(count) {
    while (known.length < Math.min(count, total)) {
      const page = await listSuspects(id, LARGEST_PAGE, cursor);
      known = [...(cursor ? known : []), ...page.suspects];
      cursor = page.next_cursor;
    }
    return known.slice(0, count);
  }

  const list = reviewList("Suspect labels");
  const outlet = h("div.outlet");
  function show(images) {
    list.append(
      ...images
        .slice(list.children.length)
        .map((image) => reviewCard(image, draft, ["looks like ", named(image.resembles)])),
    );
    more.textContent = `Show more (${figure(total - images.length)} left)`;
    more.hidden = images.length >= total;
  }
  async function showMore() {
    const shown = list.children.length;
    show(await atLeast(shown + MORE_SHOWN));
    list.children[shown].querySelector(".verdicts button").focus();
  }
  const more = h("button.link", { onclick: attempt(outlet, showMore) });
  async function strikeTheRest() {
    const undecided = (await atLeast(total)).filter((image) => draft.labelOf(image) === null);
    draft.mark(
      "exclude",
      undecided.map((image) => image.id),
      true,
    );
  }
  show(known.slice(0, FIRST_SHOWN));
  return h(
    "section.stack",
    null,
    heading(
      `Labels to check (${figure(total)})`,
      "The model sees another class in each. It can be wrong.",
      total > 1 &&
        h(
          "button.button.small",
          { onclick: attempt(outlet, strikeTheRest) },
          "Strike the undecided",
        ),
    ),
    keysHint(),
    list,
    outlet,
    more,
  );
}

/** The suspects lie below the lesson, out of sight, so the top of the page leads to `section`. */
export function suspectsNotice(result, section) {
  function onclick() {
    section.scrollIntoView();
    section.querySelector(".verdicts button").focus({ preventScroll: true });
  }
  return h(
    "div.notice.warning.heading",
    null,
    h("p", null, `${counted(suspectCount(result), "label")} may be wrong.`),
    h("button.button.small", { onclick }, "Check the labels"),
  );
}

/** Images that a course's learners keep calling another class. */
export function disputedSection(images, draft) {
  if (!images.length) return null;
  const list = reviewList("Labels that learners dispute");
  const card = (image) =>
    reviewCard(image, draft, [`${image.count} of ${image.asked} say `, named(image.resembles)]);
  return h(
    "section.stack",
    null,
    heading(
      "Labels that learners dispute",
      "A correction here is for this lesson and its downloads. To correct a course, open its Results.",
    ),
    keysHint(),
    fill(list, images.map(card)),
  );
}

function keysHint() {
  const key = (name) => h("kbd", null, name);
  return h(
    "p.hint.keys",
    null,
    "On a card: ",
    key("1"),
    " the class it looks like, ",
    key("2"),
    " its own, ",
    key("3"),
    " another, ",
    key("X"),
    " strike it.",
  );
}

/** A key presses one of the focused card's buttons, and moves on to the next card. */
function reviewList(label) {
  function onkeydown(event) {
    const card = event.target.closest("li");
    const place = ["1", "2", "3", "x"].indexOf(event.key.toLowerCase());
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    if (place < 0 || !isPlain || event.target.matches("select")) return;
    event.preventDefault();
    const control = card.querySelectorAll(".verdicts :is(button, select)")[place];
    if (control.matches("select")) return control.focus();
    if (control.ariaPressed !== "true") control.click();
    card.nextElementSibling?.querySelector(".verdicts button").focus();
  }
  return h("ul.label-review", { "aria-label": label, onkeydown });
}

function reviewCard(image, draft, remark) {
  const verdict = (name, ...words) =>
    h(
      "button.button.small",
      { value: name, onclick: () => draft.setLabel(image, chosen() === name ? null : name) },
      h("span", null, words),
    );
  const chosen = () => (draft.current().exclude.includes(image.id) ? null : draft.labelOf(image));
  const buttons = [
    verdict(image.resembles, "Change to ", named(image.resembles)),
    verdict(image.label, "Keep ", named(image.label)),
  ];
  const others = draft.classes.filter((name) => name !== image.label && name !== image.resembles);
  const another = select([["", "Another class…"], ...others.map((name) => [name, name])], "", {
    "aria-label": `Another class for ${image.id}`,
    hidden: !others.length,
    onchange: () => draft.setLabel(image, another.value || null),
  });
  const card = h(
    "li",
    null,
    zoomableImage(image),
    h("div.about", null, h("strong.file", null, named(image.id)), h("span.hint", null, remark)),
    h(
      "div.verdicts",
      { role: "group", "aria-label": `The class of ${image.id}` },
      buttons,
      another,
      markButton("Strike", image, draft),
    ),
  );
  draft.watch(({ exclude }) => {
    for (const button of buttons) button.setAttribute("aria-pressed", button.value === chosen());
    another.value = others.includes(chosen()) ? chosen() : "";
    another.classList.toggle("chosen", Boolean(another.value));
    card.classList.toggle("struck", exclude.includes(image.id));
    card.classList.toggle("decided", chosen() !== null);
  });
  return card;
}

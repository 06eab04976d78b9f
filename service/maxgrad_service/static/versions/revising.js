// The dialog in which a change to a course is confirmed, once it says whom the change will affect.

import { counted, fill, h, named } from "../../player/dom.js";
import { previewRevision, reviseCourse } from "../api/courses.js";
import { learnerAddress, learnerName } from "../course/wording.js";
import { attempt, form, joined } from "../parts/controls.js";
import { closeButton, openDialog } from "../parts/dialog.js";
import { alarm } from "../parts/notices.js";
import { figure } from "../parts/wording.js";

const NAMES_SHOWN = 12;
const TYPING_PAUSE_MS = 300;
/** For each effect: its words before the change, and after. */
const EFFECTS = {
  passed: ["will pass", "passed"],
  attempt_returned: ["will get an attempt back", "got an attempt back"],
  pass_in_doubt: [
    "will keep a pass that the exam would no longer give",
    "kept a pass that the exam would no longer give",
  ],
};

/**
 * @param {import("../api/shapes.js").OwnersScene} scene
 * @param {{title: unknown, action: string, wide?: boolean, read: () => object | null}} asked
 *   `read` gives the revision that `content` now describes, or null while it changes nothing.
 * @param {unknown[]} content
 */
export function confirmRevision(scene, { title, action, wide, read }, ...content) {
  const { id } = scene.course;
  const [effects, outlet] = [h("div.outlet.effects", { role: "status" }), h("div.outlet")];
  /** @type {string | undefined} */
  let previewed;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let typing;
  const wanted = () => (element.querySelector(":invalid") ? null : read());

  async function preview() {
    const changes = wanted();
    const asked = (previewed = JSON.stringify(changes));
    fill(
      effects,
      changes ? h("p.hint", null, "Finding whom this affects…") : h("p.hint", null, invalidity()),
    );
    if (!changes) return;
    try {
      const { regraded } = await previewRevision(id, changes);
      if (asked !== previewed) return;
      fill(
        effects,
        h(
          "div.notice.info",
          null,
          effectList(regraded, null) ?? "No earlier exam gets another verdict.",
        ),
      );
      confirm.disabled = false;
    } catch (problem) {
      if (asked === previewed)
        fill(
          effects,
          alarm(problem),
          h("button.link", { type: "button", onclick: preview }, "Try again"),
        );
    }
  }
  function invalidity() {
    const control = element.querySelector(":invalid");
    return control?.value && `${control.labels[0]?.textContent}: ${control.validationMessage}`;
  }
  function edited() {
    if (JSON.stringify(wanted()) === previewed) return;
    [previewed, confirm.disabled] = [undefined, true];
    clearTimeout(typing);
    typing = setTimeout(preview, TYPING_PAUSE_MS);
  }
  async function send() {
    const revised = await reviseCourse(id, read());
    dialog.close();
    scene.onRevised(revised);
  }

  const confirm = h(
    "button.button.primary",
    { disabled: true, onclick: attempt(outlet, send) },
    action,
  );
  const element = form(
    "form.stack",
    { oninput: edited, onchange: edited },
    content,
    h(
      "div.outlet.ending",
      null,
      effects,
      outlet,
      h("div.actions", null, confirm, closeButton("Cancel")),
    ),
  );
  const dialog = openDialog({ title, wide, holdsWork: true }, element);
  preview();
}

/**
 * Null if nobody is affected.
 * @param {import("../api/shapes.js").Regraded} regraded
 * @param {string | null} base The course's address, once the change is made: names then link.
 */
export function effectList(regraded, base) {
  /** @param {{learner: string, name: string | null}} person */
  const nameOf = (person) =>
    h(
      base ? "a" : "span",
      { href: base && learnerAddress(base, person) },
      named(learnerName(person)),
    );
  const items = Object.entries(EFFECTS).flatMap(([kind, tenses]) => {
    const { count, learners } = regraded[/** @type {keyof EFFECTS} */ (kind)];
    const names = learners.slice(0, NAMES_SHOWN).map(nameOf);
    const others = count > names.length && ` and ${figure(count - names.length)} more`;
    const opening = h(
      "strong",
      null,
      `${counted(count, "person", "people")} ${tenses[base ? 1 : 0]}`,
    );
    return count ? h("li", null, opening, ": ", joined(names, ", "), others, ".") : [];
  });
  return items.length ? h("ul.outlet", null, items) : null;
}

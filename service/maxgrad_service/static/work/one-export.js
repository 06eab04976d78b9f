// Checks from a file: what one person labelled in CVAT or another tool.

import { counted, fill, h, named } from "../../player/dom.js";
import { checkFile, listLearners } from "../api/courses.js";
import { Problem } from "../api/problem.js";
import { learnerAddress } from "../course/wording.js";
import { createUploader } from "../home/uploader.js";
import { attempt, field, form, formSection } from "../parts/controls.js";
import { alarm, success, warning, warnings } from "../parts/notices.js";

/** @param {import("../api/shapes.js").OwnersScene} scene */
export function exportSection({ course: { id }, base, signal }) {
  const outlet = h("div.outlet");
  const uploader = createUploader(outlet, signal); // it deletes the upload when the tab is left
  const file = h("input", { type: "file", required: true });
  const known = h("datalist", { id: "learners" });
  const learner = h("input", {
    required: true,
    maxlength: 200,
    list: known.id,
    autocomplete: "off",
    onfocus: suggest,
    oninput: suggest,
  });

  /** @returns {Promise<{learner: string, name: string | null}[]>} */
  const matches = async () =>
    (await listLearners(id, { q: learner.value.trim() || null, limit: 20 }, signal)).learners;
  async function suggest() {
    const people = await matches().catch(() => []); // sending reports what is wrong
    fill(
      known,
      people.map((person) => h("option", { value: person.learner }, person.name)),
    );
  }

  /** The id of the person who was named, or null if the owner thinks again. */
  async function whose() {
    const [typed, people] = [learner.value.trim(), await matches()];
    const isTyped = (/** @type {string | null} */ text) =>
      text?.toLowerCase() === typed.toLowerCase();
    if (people.some((person) => person.learner === typed)) return typed;
    const alike = people.filter((person) => isTyped(person.learner) || isTyped(person.name));
    if (alike.length > 1)
      throw new Problem({
        detail: `Several people are called “${typed}”. Choose one from the list.`,
      });
    return (
      alike[0]?.learner ??
      (confirm(`Nobody on the roster is called “${typed}”. Enrol them?`) ? typed : null)
    );
  }

  /** @param {object} reading How to read a file that has several readings. */
  async function send(reading) {
    const person = element.reportValidity() && (await whose());
    if (!person) return;
    try {
      const receipt = await checkFile(id, {
        ...reading,
        learner: person,
        uri: await uploader.uriOf(file.files[0]),
      });
      const link = h(
        "a",
        { href: learnerAddress(base, { learner: person }) },
        named(learner.value),
      );
      fill(
        outlet,
        success(`Saved ${counted(receipt.saved, "check")} of `, link, "."),
        receipt.slipped.length > 0 &&
          warning("Their work has slipped clearly under the pass mark."),
        warnings(receipt.warnings),
      );
    } catch (problem) {
      if (!(problem instanceof Problem && problem.choices.length)) throw problem;
      /** @param {import("../api/problem.js").Choice} choice */
      const offer = ({ label, fields }) =>
        h("button.button", { onclick: attempt(outlet, () => send(fields)) }, named(label));
      fill(outlet, alarm(problem), h("div.choices-offered", null, problem.choices.map(offer)));
    }
  }

  const element = form(
    "form.stack",
    null,
    h(
      "div.pair.wraps",
      null,
      field("Whose work", learner, "Their name, email address or id."),
      field("Their export", file),
    ),
    known,
    h(
      "div.actions",
      null,
      h("button.button", { onclick: attempt(outlet, () => send({})) }, "Check their work"),
    ),
  );
  return formSection(
    "CVAT and other tools",
    h(
      "p.hint",
      null,
      "Export one person's labels, without the images. Those on images that this course knows become their checks.",
    ),
    element,
    outlet,
  );
}

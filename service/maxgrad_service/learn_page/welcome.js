// The screens before a session: a name, a study's consent, and the code of someone who comes back.

import { fill, h, named } from "../../player/dom.js";
import { actions, heading, nameField, nameForm, prose } from "../../player/parts.js";
import { Refusal } from "../../player/player.js";
import { showCard } from "../../player/who.js";
import { t } from "../../player/words.js";
import { request } from "./requests.js";

/**
 * Resolves to the name that was typed, if any, once the learner goes on.
 * @param {HTMLElement} root
 * @param {{title: string | null, consent: string | null, is_study: boolean}} course
 * @param {{needsName?: boolean, field?: unknown, after?: unknown}} [more] in the form, and below it
 * @returns {Promise<string | null>}
 */
export function welcomeScreen(root, { title, consent, is_study }, { needsName, field, after } = {}) {
  return new Promise((resolve) => {
    const start = h("button.button.primary", null, t(consent ? "consent.yes" : "welcome.start"));
    const decline = () =>
      showCard(root, heading(t("consent.declined")), h("p", null, t("consent.nothingKept")));
    /** @param {string | null} name */
    function submit(name) {
      start.disabled = true;
      resolve(name);
    }
    showCard(
      root,
      heading(title ? named(title) : t(is_study ? "welcome.study" : "welcome.course")),
      prose(consent) ?? h("p", null, t("welcome.plan")),
      nameForm(
        submit,
        needsName && [nameField(t("welcome.name"), true), h("p.muted", null, t("welcome.nameIsSeen"))],
        consent &&
          h("label.agree", null, h("input", { type: "checkbox", required: true }), t("consent.tick")),
        field,
        actions(
          start,
          consent && h("button.button", { type: "button", onclick: decline }, t("consent.no")),
        ),
      ),
      after,
    );
  });
}

/** A form, and a promise of the session that its code opens. @param {string} link */
export function returnForm(link) {
  const typing = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false", dir: "ltr" };
  const input = h("input", { required: true, maxlength: 100, ...typing });
  const trouble = h("div");
  const label = h("label.named", null, t("return.code"), input);
  const form = h("form", null, label, trouble, actions(h("button.button", null, t("goOn"))));
  const returned = new Promise((resolve) => {
    form.onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      request(`learn/${link}/return`, { body: { code: input.value } }).then(resolve, (error) => {
        if (!(error instanceof Refusal)) throw error;
        fill(trouble, h("p.refusal", { role: "alert" }, error.message));
      });
    };
  });
  return { form, returned };
}

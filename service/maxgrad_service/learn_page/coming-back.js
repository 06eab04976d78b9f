// How a learner leaves and comes back: their personal link, their return code, and signing out.

import { openDialog } from "../../player/dialogs.js";
import { h } from "../../player/dom.js";
import { actions } from "../../player/parts.js";
import { t } from "../../player/words.js";

/**
 * @typedef {{id: string, token: string, return_code: string | null}} Opened
 * @typedef {ReturnType<typeof import("./device.js").beginVisit>} Visit
 */

/** @param {boolean} checked @param {(isOwn: boolean) => void} set */
export function ownDeviceField(checked, set) {
  const box = h("input", { type: "checkbox", checked, onchange: () => set(box.checked) });
  return h(
    "div",
    null,
    h("label.agree", null, box, t("device.own")),
    h("p.muted", null, t("device.shared")),
  );
}

/** @param {Opened} session @param {Visit} [visit] only on a shared link */
export function comingBack({ id, token, return_code }, visit) {
  // Built from this page's own address, which is known to work from where the learner is.
  const value = new URL(`${id}#token=${token}`, location.href).href;
  const field = h("input", { readonly: true, value, dir: "ltr", "aria-label": t("return.link") });
  field.onfocus = () => field.select();
  const link = h(
    "details",
    null,
    h("summary", null, t("return.later")),
    h("p", null, t("return.secret")),
    field,
  );
  if (!visit) return link;
  return h(
    "div.coming-back.notice",
    null,
    return_code && [
      h("p", null, t("return.code"), h("code", { dir: "ltr" }, return_code)),
      h("p.muted", null, t("return.how")),
    ],
    ownDeviceField(visit.isOwn(), visit.setOwn),
    link,
  );
}

/** @param {Opened} session @param {Visit} visit */
export function signOutButton(session, visit) {
  const onclick = () =>
    openDialog("asking", t("signOut"), (/** @type {() => void} */ close) => [
      h("p", null, t("signOut.kept")),
      session.return_code && [
        h("p.coming-back", null, t("return.code"), h("code", { dir: "ltr" }, session.return_code)),
        h("p.muted", null, t("return.how")),
      ],
      comingBack(session),
      actions(
        h("button.button", { onclick: () => close(), autofocus: true }, t("cancel")),
        h("button.button.primary", { onclick: visit.signOut }, t("signOut")),
      ),
    ]);
  return h("button.button", { onclick }, t("signOut"));
}

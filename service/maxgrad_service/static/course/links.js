// A course's shared links, which anyone may open.

import { counted, fill, h } from "../../player/dom.js";
import { createLink, listLinks, revokeLink } from "../api/courses.js";
import { attempt } from "../parts/controls.js";
import { copyButton } from "../parts/copy.js";
import { warning } from "../parts/notices.js";
import { figure } from "../parts/wording.js";

const PROLIFIC_QUERY =
  "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}";

/** An address with its button to copy it. */
export function linkLine(url, ...buttons) {
  const address = h("code", null, url);
  return h(
    "div.link-line",
    null,
    address,
    h("div.actions", null, copyButton(address, "Copy link"), buttons),
  );
}

/** What the service says of links, such as that only this machine can open them. Each once. */
export function linkWarnings(links) {
  const details = new Map(
    links.flatMap((link) => link.warnings.map(({ code, detail }) => [code, detail])),
  );
  return [...details].map(([code, detail]) =>
    code === "local_only"
      ? h(
          "details.notice.warning",
          null,
          h(
            "summary",
            null,
            "This works only on the computer that runs maxgrad. How to open it to others",
          ),
          detail,
        )
      : warning(detail),
  );
}

export async function sharedLinks(course, signal) {
  const [list, outlet] = [h("div.outlet"), h("div.outlet")];

  function entry(link) {
    async function revoke() {
      if (!confirm("Revoke this link? Nobody new can start with it.")) return;
      await revokeLink(course.id, link.id);
      await refresh();
      add.focus();
    }
    return h(
      "div.outlet",
      null,
      linkLine(link.url, h("button.button.small", { onclick: attempt(outlet, revoke) }, "Revoke")),
      h(
        "div.heading",
        null,
        h(
          "p.hint",
          null,
          `Up to ${counted(link.max_learners, "person", "people")} can start with it.`,
          link.learners > 0 && ` So far: ${figure(link.learners)}.`,
        ),
        course.study && prolificButton(link.url),
      ),
    );
  }

  async function refresh() {
    const links = await listLinks(course.id, signal);
    fill(list, links.map(entry), linkWarnings(links));
    add.textContent = links.length ? "Create another link" : "Create a link";
    add.className = links.length ? "link" : "button primary";
  }

  async function create() {
    await createLink(course.id);
    await refresh();
    [...list.querySelectorAll(".link-line")].at(-1).querySelector("button").focus();
  }
  const add = h("button", { onclick: attempt(outlet, create) });
  await refresh();
  return { list: [list, outlet], add };
}

function prolificButton(url) {
  const address = h("span.unseen", { "aria-hidden": "true" }, url + PROLIFIC_QUERY);
  return [address, copyButton(address, "Copy for Prolific")];
}

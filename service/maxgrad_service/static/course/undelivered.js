// Results and grades that have not reached their receiver. It shows only while there are some.

import { counted, fill, h, named } from "../../player/dom.js";
import { discardMessage, listMessages, resendMessages } from "../api/courses.js";
import { attempt, disclosure, joined } from "../parts/controls.js";
import { keepFresh } from "../parts/polling.js";
import { figure, relativeTime } from "../parts/wording.js";

/**
 * @typedef {{id: string, kind: string, learner: string | null, name: string | null,
 *   created_at: string, tries: number, error: string | null}} Message
 */

const SHOWN = 20;
const POLL_MS = 5000;

/** @param {string} id The course's. @param {AbortSignal} signal */
export function undeliveredNotice(id, signal) {
  const [summary, list, outlet] = [h("p", { role: "status" }), h("div.outlet"), h("div.outlet")];
  const again = h("button.button.small", { onclick: attempt(outlet, resend) }, "Send again now");
  const element = h(
    "div.notice.warning.outlet",
    { hidden: true },
    h("div.heading", null, summary, again),
    disclosure("Whose, and why", list),
    outlet,
  );
  let shown = "";

  /** @param {Message} message */
  function row(message) {
    async function discard() {
      if (!confirm("Discard it? Its receiver will never get it. The result stays on the roster."))
        return;
      await discardMessage(id, message.id);
      await refresh();
      again.focus();
    }
    const about = [
      h("strong", null, named(message.name ?? message.learner ?? "The course")),
      message.kind === "grade" ? "grade for the learning platform" : "result for your program",
      relativeTime(message.created_at),
      message.error ? named(message.error) : "waiting its turn",
    ];
    return h(
      "li.heading",
      null,
      h("p", null, joined(about)),
      h("button.link", { onclick: attempt(outlet, discard) }, "Discard"),
    );
  }

  async function refresh() {
    /** @type {{messages: Message[], total: number}} */
    const { messages, total } = await listMessages(id, { limit: SHOWN }, signal);
    element.hidden = !messages.some(({ error }) => error); // each is listed before its first try
    const now = JSON.stringify([total, messages.map(({ id, error }) => [id, error])]);
    if (now === shown) return;
    shown = now;
    fill(
      summary,
      `${counted(total, "result has", "results have")} not been delivered. maxgrad keeps trying.`,
    );
    fill(
      list,
      h("ul.outlet", null, messages.map(row)),
      total > SHOWN && h("p", null, `And ${figure(total - SHOWN)} more.`),
    );
  }

  async function resend() {
    await resendMessages(id);
    fill(
      outlet,
      h("p", { role: "status" }, "Sent again. This notice goes once they have all arrived."),
    );
  }

  keepFresh(refresh, { outlet, signal, milliseconds: POLL_MS });
  return element;
}

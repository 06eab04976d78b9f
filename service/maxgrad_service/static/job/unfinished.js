// A job that failed or was canceled, and the ways to send it again. None needs a second upload.

import { fill, h, named } from "../../player/dom.js";
import { getJob } from "../api/jobs.js";
import { jobForm } from "../home/job-form.js";
import { attempt } from "../parts/controls.js";
import { alarm } from "../parts/notices.js";
import { jobTitle } from "../parts/wording.js";
import { lessonWithChanges, openRevision } from "./applying.js";

/** A button that sends `job` again, with `fields` merged into its request. */
export function resendButton(selector, job, outlet, { label, fields, keep = false }) {
  const resend = () => openRevision(job, { fields, keep });
  return h(selector, { onclick: attempt(outlet, resend) }, named(label));
}

export function unfinishedView(job, footer) {
  const outlet = h("div.outlet");
  const failed = job.status === "failed";
  const choices = job.error?.choices?.filter(({ fields }) => Object.keys(fields).length) ?? [];
  const title = choices.length
    ? "One question about your files"
    : failed
      ? "No lesson could be made"
      : "This job was canceled";
  const edit = { href: `#/jobs/${job.id}/edit` };
  return h(
    "div.page.narrow.stack",
    null,
    h("p.eyebrow", null, named(jobTitle(job))),
    h("h1", null, title),
    failed && alarm(job.error),
    choices.length > 0 && [
      h("h2", { id: "choices" }, choices.length > 1 ? "Which is right?" : "Is this right?"),
      h(
        "div.choices-offered",
        { role: "group", "aria-labelledby": "choices" },
        choices.map((choice) => resendButton("button.button", job, outlet, choice)),
      ),
    ],
    outlet,
    h(
      "div.actions",
      null,
      lessonWithChanges(job)
        ? h(
            "a.button.primary",
            { href: `#/jobs/${lessonWithChanges(job)}` },
            "Back to your changes",
          )
        : h(choices.length ? "a.button" : "a.button.primary", edit, "Edit and send again"),
      !choices.length &&
        resendButton("button.button", job, outlet, { label: "Run it again", fields: {} }),
    ),
    footer,
  );
}

export async function showEdit(view, signal, id) {
  const job = await getJob(id, signal);
  document.title = `Edit · ${jobTitle(job)} · maxgrad`;
  fill(
    view,
    h(
      "div.page.narrow.stack",
      null,
      h("p.eyebrow", null, named(jobTitle(job))),
      h("h1", null, job.result ? "Change the settings" : "Edit and send again"),
      job.error && alarm(job.error),
      jobForm(signal, job),
    ),
  );
}

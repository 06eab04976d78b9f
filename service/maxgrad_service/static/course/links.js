// A course's shared links: for learners, and for supervisors.

import { counted, fill, h, named } from "../../player/dom.js";
import { createLink, getOverview, listLinks, revokeLink } from "../api/courses.js";
import { attempt, field, joined, numberIn, numberInput } from "../parts/controls.js";
import { copyButton } from "../parts/copy.js";
import { formDialog } from "../parts/dialog.js";
import { languageSelect, languageName } from "../parts/languages.js";
import { warning } from "../parts/notices.js";
import { figure } from "../parts/wording.js";
import { cohortInput } from "./cohorts.js";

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

export async function sharedLinks({ course, signal }) {
  const [list, outlet] = [h("div.outlet"), h("div.outlet")];

  function entry(link) {
    const isViewer = link.role === "viewer";
    async function revoke() {
      const effect = isViewer ? "It stops showing results." : "Nobody new can start with it.";
      if (!confirm(`Revoke this link? ${effect}`)) return;
      await revokeLink(course.id, link.id);
      await refresh();
      add.focus();
    }
    const about = [
      h("strong", null, isViewer ? "For a supervisor: shows results" : "For learners"),
      link.cohort && ["Cohort ", named(link.cohort)],
      link.language && languageName(link.language),
      !isViewer &&
        `${figure(link.learners)} of up to ${counted(link.max_learners, "person", "people")} so far`,
    ];
    return h(
      "div.outlet.shared-link",
      null,
      h(
        "div.heading",
        null,
        h("p.hint", null, joined(about)),
        course.study && !isViewer && prolificButton(link.url),
      ),
      linkLine(link.url, h("button.button.small", { onclick: attempt(outlet, revoke) }, "Revoke")),
    );
  }

  async function refresh() {
    const links = await listLinks(course.id, signal);
    fill(list, links.map(entry), linkWarnings(links));
    const isFirst = links.every(({ role }) => role === "viewer");
    add.textContent = isFirst ? "Create a link" : "Create another link";
    add.classList.toggle("primary", isFirst);
  }

  const creating = (create) =>
    attempt(outlet, async () => {
      if (!(await create())) return;
      await refresh();
      [...list.querySelectorAll(".link-line")].at(-1).querySelector("button").focus();
    });
  const add = h("button.button", { onclick: creating(() => createLink(course.id, {})) });
  const more = [
    h(
      "button.link",
      { onclick: creating(() => askForLearnersLink(course)) },
      "Link for a cohort or a language",
    ),
    h(
      "button.link",
      { onclick: creating(() => askForViewersLink(course)) },
      "Link for a supervisor",
    ),
  ];
  await refresh();
  return { list: [list, outlet], add, more };
}

async function askForLearnersLink({ id }) {
  const [cohort, language] = [cohortInput(await getOverview(id), null), languageSelect()];
  const most = numberInput(1000, { required: true, min: 1, max: 1_000_000 });
  const submit = () =>
    createLink(id, {
      cohort: cohort.read(),
      language: language.value || null,
      max_learners: numberIn(most),
    });
  return formDialog(
    { title: "A shared link", action: "Create the link", submit },
    field("Cohort", cohort.input, "Optional. Whoever starts with this link joins it."),
    cohort.list,
    field(
      "Language",
      language,
      "Of the buttons and messages. Your guide and class names stay as you wrote them.",
    ),
    field("Most people", most),
  );
}

async function askForViewersLink({ id }) {
  const cohort = cohortInput(await getOverview(id), null);
  const submit = () => createLink(id, { role: "viewer", cohort: cohort.read() });
  return formDialog(
    { title: "A link for a supervisor", action: "Create the link", submit },
    h(
      "p.muted",
      null,
      "Whoever has it sees the roster and the results, with no key. It shows no images or personal links, and changes nothing.",
    ),
    field("Only this cohort", cohort.input, "Leave it empty to show everyone."),
    cohort.list,
  );
}

function prolificButton(url) {
  const address = h("span.unseen", { "aria-hidden": "true" }, url + PROLIFIC_QUERY);
  return [address, copyButton(address, "Copy for Prolific")];
}

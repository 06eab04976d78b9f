// What the owner can do for one learner: attempts, their pass, their link, their name.

import { counted, fill, h } from "../../player/dom.js";
import { changeLearner, eraseLearner, startSession } from "../api/courses.js";
import { attempt, field, formSection, textarea } from "../parts/controls.js";
import { formDialog } from "../parts/dialog.js";
import { success } from "../parts/notices.js";
import { cohortInput } from "./cohorts.js";
import { linkLine, linkWarnings } from "./links.js";
import { learnerName } from "./wording.js";

const NEXT = [
  ["practice", "More practice"],
  ["exam", "Retest"],
  ["full", "Refresher"],
];

/**
 * The buttons last while the learner's page is drawn again, so that they keep the focus.
 * @param {import("../api/shapes.js").OwnersScene} scene
 * @param {() => import("../api/shapes.js").Learner} person As they are now.
 * @param {() => Promise<void>} reload
 */
export function learnerControls({ course, overview, base }, person, reload) {
  const { learner } = person();
  const [passNews, linkNews, lastNews, link] = [1, 2, 3, 4].map(() => h("div.outlet"));
  const change = (/** @type {object} */ changes) => changeLearner(course.id, learner, changes);

  /**
   * `action` gives the words for what it did, or nothing if the owner thought again.
   * @param {string} words @param {HTMLElement} outlet @param {() => Promise<string | false | null>} action
   */
  function button(words, outlet, action) {
    async function act() {
      const done = await action();
      if (!done) return;
      await reload();
      fill(outlet, success(done));
    }
    return h("button.button", { onclick: attempt(outlet, act) }, words);
  }

  const give = button("Give an attempt", passNews, async () => {
    await reload(); // the request holds the whole number, which another tab may have raised
    const { attempts_left } = await change({ extra_attempts: person().extra_attempts + 1 });
    return `They now have ${counted(attempts_left, "attempt")} left.`;
  });
  const pass = button("", passNews, async () => {
    if (person().certificate?.revoked)
      return (await change({ revoke: null })) && "They have their pass again.";
    const reason = textarea(null, { required: true, maxlength: 1000, autofocus: true });
    const submit = () => change({ revoke: reason.value.trim() });
    const revoked = await formDialog(
      { title: "Revoke the pass", action: "Revoke it", submit },
      field("The reason", reason, "They can read it. You can give the pass back later."),
    );
    return revoked && "The pass is revoked.";
  });
  const replace = button("Replace the link", linkNews, async () => {
    if (!confirm("Replace this link? The old one stops working, also where it is open now."))
      return null;
    return (
      (await change({ new_link: true })) &&
      "Send them the new link. Their answers and attempts stay."
    );
  });
  replace.classList.add("small");
  const next = NEXT.map(([kind, words]) =>
    button(
      words,
      linkNews,
      async () =>
        (await startSession(course.id, { learner, kind })) &&
        `${words} is ready. Their link leads to it.`,
    ),
  );
  const rename = button("Change name or cohort", lastNews, async () => {
    const name = h("input", { value: person().name, maxlength: 200, autofocus: true });
    const cohort = cohortInput(overview, person().cohort);
    const submit = () => change({ name: name.value.trim() || null, cohort: cohort.read() });
    const saved = await formDialog(
      { title: "Name and cohort", action: "Save", submit },
      field("Name", name),
      field("Cohort", cohort.input),
      cohort.list,
    );
    return saved && "Saved.";
  });
  async function erase() {
    if (!confirm(`Erase ${learnerName(person())} for good, with all their answers and links?`))
      return;
    await eraseLearner(course.id, learner);
    location.hash = base;
  }

  return {
    update() {
      const { certificate, url, sessions } = person();
      pass.hidden = !certificate;
      pass.textContent = certificate?.revoked ? "Give the pass back" : "Revoke the pass";
      const hadFocus = link.contains(document.activeElement);
      fill(link, linkLine(url, replace), linkWarnings(sessions));
      if (hadFocus) link.querySelector("button").focus();
    },
    standing: !course.study && [h("div.actions", null, give, pass), passNews],
    link: formSection(
      "Their personal link",
      link,
      !course.study && h("div.actions", null, next),
      h(
        "p.hint",
        null,
        "It always leads to where they stand.",
        !course.study &&
          " A retest is the exam alone; a refresher is practice and then the exam. An exam uses an attempt with its first answer.",
      ),
      linkNews,
    ),
    footer: h(
      "div.outlet",
      null,
      h(
        "div.actions",
        null,
        rename,
        h("button.button.danger", { onclick: attempt(lastNews, erase) }, "Erase this learner"),
      ),
      lastNews,
    ),
  };
}

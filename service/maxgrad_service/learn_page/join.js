// A shared link: go on as someone who has used this browser, or join as a new learner.

import { h, named } from "../../player/dom.js";
import { actions, heading, nameField, nameForm, prose } from "../../player/parts.js";
import { randomId, savedLearners, stored } from "../../player/storage.js";
import { chooseLearner, showCard } from "../../player/who.js";
import { latestSession } from "./http-driver.js";
import { request } from "./requests.js";

/** Resolves to {session, forget}: a session with its token, and how to make this browser forget it. */
export async function enterByLink(root, link) {
  const known = identityInLink();
  const learnerId = known.learner ?? known.prolific?.pid;
  const learners = savedLearners(`link:${link}`);
  // The history's copy outlasts a reload where storage is blocked, as in some frames.
  const earlier = learners.all().length ? learners.all() : [history.state?.learner].filter(Boolean);

  let chosen = null;
  if (learnerId) chosen = earlier.find(({ learner }) => learner === learnerId);
  else if (earlier.length) chosen = await chooseLearner(root, earlier[0].title, earlier);
  const session = chosen ? await resume(chosen, learners) : await join(root, link, known);

  const { id, token } = chosen ?? session;
  const { name, title } = session;
  const learner = { id, token, learner: session.learner, name, title, seen: Date.now() };
  learners.put(learner);
  history.replaceState({ learner }, "");
  return { session, forget: () => forget(learner, learners) };
}

async function resume(learner, learners) {
  try {
    return await latestSession(learner.id, learner.token);
  } catch (error) {
    if (error.code === "unknown_session") forget(learner, learners);
    throw error;
  }
}

function forget(learner, learners) {
  learners.forget(learner.id);
  history.replaceState(null, "");
}

/** What `?learner=` or Prolific's parameters say, as a part of the request to join. */
function identityInLink() {
  const parameters = new URLSearchParams(location.search);
  // In a preview, Prolific leaves its placeholders as they are: {{%PROLIFIC_PID%}}.
  const given = (name) => parameters.get(name)?.trim().replace(/^\{\{.*\}\}$/, "") || undefined;
  const pid = given("PROLIFIC_PID");
  return {
    learner: given("learner"),
    prolific: pid && { pid, study_id: given("STUDY_ID"), session_id: given("SESSION_ID") },
  };
}

async function join(root, link, known) {
  const welcome = await request(`learn/${link}/course`);
  document.title = welcome.title ?? document.title;
  const needsName = !welcome.is_study && !known.learner && !known.prolific;
  // Even a study that asks nothing waits for a press, so that a mere visit takes no place in it.
  const isAsked = needsName || welcome.is_study;
  const name = isAsked ? await welcomeScreen(root, welcome, needsName) : null;
  const body = { ...known, name, consent: Boolean(welcome.consent) };

  // If the reply is lost and the page reloaded, the same key gets the same session.
  const pending = stored("sessionStorage", `joining:${link}:${JSON.stringify(body)}`);
  pending.save(pending.load() ?? randomId());
  const session = await request(`learn/${link}/sessions`, { body, key: pending.load() });
  pending.save(null);
  return session;
}

function welcomeScreen(root, { title, consent, is_study }, needsName) {
  return new Promise((resolve) => {
    const start = h("button.button.primary", null, consent ? "Take part" : "Start");
    const decline = () =>
      showCard(
        root,
        heading("You have not joined the study"),
        h("p", null, "Nothing about you was recorded. You can close this page."),
      );
    function submit(name) {
      start.disabled = true;
      resolve(name);
    }
    const agree = h("input", { type: "checkbox", required: true });
    showCard(
      root,
      heading(title ? named(title) : is_study ? "A study of learning" : "Learn to tell them apart"),
      prose(consent) ?? h("p", null, "You will practise on some images, and then take a short exam."),
      nameForm(
        submit,
        needsName && nameField("Your name", true),
        needsName && h("p.muted", null, "Whoever runs this course will see it, with your answers."),
        consent && h("label.agree", null, agree, "I have read this, and I agree to take part"),
        actions(
          start,
          consent && h("button.button", { type: "button", onclick: decline }, "I do not agree"),
        ),
      ),
    );
  });
}

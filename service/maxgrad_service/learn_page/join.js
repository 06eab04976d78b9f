// A shared link: go on as someone whose device this is, come back by a code, or join as a new learner.

import { h } from "../../player/dom.js";
import { heading } from "../../player/parts.js";
import { randomId, stored } from "../../player/storage.js";
import { chooseLearner, showCard } from "../../player/who.js";
import { chooseLanguage, t } from "../../player/words.js";
import { ownDeviceField } from "./coming-back.js";
import { beginVisit, forget, personInTab, rememberedHere } from "./device.js";
import { latestSession } from "./http-driver.js";
import { request } from "./requests.js";
import { returnForm, welcomeScreen } from "./welcome.js";

// These keep new learners out, and not those who come back.
const NO_NEW_LEARNER = ["learner_exists", "link_full", "link_revoked"];

/** Resolves to {session, visit}: a session with its token, and this browser's hold on it. */
export async function enterByLink(root, link) {
  const known = identityInLink();
  let isOwn = false;
  const field = () => ownDeviceField(isOwn, (value) => (isOwn = value));
  const person = personInTab(link) ?? (await chooseRemembered(root, link, known));
  const session = await (person ? resume(link, person) : join(root, link, known, field)).catch(
    (error) => askForCode(root, link, error, field),
  );
  return { session, visit: beginVisit(link, session, isOwn) };
}

function chooseRemembered(root, link, known) {
  const [earlier, id] = [rememberedHere(link), known.prolific?.pid ?? known.learner];
  if (id) return earlier.find(({ learner }) => learner.toLowerCase() === id.normalize().toLowerCase());
  if (!earlier.length) return null;
  chooseLanguage(earlier[0].language);
  return chooseLearner(root, earlier[0].title, earlier);
}

async function resume(link, person) {
  try {
    return await latestSession(person.id, person.token);
  } catch (error) {
    if (["unknown_session", "wrong_token"].includes(error.code)) forget(link, person);
    throw error;
  }
}

function askForCode(root, link, error, field) {
  if (!NO_NEW_LEARNER.includes(error.code)) throw error;
  const { form, returned } = returnForm(link);
  showCard(
    root,
    heading(t("trouble.heading")),
    h("p", { role: "alert" }, error.message),
    field(),
    form,
  );
  return returned;
}

/** What `?learner=` or Prolific's parameters say, as a part of the request to join. */
function identityInLink() {
  const parameters = new URLSearchParams(location.search);
  // In a preview, Prolific leaves its placeholders as they are: {{%PROLIFIC_PID%}}.
  const given = (name) =>
    parameters
      .get(name)
      ?.trim()
      .replace(/^\{\{.*\}\}$/, "") || undefined;
  const pid = given("PROLIFIC_PID");
  return {
    learner: given("learner"),
    prolific: pid && { pid, study_id: given("STUDY_ID"), session_id: given("SESSION_ID") },
  };
}

async function join(root, link, known, field) {
  const welcome = await request(`learn/${link}/course`);
  chooseLanguage(welcome.language);
  document.title = welcome.title ?? document.title;
  const needsName = !welcome.is_study && !known.learner && !known.prolific;
  const start = (name) => startSession(link, { ...known, name, consent: Boolean(welcome.consent) });
  // Even a study that asks nothing waits for a press, so that a mere visit takes no place in it.
  if (!needsName && !welcome.is_study) return start(null);
  const { form, returned } = returnForm(link);
  const after = h("details", null, h("summary", null, t("return.haveCode")), form);
  return Promise.race([
    returned,
    welcomeScreen(root, welcome, { needsName, field: field(), after }).then(start),
  ]);
}

async function startSession(link, body) {
  // If the reply is lost and the page reloaded, the same key gets the same session.
  const pending = stored("sessionStorage", `joining:${link}:${JSON.stringify(body)}`);
  pending.save(pending.load() ?? randomId());
  const session = await request(`learn/${link}/sessions`, { body, key: pending.load() });
  pending.save(null);
  return session;
}

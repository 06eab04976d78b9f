// The learner's page, at a shared link (/learn/<link>) or a personal one (/learn/<id>#token=…).

import { h } from "../../player/dom.js";
import { actions, heading } from "../../player/parts.js";
import { Refusal, play } from "../../player/player.js";
import { showCard } from "../../player/who.js";
import { chooseLanguage, t } from "../../player/words.js";
import { comingBack, signOutButton } from "./coming-back.js";
import { httpDriver, latestSession } from "./http-driver.js";
import { enterByLink } from "./join.js";
import { welcomeScreen } from "./welcome.js";

const tokenInLink = () => new URLSearchParams(location.hash.slice(1)).get("token");

async function start(root) {
  chooseLanguage();
  document.title = t("welcome.course");
  const [id, token] = [location.pathname.split("/").at(-1), tokenInLink()];
  // A replaced personal link may differ from the old one only after the #.
  addEventListener("hashchange", () => tokenInLink() !== token && location.reload());
  const { session, visit } = token
    ? { session: await latestSession(id, token) }
    : await enterByLink(root, id);
  chooseLanguage(session.language);
  document.title = session.title ?? document.title;

  const driver = httpDriver(session);
  if (session.consent) await welcomeScreen(root, session).then(driver.consent);
  driver.whileStarting = driver.whenFinished = () => comingBack(session, visit);
  if (visit) {
    driver.wayOut = () => signOutButton(session, visit);
    visit.signal.addEventListener("abort", () =>
      showEnd(root, t("signOut.done"), t("signOut.kept"), t("signOut.restart")),
    );
  }
  await play(root, driver, visit?.signal);
}

function showEnd(root, title, text, again) {
  const button = h("button.button", { onclick: () => location.reload() }, again);
  showCard(root, heading(title), h("p", { role: "alert" }, text), actions(button));
}

const root = document.getElementById("player");
start(root).catch((error) => {
  if (!(error instanceof Refusal)) throw error;
  showEnd(root, t("trouble.heading"), error.message, t("tryAgain"));
});

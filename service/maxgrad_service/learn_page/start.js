// The learner's page, at a shared link (/learn/<link>) or a personal one (/learn/<id>#token=…).

import { ask } from "../../player/dialogs.js";
import { h } from "../../player/dom.js";
import { actions, heading } from "../../player/parts.js";
import { Refusal, play } from "../../player/player.js";
import { showCard } from "../../player/who.js";
import { httpDriver, latestSession } from "./http-driver.js";
import { enterByLink } from "./join.js";

async function start(root) {
  const id = location.pathname.split("/").at(-1);
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  const { session, forget } = token
    ? { session: await latestSession(id, token) }
    : await enterByLink(root, id);
  document.title = session.title ?? document.title;

  const driver = httpDriver(session);
  const comingBack = () => personalLink(session, forget);
  await play(root, Object.assign(driver, { whileStarting: comingBack, whenFinished: comingBack }));
}

function personalLink({ id, token }, forget) {
  // Built from this page's own address, which is known to work from where the learner is.
  const value = new URL(`${id}#token=${token}`, location).href;
  const onfocus = (event) => event.target.select();
  async function leave() {
    const question = "Your answers are kept, but you will need your personal link to come back.";
    if (!(await ask(question, "Forget me"))) return;
    forget();
    location.reload();
  }
  return h(
    "details",
    null,
    h("summary", null, "Come back later, or on another device"),
    h("p", null, "Keep this link to yourself: whoever has it can answer as you."),
    h("input", { readonly: true, value, onfocus, "aria-label": "Your personal link" }),
    forget && actions(h("button.button", { onclick: leave }, "Forget me in this browser")),
  );
}

const root = document.getElementById("player");
start(root).catch((error) => {
  if (!(error instanceof Refusal)) throw error;
  showCard(
    root,
    heading("This course could not be opened"),
    h("p", { role: "alert" }, error.message),
    actions(h("button.button", { onclick: () => location.reload() }, "Try again")),
  );
});

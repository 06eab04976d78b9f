// The learning platforms, such as Moodle, that are connected to this key's courses by LTI 1.3.

import { fill, h, named } from "../../player/dom.js";
import {
  addPlatform,
  changePlatform,
  createRegistrationLink,
  listPlatforms,
  removePlatform,
} from "../api/courses.js";
import { attempt, disclosure, field, form } from "../parts/controls.js";
import { formDialog } from "../parts/dialog.js";
import { alarm, loading } from "../parts/notices.js";
import { dateAndTime } from "../parts/wording.js";
import { linkLine, linkWarnings } from "./links.js";

const TOOL_URLS = {
  launch_url: "Tool, redirect and deep linking URL",
  login_url: "Login URL",
  keys_url: "Public keyset URL",
};
const PLATFORM_FIELDS = {
  name: ["A name for it", "text"],
  issuer: ["Platform ID (issuer)", "text"],
  client_id: ["Client ID", "text"],
  login_url: ["Authentication request URL", "url"],
  token_url: ["Access token URL", "url"],
  keys_url: ["Its public keyset URL", "url"],
  token_audience: ["OAuth2 audience (only Brightspace)", "text"],
};
const OPTIONAL = ["name", "token_audience"];

export function platformsSection(signal) {
  const body = h("div.stack", null, loading());
  const section = disclosure("Connect a learning platform", body);
  const load = () =>
    listPlatforms(signal).then(
      (listed) => fill(body, content(listed, signal)),
      (problem) => signal.aborted || fill(body, alarm(problem)),
    );
  section.addEventListener("toggle", load, { once: true });
  return section;
}

function content({ platforms, tool }, signal) {
  const [list, link, outlet] = [
    h("ul.stack", { "aria-label": "Connected platforms" }),
    h("div.outlet"),
    h("div.outlet"),
  ];
  const refresh = async () => fill(list, (await listPlatforms(signal)).platforms.map(row));

  function row(platform) {
    const { id, name, issuer } = platform;
    async function edit() {
      const { fields, read } = platformFields(platform);
      const submit = () => changePlatform(id, read());
      const about = h("p.muted", null, "Its activities, learners and grades stay.");
      if (
        !(await formDialog(
          { title: "Edit the platform", action: "Save", wide: true, submit },
          about,
          fields,
        ))
      )
        return;
      await refresh();
      invite.focus();
    }
    async function disconnect() {
      if (!confirm(`Disconnect ${name ?? issuer}? Its learners can no longer open your courses.`))
        return;
      await removePlatform(id);
      await refresh();
      invite.focus();
    }
    return h(
      "li.heading",
      null,
      h("strong", null, named(name ?? "Connected")),
      h("p.hint", null, named(issuer)),
      h("button.button.small", { onclick: attempt(outlet, edit) }, "Edit"),
      h("button.button.small", { onclick: attempt(outlet, disconnect) }, "Disconnect"),
    );
  }

  async function makeLink() {
    const { url, expires_at, warnings } = await createRegistrationLink();
    const use = `Your platform's administrator pastes this where the platform adds a tool. It works once, until ${dateAndTime(expires_at)}.`;
    fill(link, linkLine(url), h("p.hint", { role: "status" }, use), linkWarnings([{ warnings }]));
  }
  const invite = h(
    "button.button",
    { onclick: attempt(outlet, makeLink) },
    "Make a registration link",
  );
  return h(
    "div.box.stack",
    null,
    h(
      "p.muted",
      null,
      "A platform with LTI 1.3, such as Moodle, can offer any of your courses, and gets each exam's score in its gradebook.",
    ),
    fill(list, platforms.map(row)),
    h("div.actions", null, invite),
    link,
    outlet,
    byHand(tool, refresh),
  );
}

function platformFields(platform) {
  const inputs = Object.entries(PLATFORM_FIELDS).map(([name, [, type]]) =>
    h("input", {
      name,
      type,
      value: platform[name],
      required: !OPTIONAL.includes(name),
      spellcheck: "false",
    }),
  );
  const deployments = h("input", {
    value: platform.deployment_ids?.join(" "),
    placeholder: "Any",
    spellcheck: "false",
  });
  return {
    fields: h(
      "div.pair.wraps",
      null,
      inputs.map((input) => field(PLATFORM_FIELDS[input.name][0], input)),
      field("Deployment IDs", deployments),
    ),
    read: () => ({
      ...Object.fromEntries(inputs.map(({ name, value }) => [name, value.trim() || null])),
      deployment_ids: deployments.value.split(/[\s,]+/).filter(Boolean),
    }),
  };
}

function byHand(tool, onAdded) {
  const outlet = h("div.outlet");
  const { fields, read } = platformFields({});
  async function add() {
    if (!element.reportValidity()) return;
    await addPlatform(read());
    element.reset();
    await onAdded();
  }
  const element = form(
    "form.stack",
    null,
    h("h2", null, "1. Enter these in the platform"),
    Object.entries(TOOL_URLS).map(([name, words]) =>
      h("div.field", null, h("h3", null, words), linkLine(tool[name])),
    ),
    h("h2", null, "2. Enter what the platform then shows"),
    fields,
    outlet,
    h(
      "div.actions",
      null,
      h("button.button.primary", { onclick: attempt(outlet, add) }, "Connect"),
    ),
  );
  return disclosure("Or register it by hand", element);
}

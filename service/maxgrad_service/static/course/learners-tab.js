// The first tab: the ways in, and who has come.

import { h } from "../../player/dom.js";
import { offerEnrolment } from "../enrolling/dialog.js";
import { heading } from "../parts/controls.js";
import { warnings } from "../parts/notices.js";
import { sharedLinks } from "./links.js";
import { rosterSection } from "./roster.js";
import { learnerCount } from "./wording.js";

/** @param {import("../api/shapes.js").OwnersScene} scene */
export async function learnersTab(scene) {
  const { course } = scene;
  const links = await sharedLinks(scene);
  const roster = rosterSection(scene);
  const enrol = h(
    "button.button",
    { onclick: () => offerEnrolment(scene, roster.refresh) },
    "Enrol a list of people",
  );
  return [
    // Once people have come, the rules' warnings stay only under Settings.
    course.warnings.length > 0 && !learnerCount(course.learners) && warnings(course.warnings),
    h(
      "section.box.stack",
      null,
      heading(
        "Invite people",
        "Anyone can start with a shared link. People whom you enrol each get a link of their own, so you know whose answers they are.",
      ),
      links.list,
      h("div.actions.spread", null, h("div.actions", null, links.add, enrol), links.more),
    ),
    roster.element,
  ];
}

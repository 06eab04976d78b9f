// A class's next-best images, one of which can take a slot of the lesson.

import { fill, h, named } from "../../player/dom.js";
import { getAlternatives } from "../api/jobs.js";
import { closeButton, openDialog } from "../parts/dialog.js";
import { entryOf } from "../parts/guide-form.js";
import { alarm, loading } from "../parts/notices.js";
import { captionOf } from "../parts/wording.js";
import { thumbnail } from "../parts/zoomable.js";

export async function offerSwap(slot, draft) {
  const outlet = h("div.outlet", null, loading());
  const dialog = openDialog(
    { title: [`Swap image ${slot.rank} for another `, named(captionOf(slot))], wide: true },
    h("p.muted", null, "These are the next best, in order. The rest of the lesson stays as it is."),
    outlet,
    h("div.actions", null, closeButton("Cancel")),
  );
  const { swap, exclude } = draft.current();
  const inSlot = (entryOf(swap, slot.id) ?? slot).id;

  function option(image) {
    function onclick() {
      dialog.close(); // first, so that the card has the focus when it is redrawn
      draft.swap(slot.id, image === slot ? null : image);
    }
    const label = `${image === slot ? "Keep" : "Use"} ${image.id}`;
    return h(
      image.id === inSlot ? "li.required" : "li",
      null,
      h(
        "button.plain.pick",
        { "aria-label": label, "aria-pressed": `${image.id === inSlot}`, onclick },
        thumbnail(image),
      ),
      image === slot && h("strong.label", null, "The original"),
      h("span.hint", null, named(image.id)),
    );
  }

  try {
    const taken = [...exclude, ...Object.values(swap).map(({ id }) => id)];
    const offered = (entryOf(await getAlternatives(draft.job.id), slot.label) ?? []).filter(
      ({ id }) => id === inSlot || !taken.includes(id),
    );
    fill(
      outlet,
      offered.length
        ? h("ul.gallery", { "aria-label": "Next-best images" }, [slot, ...offered].map(option))
        : h("p.empty", null, "This class has no other image to teach."),
    );
  } catch (problem) {
    fill(outlet, alarm(problem));
  }
}

export async function renewSwaps(draft) {
  if (!Object.keys(draft.current().swap).length) return;
  const offered = await getAlternatives(draft.job.id).catch(() => ({})); // the old pictures may do
  draft.renewSwaps(Object.values(offered).flat());
}

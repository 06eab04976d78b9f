// Keeps part of a view fresh.

import { fill } from "../../player/dom.js";
import { currentKey } from "../api/key.js";
import { alarm, outage } from "./notices.js";

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Calls `refresh` at once, and then every few seconds until it gives false or the view is left.
 * An outage is shown in `outlet`, and does not end it. A hidden tab asks for nothing new.
 */
export async function keepFresh(refresh, { outlet, signal, milliseconds = 3000 }) {
  let down = false;
  for (let first = true; !signal.aborted; first = false) {
    try {
      const goOn = (document.hidden && !first) || (await refresh());
      if (down || first) fill(outlet);
      down = false;
      if (goOn === false) return;
    } catch (problem) {
      if (signal.aborted) return;
      if (!down || !problem.mayPass) fill(outlet, (problem.mayPass ? outage : alarm)(problem));
      if (!problem.mayPass && problem.status !== 401) return;
      // Another request would open the key's dialog again, which the person has just cancelled.
      while (problem.status === 401 && !currentKey() && !signal.aborted) await pause(500);
      down = true;
    }
    await pause(milliseconds);
  }
}

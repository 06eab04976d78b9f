// Plays a local lesson with the browser as its memory, where each learner has a place of their own.

import { localDriver } from "./local.js";
import { decodePlace } from "./place.js";
import { play } from "./player.js";
import { randomId, savedLearners, stored } from "./storage.js";
import { chooseLearner } from "./who.js";

export async function playInBrowser(root, lesson, signal) {
  const learners = savedLearners(lesson.id);
  adoptSinglePlace(lesson, learners);
  const earlier = learners.all().filter(({ place }) => decodePlace(lesson, place));
  playAs(earlier.length ? await chooseLearner(root, lesson.title, earlier) : null);

  function playAs(learner) {
    const id = learner?.id ?? randomId();
    const playing = new AbortController();
    signal?.addEventListener("abort", () => playing.abort());
    const memory = {
      name: learner?.name ?? null,
      setName: (name) => (memory.name = name),
      load: () => learners.all().find((other) => other.id === id)?.place ?? null,
      save: (place) => learners.put({ id, name: memory.name, seen: Date.now(), place }),
      someoneElse() {
        playing.abort();
        playAs(null);
      },
    };
    play(root, localDriver(lesson, memory), playing.signal);
  }
}

/** Version 1 kept one place for the whole browser. It becomes a learner with no name. */
function adoptSinglePlace(lesson, learners) {
  const place = stored("localStorage", `place:${lesson.id}`).load();
  const id = "version-1";
  if (place && !learners.all().some((learner) => learner.id === id)) learners.put({ id, place });
}

// catalogues.py makes catalogues.js from the files in languages/.

import english from "./languages/en.json";

export type Key = keyof typeof english;

/** A message that depends on a count has a text for each of its language's plural categories. */
export const CATALOGUES: Record<string, Record<Key, string | Record<string, string>>>;

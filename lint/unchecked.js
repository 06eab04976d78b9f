import { readFileSync } from "node:fs";

/** The files from before the checks, relative to the repository. */
export const UNCHECKED = readFileSync(new URL("unchecked.txt", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => line && !line.startsWith("#"));

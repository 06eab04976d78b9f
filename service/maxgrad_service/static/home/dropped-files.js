// Sorts what was dropped or chosen into the images and their label file.

import { counted } from "../../player/dom.js";
import { Problem } from "../api/problem.js";
import { packTar } from "./tar.js";

export const LABEL_FILE = /\.(csv|tsv|tab|txt|xls[xm]?|ods|json|jsonl|ndjson|xml|parquet)$/i;
const ARCHIVE = /\.(zip|tar|tgz|gz|bz2|xz|7z|rar)$/i;
const isHidden = (path) => path.split("/").some((part) => part.startsWith("."));

/** Each file of a drop as `{path, file}`, with those inside its folders. */
export async function membersOfDrop({ items, files }) {
  // The entries must be taken before the first `await`, when the browser empties `items`.
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return membersOfInput({ files });
  return (await Promise.all(entries.map(walk))).flat();
}

export const membersOfInput = ({ files }) =>
  [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));

async function walk(entry) {
  const path = entry.fullPath.slice(1);
  const unreadable = (reject) => () =>
    reject(new Problem({ detail: `${path} cannot be read. Check that you may open it.` }));
  const read = (start) => new Promise((resolve, reject) => start(resolve, unreadable(reject)));
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [{ path, file: await read(entry.file.bind(entry)) }];
  const reader = entry.createReader();
  const members = [];
  // A folder's entries come 100 at a time.
  for (let batch; (batch = await read(reader.readEntries.bind(reader))).length;) {
    members.push(await Promise.all(batch.map(walk)));
  }
  return members.flat(2);
}

/** Gives `{images, labels}`, each a File or undefined. Folders and loose images become one TAR. */
export function sortMembers(everything) {
  const members = everything.filter(({ path }) => !isHidden(path));
  const loose = members.filter(({ path }) => !path.includes("/"));
  const [labels, ...otherLabels] = loose.filter(({ path }) => LABEL_FILE.test(path));
  const rest = members.filter((member) => member !== labels);
  const refuse = (detail) => {
    throw new Problem({ detail });
  };
  if (!members.length) refuse("That folder has no files. Drop the one that holds your images.");
  if (otherLabels.length)
    refuse("There are several label files. Drop only the one that gives the classes.");
  if (rest.length <= 1 && loose.length === members.length)
    return { images: rest[0]?.file, labels: labels?.file };
  if (loose.some(({ path }) => ARCHIVE.test(path))) {
    refuse("Drop one archive at a time, with its label file if it has one.");
  }
  if (!labels && loose.length === members.length) {
    refuse(
      "Drop one file, such as a ZIP, or a folder. Loose images need their label file with them.",
    );
  }
  return { images: packed(rest), labels: labels?.file };
}

/** One folder is packed without its own name, so that an image's id is `class/image.jpg`. */
function packed(members) {
  const tops = [...new Set(members.map(({ path }) => path.split("/")[0]))];
  const isOneFolder = tops.length === 1;
  const inside = ({ path, file }) => ({
    path: isOneFolder ? path.slice(tops[0].length + 1) : path,
    file,
  });
  const name = isOneFolder
    ? tops[0]
    : tops.length <= 3
      ? tops.join(", ")
      : `${tops[0]} and ${counted(tops.length - 1, "other")}`;
  return new File([packTar(members.map(inside))], name);
}

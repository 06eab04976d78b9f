// How the page names a job, its state and its figures.

import { h } from "../../player/dom.js";
import { percent } from "../../player/percent.js";

const STATUSES = {
  succeeded: "Ready",
  failed: "Failed",
  canceled: "Canceled",
  queued: "Queued",
  running: "Running",
};

export const statusName = (job) => STATUSES[job.status];
export const isFinal = (job) => !["queued", "running"].includes(job.status);

export const figure = (number) => number.toLocaleString("en");

export function jobTitle({ title, upload_names, request: { dataset = {}, metadata } }) {
  if (title) return title;
  if (typeof metadata?.name === "string" && metadata.name.trim()) return metadata.name;
  if (!dataset.uri) return "Listed images";
  if (dataset.uri === "demo:moths") return "Demo moths";
  if (dataset.uri === "demo:moth-boxes") return "Demo moths in photos";
  if (dataset.uri.startsWith("upload:")) return upload_names[dataset.uri] ?? "Uploaded dataset";
  return dataset.uri.split("/").findLast(Boolean) ?? dataset.uri;
}

/** The title without an archive's ending: "beans" for "beans.zip". */
export const plainTitle = (job) => jobTitle(job).replace(/\.(zip|tar|tgz|tar\.\w+)$/i, "");

/** Revisions share their parent's title, so each also goes by the start of its id, as its files do. */
export const revisionName = (job) => job.parent && `Revision ${job.id.slice(0, 6)}`;

/** Enough to tell a job from others in a list. */
export const jobDescription = (job) =>
  [jobTitle(job), revisionName(job), job.request.teacher?.method, dateAndTime(job.created_at)]
    .filter(Boolean)
    .join(" · ");

/** Under `all` and `find`, a picture may hold no class. */
export const captionOf = ({ label }) => label || "Nothing in it";

export const dateAndTime = (moment) =>
  new Date(moment).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });

export const day = (moment) => new Date(moment).toLocaleDateString("en", { dateStyle: "medium" });

export const timeAgo = (moment) =>
  h("time.hint", { datetime: moment, title: dateAndTime(moment) }, relativeTime(moment));

/** Such as "3 hours ago" or "in 30 days". */
export function relativeTime(moment) {
  const seconds = (new Date(moment) - Date.now()) / 1000;
  const units = Object.entries({ day: 86400, hour: 3600, minute: 60 });
  const [unit, length] = units.find(([, length]) => Math.abs(seconds) >= length) ?? [];
  if (!unit) return "just now";
  return new Intl.RelativeTimeFormat("en").format(Math.round(seconds / length), unit);
}

export function fileSize(bytes) {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return `${+(bytes / 1000 ** power).toFixed(1)} ${["bytes", "kB", "MB", "GB"][power]}`;
}

/** Such as "45 s" or "12 min". */
export const duration = (seconds) =>
  seconds < 90 ? `${Math.round(seconds)} s` : `${figure(Math.round(seconds / 60))} min`;

export const range = (ends) => ends.map(percent).join(" to ");

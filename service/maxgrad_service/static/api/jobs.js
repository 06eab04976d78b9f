// The routes of jobs, their review and their uploads.

import { rememberUploads } from "../parts/plain-words.js";
import { plainTitle } from "../parts/wording.js";
import { call, create, download, get, json, withQuery } from "./http.js";

export async function getJob(id, signal) {
  const job = await get(`jobs/${id}`, null, signal);
  rememberUploads(job.upload_names);
  return job;
}

export const listJobs = (query, signal) => get("jobs", query, signal);
export const teach = (request, signal) => create("teach", request, signal);
export const revise = (id, changes, signal) => create(`jobs/${id}/revise`, changes, signal);
export const cancelJob = (id) => json("POST", `jobs/${id}/cancel`);
export const deleteJobAndUploads = (id) => call("DELETE", `jobs/${id}?uploads=true`);

export const readiness = (signal) => call("GET", "readyz", { signal });

/** The service names a file by the guide's title. Without one, the dataset's name stands in. */
export const downloadExport = (job, format, language) =>
  download(
    `jobs/${job.id}/export`,
    { format, language },
    job.title ? "" : `${plainTitle(job).slice(0, 60)}-`,
  );

export const listSuspects = (id, limit, cursor) => get(`jobs/${id}/suspects`, { limit, cursor });
export const getAlternatives = async (id) => (await get(`jobs/${id}/alternatives`)).alternatives;
export const listJobImages = (id, query, signal) => get(`jobs/${id}/images`, query, signal);
export const getLabel = (id, imageId) => get(`jobs/${id}/label`, { id: imageId });

export function upload(file, onProgress, signal) {
  const headers = { "Content-Type": "application/octet-stream" };
  const path = withQuery("uploads", { name: file.name });
  return json("POST", path, { body: file, headers, onProgress, signal });
}

export const deleteUpload = (uri) => call("DELETE", `uploads/${uri.replace("upload:", "")}`);

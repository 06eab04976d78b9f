// Run a job, save an export and take a course, with generated types: see docs/clients.md.

import { writeFile } from "node:fs/promises";
import createClient from "openapi-fetch";
import type { components, paths } from "./maxgrad.js";

type Schemas = components["schemas"];

const { MAXGRAD_URL, MAXGRAD_API_KEY, DATASET } = process.env;
const api = createClient<paths>({
  baseUrl: MAXGRAD_URL,
  headers: { Authorization: `Bearer ${MAXGRAD_API_KEY}` },
});
const header = { Prefer: "wait=30" };

function checked<Data>({ data, error }: { data?: Data; error?: Schemas["Problem"] }): Data {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

let job = checked(await api.POST("/teach", { body: { dataset: { uri: DATASET } } }));
while (job.status === "queued" || job.status === "running") {
  job = checked(await api.GET("/jobs/{id}", { params: { path: { id: job.id }, header } }));
}
if (!job.result) throw new Error(job.error?.detail);
console.log(`The lesson has ${job.result.teaching_set.length} images.`);

const file = await api.GET("/jobs/{id}/export", {
  params: { path: { id: job.id }, query: { format: "zip" } },
  parseAs: "arrayBuffer",
});
await writeFile("lesson.zip", new Uint8Array(checked(file)));

let course = checked(await api.POST("/courses", { body: { job: job.id } }));
while (course.status === "preparing") {
  course = checked(await api.GET("/courses/{id}", { params: { path: { id: course.id }, header } }));
}
if (course.error) throw new Error(course.error.detail);

let session: Schemas["Session"] = checked(
  await api.POST("/courses/{id}/sessions", {
    params: { path: { id: course.id } },
    body: { learner: "u-17" },
  }),
);
while (session.step) {
  // A person would look at session.step.image_url.
  const body = { step: session.step.number, answer: session.classes[0] };
  const params = { path: { id: session.id } };
  session = checked(await api.POST("/sessions/{id}/answers", { params, body })).session;
}
console.log(`The learner got ${session.result?.right} of ${session.result?.asked} right.`);

// The owner's routes of courses.

import { call, create, download, get, json, jsonBody, patch } from "./http.js";

const learnerPath = (id, learner) => `courses/${id}/learners/${encodeURIComponent(learner)}`;

export const createCourse = (request, signal) => create("courses", request, signal);
export const listCourses = (query, signal) => get("courses", query, signal);
export const getCourse = (id, signal) => get(`courses/${id}`, null, signal);
export const changeCourse = (id, changes) => patch(`courses/${id}`, changes);
export const deleteCourse = (id) => call("DELETE", `courses/${id}`);

export const listLinks = async (id, signal) =>
  (await get(`courses/${id}/links`, null, signal)).links;
export const createLink = (id) => json("POST", `courses/${id}/links`);
export const revokeLink = (id, link) => call("DELETE", `courses/${id}/links/${link}`);

export const startSession = (id, request) => create(`courses/${id}/sessions`, request);

/** A person's latest session, or their first if they are new. So a list can be sent twice. */
export async function enrol(id, person, signal) {
  const options = { ...jsonBody({ ...person, resume: true }), signal };
  const answer = await call("POST", `courses/${id}/sessions`, options);
  return { ...JSON.parse(await answer.response.text()), isNew: answer.status === 201 };
}

export const listLearners = (id, query, signal) => get(`courses/${id}/learners`, query, signal);
export const getLearner = (id, learner, signal) => get(learnerPath(id, learner), null, signal);
export const eraseLearner = (id, learner) => call("DELETE", learnerPath(id, learner));

export const getReport = (id, signal) => get(`courses/${id}/report`, null, signal);
export const downloadTable = (id, format) => download(`courses/${id}/export`, { format });

export const listPlatforms = (signal) => get("lti/platforms", null, signal);
export const addPlatform = (platform) => json("POST", "lti/platforms", jsonBody(platform));
export const removePlatform = (id) => call("DELETE", `lti/platforms/${id}`);
export const createRegistrationLink = () => json("POST", "lti/registration-links");

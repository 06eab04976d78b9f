// The owner's routes of courses.

import { call, create, download, get, json, jsonBody, patch, post } from "./http.js";

const learnerPath = (id, learner) => `courses/${id}/learners/${encodeURIComponent(learner)}`;

export const createCourse = (request, signal) => create("courses", request, signal);
export const listCourses = (query, signal) => get("courses", query, signal);
export const getCourse = (id, signal) => get(`courses/${id}`, null, signal);
export const changeCourse = (id, changes) => patch(`courses/${id}`, changes);
export const deleteCourse = (id) => call("DELETE", `courses/${id}`);
export const getOverview = (id, cohort, signal) =>
  get(`courses/${id}/overview`, { cohort }, signal);

/** The course, and a `change` that is refused with 412 if someone else has changed it since. */
export async function holdCourse(id) {
  const answer = await call("GET", `courses/${id}`);
  function change(changes) {
    const options = jsonBody(changes);
    // A proxy that compresses the answer marks its tag as weak.
    options.headers["If-Match"] = answer.getResponseHeader("ETag")?.replace(/^W\//, "") ?? "*";
    return json("PATCH", `courses/${id}`, options);
  }
  return { course: JSON.parse(await answer.response.text()), change };
}

export const previewRevision = (id, changes) => post(`courses/${id}/revise/preview`, changes);
export const reviseCourse = (id, changes) => create(`courses/${id}/revise`, changes);
export const cancelRevision = (id) => json("POST", `courses/${id}/revise/cancel`);
export const listVersions = async (id, signal) =>
  (await get(`courses/${id}/versions`, null, signal)).versions;
export const listCourseImages = (id, query, signal) => get(`courses/${id}/images`, query, signal);

export const listLinks = async (id, signal) =>
  (await get(`courses/${id}/links`, null, signal)).links;
export const createLink = (id, request) => post(`courses/${id}/links`, request);
export const revokeLink = (id, link) => call("DELETE", `courses/${id}/links/${link}`);

export const startSession = (id, request) => create(`courses/${id}/sessions`, request);
export const enrol = (id, learners) => post(`courses/${id}/learners`, { learners });

export const listLearners = (id, query, signal) => get(`courses/${id}/learners`, query, signal);
export const getLearner = (id, learner, signal) => get(learnerPath(id, learner), null, signal);
export const changeLearner = (id, learner, changes) => patch(learnerPath(id, learner), changes);
export const eraseLearner = (id, learner) => call("DELETE", learnerPath(id, learner));

export async function listEveryLearner(id) {
  const everyone = [];
  let cursor = null;
  do {
    const page = await listLearners(id, { limit: 100, cursor });
    everyone.push(...page.learners);
    cursor = page.next_cursor;
  } while (cursor);
  return everyone;
}

export const getReport = (id, cohort, signal) => get(`courses/${id}/report`, { cohort }, signal);
export const downloadTable = (id, query) => download(`courses/${id}/export`, query);

export const listMessages = (id, query, signal) => get(`courses/${id}/messages`, query, signal);
export const resendMessages = (id) => call("POST", `courses/${id}/resend`);
export const discardMessage = (id, message) =>
  call("DELETE", `courses/${id}/messages/${encodeURIComponent(message)}`);

export const listWatches = async (id, signal) =>
  (await get(`courses/${id}/watches`, null, signal)).watches;
export const addWatch = (id, request) => post(`courses/${id}/watches`, request);
export const removeWatch = (id, watch) => call("DELETE", `courses/${id}/watches/${watch}`);
export const addGoldTasks = (id, watch, request) =>
  post(`courses/${id}/watches/${watch}/gold`, request);
export const checkFile = (id, request) => post(`courses/${id}/checks/file`, request);

export const listPlatforms = (signal) => get("lti/platforms", null, signal);
export const addPlatform = (platform) => post("lti/platforms", platform);
export const changePlatform = (id, changes) => patch(`lti/platforms/${id}`, changes);
export const removePlatform = (id) => call("DELETE", `lti/platforms/${id}`);
export const createRegistrationLink = () => json("POST", "lti/registration-links");

// The fields of the API's documents that the page reads. `maxgrad/contract/` defines them whole.

/**
 * @typedef {{code: string, detail: string}} Notice
 * @typedef {"name" | "all" | "find"} Task
 * @typedef {{box: number[], text: string}} Mark
 * @typedef {{title: string | null, introduction: string | null, classes: Record<string, string>,
 *   images: Record<string, string>, marks: Record<string, Mark[]>}} Guide
 * @typedef {{label: string, x: number, y: number, width: number, height: number}} FoundObject
 * @typedef {{id: string, label: string, image_url: string | null, labels?: string[] | null,
 *   objects?: FoundObject[] | null, marks?: Mark[], photo_url?: string | null, use?: string}} Image
 * @typedef {{images: Image[], total: number, next_cursor: string | null, warnings: Notice[]}
} ImagePage
 *
 * @typedef {{size: number | null, pass_mark: number, class_pass_mark: number | null,
 *   attempts: number, critical: string[], valid_days: number | null, review: boolean}} ExamRules
 * @typedef {{tutor: string, feedback: string, max_practice: number | null, exam: ExamRules}} Rules
 * @typedef {Record<"invited" | "started" | "passed" | "failed" | "expired", number>} Counts
 * @typedef {Rules & {id: string, job: string, status: string, version: number, task: Task,
 *   pending: object | null, error: Notice | null, guide: Guide, study: object | null,
 *   classes: string[], groups: Record<string, string[]>, learners: Counts, warnings: Notice[],
 *   callback_url: string | null}} Course
 * @typedef {{id: string, title: string | null, task: Task, is_study: boolean, classes: string[],
 *   pass_mark: number, cohort: string | null, learners: Counts, passes_in_doubt: number,
 *   cohorts: {name: string, learners: Counts}[]}} Overview
 *
 * What a course's views are drawn from. `base` is its address, and a supervisor has no `course`.
 * @typedef {{overview: Overview, course: Course | null, base: string, signal: AbortSignal}} Scene
 * @typedef {Scene & {course: Course, onChange: (course: Course) => void,
 *   onRevised: (course: Course) => void}} OwnersScene
 *
 * @typedef {{count: number, learners: {learner: string, name: string | null}[]}} Affected
 * @typedef {Record<"passed" | "attempt_returned" | "pass_in_doubt", Affected>} Regraded
 * @typedef {{version: number, created_at: string, changes: Record<string, any>,
 *   before: Record<string, any>, regraded: Regraded}} Version
 *
 * @typedef {{label: string, answer: string, count: number}} Confusion
 * @typedef {{right: number, asked: number, interval: number[], trend: string | null,
 *   confused: Confusion[], slipped: boolean, last_check_at: string | null}} Work
 * @typedef {{passed_at: string, version: number, expires_at: string | null,
 *   revoked: string | null}} Certificate
 * @typedef {{learner: string, name: string | null, cohort: string | null, verified: boolean,
 *   status: keyof Counts, certificate: Certificate | null, pass_in_doubt: boolean,
 *   attempts: number, attempts_left: number, extra_attempts: number, work: Work | null,
 *   url: string, sessions: {warnings: Notice[]}[]}} Learner
 * @typedef {{id: string, url: string, title: string, gold_tasks: number, checks: number,
 *   last_success_at: string | null, last_error: (Notice & {at: string}) | null}} Watch
 */

export {};

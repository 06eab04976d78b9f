// Asks before a person leaves work that would be lost, by closing the tab or by a link.

const risks = new Set();

/** Until `signal` aborts, leaving asks first whenever `question()` gives a question. */
export function askBeforeLeaving(question, signal) {
  risks.add(question);
  signal.addEventListener("abort", () => risks.delete(question));
}

const firstQuestion = () => [...risks].map((question) => question()).find(Boolean);

export function mayLeave() {
  const question = firstQuestion();
  return !question || confirm(question);
}

window.addEventListener("beforeunload", (event) => firstQuestion() && event.preventDefault());

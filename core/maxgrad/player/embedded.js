// The lesson that an exported page carries inside it.

export function embeddedLesson() {
  const { pictures, ...lesson } = JSON.parse(document.getElementById("lesson").textContent);
  const withUrls = (step) => ({
    ...step,
    image: pictures[step.image],
    counterExample: pictures[step.counterExample],
    heatmap: pictures[step.heatmap],
  });
  return { ...lesson, practice: lesson.practice.map(withUrls), quiz: lesson.quiz.map(withUrls) };
}

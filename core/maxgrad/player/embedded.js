// The course that an exported page carries inside it.

export function embeddedCourse() {
  const { pictures, ...course } = JSON.parse(document.getElementById("course").textContent);
  const withUrls = (step) => ({
    ...step,
    image: pictures[step.image],
    counterExample: pictures[step.counterExample],
    heatmap: pictures[step.heatmap],
  });
  return { ...course, lesson: course.lesson.map(withUrls), quiz: course.quiz.map(withUrls) };
}

// The lesson that an exported page carries inside it.

export function embeddedLesson() {
  const { pictures, ...lesson } = JSON.parse(document.getElementById("lesson").textContent);
  const withUrls = (entry) => ({
    ...entry,
    image: pictures[entry.image],
    photo: pictures[entry.photo],
    counterExample: pictures[entry.counterExample],
    heatmap: pictures[entry.heatmap],
  });
  const [classes, practice, quiz] = [lesson.classes, lesson.practice, lesson.quiz].map((entries) =>
    entries.map(withUrls),
  );
  return { ...lesson, classes, practice, quiz };
}

"""What goes with a lesson: its evaluation and quiz, explanations, and images to swap in."""

from dataclasses import dataclass

from maxgrad.contract.request import KeptLesson, TeachRequest, kept_by
from maxgrad.contract.result import Evaluation
from maxgrad.features.threads import torch_threads
from maxgrad.pipeline.kept import KeptFinder, keep_quiz
from maxgrad.pipeline.selection import TEACHING_THREADS, SplitFeatures
from maxgrad.support.progress import Progress
from maxgrad.teaching.alternatives import next_best
from maxgrad.teaching.class_groups import group_classes
from maxgrad.teaching.evaluation import evaluate
from maxgrad.teaching.explanations import Explanation, explain, look_alikes
from maxgrad.teaching.quiz import draw_quiz
from maxgrad.teaching.records import Lesson
from maxgrad.teaching.suspects import likely_wrong, pool_rows

ALTERNATIVES_A_CLASS, ALTERNATIVES_IN_ALL = 8, 400
"""Each costs a picture. With over 50 classes each gets fewer, but at least one."""


@dataclass(frozen=True)
class LessonAnalysis:
    evaluation: Evaluation | None
    quiz: list[int]
    """Held-out rows."""
    explanations: list[Explanation]
    look_alikes: set[int]
    """The taught rows that really resemble the class that explains them."""
    alternatives: list[list[int]]
    """Pool rows, by class."""
    class_groups: dict[str, list[str]]


def explain_lesson(
    request: TeachRequest, features: SplitFeatures, lesson: Lesson, threads: int, progress: Progress
) -> LessonAnalysis:
    progress.update("evaluating")
    pool, held_out, seed = features.pool, features.held_out, request.split_seed
    doubted, kept = pool_rows(features.suspects), kept_by(request)
    each = min(max(ALTERNATIVES_IN_ALL // pool.class_count, 1), ALTERNATIVES_A_CLASS)
    with torch_threads(TEACHING_THREADS):
        explanations = explain(pool, lesson.rows, doubted, progress.check)
        quiz = draw_quiz(held_out, request.quiz_size, seed, features.suspects)
        if kept:
            explanations = _keep_counter_examples(kept, features, explanations)
            spare = [*quiz, *draw_quiz(held_out, len(held_out), seed, features.suspects)]
            quiz = keep_quiz(kept, features.split.held_out.items, list(dict.fromkeys(spare)))
        return LessonAnalysis(
            evaluate(pool, held_out, lesson.rows, seed, progress, lesson.student_accuracy, threads),
            quiz,
            explanations,
            look_alikes(pool, explanations, progress),
            next_best(pool, lesson.rows, doubted, each, progress),
            group_classes(pool, features.split.classes, features.split.report.class_groups),
        )


def _keep_counter_examples(
    kept: KeptLesson, features: SplitFeatures, explanations: list[Explanation]
) -> list[Explanation]:
    """The expert has seen the parent's, so they stay unless their label is now in doubt."""
    pool, doubted = features.split.pool, set(pool_rows(likely_wrong(features.suspects)))
    finder, earlier = KeptFinder(pool.items), {}
    for slot in kept.slots:
        row, other = finder.find_in_its_class(slot), finder.find_in_its_class(slot.counter_example)
        if row is None or other is None or other in doubted:
            continue
        if pool.labels[other] != pool.labels[row]:  # `class_names` may have joined the two
            earlier[row] = Explanation(row, pool.labels[other], other)
    return [earlier.get(why.row, why) for why in explanations]

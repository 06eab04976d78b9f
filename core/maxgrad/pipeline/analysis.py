"""What goes with a lesson: its evaluation, its quiz and an explanation of each image."""

from dataclasses import dataclass

from maxgrad.contract.base import Notice
from maxgrad.contract.request import TeachRequest
from maxgrad.contract.result import Evaluation
from maxgrad.features.threads import torch_threads
from maxgrad.pipeline.selection import TEACHING_THREADS, SplitFeatures
from maxgrad.support.progress import Progress
from maxgrad.teaching.evaluation import evaluate
from maxgrad.teaching.explanations import Explanation, explain
from maxgrad.teaching.lesson import lesson_warnings
from maxgrad.teaching.quiz import draw_quiz
from maxgrad.teaching.records import Lesson
from maxgrad.teaching.suspects import pool_rows


@dataclass(frozen=True)
class LessonAnalysis:
    evaluation: Evaluation | None
    quiz: list[int]
    """Held-out rows."""
    explanations: list[Explanation]
    warnings: list[Notice]


def explain_lesson(
    request: TeachRequest, features: SplitFeatures, lesson: Lesson, progress: Progress
) -> LessonAnalysis:
    progress.update("evaluating")
    pool, held_out, seed = features.pool, features.held_out, request.split_seed
    with torch_threads(TEACHING_THREADS):
        return LessonAnalysis(
            evaluate(pool, held_out, lesson.rows, seed, progress, lesson.student_accuracy),
            draw_quiz(held_out, request.quiz_size, seed, features.suspects),
            explain(pool, lesson.rows, pool_rows(features.suspects), progress.check),
            lesson_warnings(pool, lesson, features.split.classes),
        )

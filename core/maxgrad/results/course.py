"""The teaching stages run on one job's features: select a lesson, then evaluate it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from maxgrad.contract.base import Notice
from maxgrad.contract.request import TeachRequest
from maxgrad.contract.result import Evaluation
from maxgrad.contract.teachers import MaxGradTeacher, TeacherSpec
from maxgrad.datasets import Dataset
from maxgrad.features.backbones import BACKBONES
from maxgrad.features.embedding import Embedding
from maxgrad.features.models import Models
from maxgrad.features.threads import torch_threads, wait_for
from maxgrad.progress import Report
from maxgrad.results.sides import Sides, take_sides
from maxgrad.teaching.evaluation import evaluate
from maxgrad.teaching.explanations import Explanation, explain
from maxgrad.teaching.lesson import choose_lesson, lesson_warnings, resolve_budget
from maxgrad.teaching.quiz import draw_quiz
from maxgrad.teaching.records import Examples, Lesson, SuspectRow
from maxgrad.teaching.students.finetune import Trainee
from maxgrad.teaching.suspects import find_suspects, likeliest

# Torch's sums round differently with the number of threads, and that can turn a near tie. These
# stages are short beside embedding, so they take one thread and give one answer.
_THREADS = 1


@dataclass(frozen=True)
class Course:
    """Both sides of the split, as items and as features."""

    sides: Sides
    pool: Examples
    held_out: Examples


@dataclass(frozen=True)
class Review:
    evaluation: Evaluation | None
    suspects: list[SuspectRow]
    quiz: list[int]
    """Held-out rows."""
    explanations: list[Explanation]
    warnings: list[Notice]


def split_course(
    request: TeachRequest, dataset: Dataset, embedding: Embedding, report: Report
) -> Course:
    if len(embedding) != len(dataset.items):
        raise ValueError(f"{len(embedding)} rows of features for {len(dataset.items)} items")

    def split() -> Course:
        sides = take_sides(request, dataset, embedding.faults)
        pool, held_out = (
            embedding.examples(side.places, side.labels, len(sides.classes))
            for side in (sides.pool, sides.held_out)
        )
        return Course(sides, pool, held_out)

    return wait_for(split, partial(report, "selecting", 0, 0))


def select_lesson(teacher: TeacherSpec, course: Course, models: Models, report: Report) -> Lesson:
    budget = resolve_budget(teacher, course.pool)
    trainee = None
    if isinstance(teacher, MaxGradTeacher) and teacher.student == "finetune":
        tick = partial(report, "selecting", 0, budget)
        trainee = _trainee(teacher.backbones[0], course.sides, models, tick)
    with torch_threads(_THREADS):
        return choose_lesson(
            course.pool, teacher, budget, course.sides.required, report, trainee, course.held_out
        )


def review_lesson(request: TeachRequest, course: Course, lesson: Lesson, report: Report) -> Review:
    pool, held_out, seed = course.pool, course.held_out, request.split_seed
    with torch_threads(_THREADS):
        suspects = find_suspects(pool, held_out, report)
        doubted = [suspect.index for suspect in suspects if not suspect.held_out]
        return Review(
            evaluation=evaluate(pool, held_out, lesson.rows, seed, report, lesson.student_accuracy),
            suspects=likeliest(suspects),
            quiz=draw_quiz(held_out, request.quiz_size, seed, suspects),
            explanations=explain(pool, lesson.rows, doubted, partial(report, "evaluating", 0, 0)),
            warnings=lesson_warnings(pool, lesson, course.sides.classes),
        )


def _trainee(name: str, sides: Sides, models: Models, tick: Callable[[], None]) -> Trainee:
    preprocessing, settings = BACKBONES[name].preprocessing, models.settings
    side = preprocessing.resize
    return Trainee(
        network=wait_for(partial(models.network, name), tick),
        preprocessing=preprocessing,
        device=models.device,
        snapshot=partial(models.snapshot, name),
        pool_picture=partial(sides.pool.picture, settings=settings, min_side=side),
        held_out_picture=partial(sides.held_out.picture, settings=settings, min_side=side),
        max_passes=settings.max_finetune_passes,
        threads=models.threads,
    )

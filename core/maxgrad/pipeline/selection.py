"""The teaching stages run on one job's features: select a lesson, then evaluate it."""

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
from maxgrad.features.threads import torch_threads
from maxgrad.pipeline.data_split import DataSplit, split_data
from maxgrad.support.progress import Progress
from maxgrad.teaching.evaluation import evaluate
from maxgrad.teaching.explanations import Explanation, explain
from maxgrad.teaching.lesson import choose_lesson, lesson_warnings, resolve_budget
from maxgrad.teaching.quiz import draw_quiz
from maxgrad.teaching.records import Examples, Lesson, SuspectRow, labelled
from maxgrad.teaching.students.finetune import Trainee
from maxgrad.teaching.suspects import find_suspects, likeliest

# Torch's sums round differently with the number of threads, and that can turn a near tie. These
# stages are short beside embedding, so they take one thread and give one answer.
_THREADS = 1


@dataclass(frozen=True)
class SplitFeatures:
    """Both sides of the split, as items and as features."""

    split: DataSplit
    pool: Examples
    held_out: Examples


@dataclass(frozen=True)
class LessonAnalysis:
    evaluation: Evaluation | None
    suspects: list[SuspectRow]
    quiz: list[int]
    """Held-out rows."""
    explanations: list[Explanation]
    warnings: list[Notice]


def split_features(
    request: TeachRequest, dataset: Dataset, embedding: Embedding, progress: Progress
) -> SplitFeatures:
    if len(embedding) != len(dataset.items):
        raise ValueError(f"{len(embedding)} rows of features for {len(dataset.items)} items")
    progress.update("selecting")
    split = split_data(request, dataset, embedding.faults)
    pool, held_out = (
        labelled(embedding.take(part.places), part.labels, len(split.classes))
        for part in (split.pool, split.held_out)
    )
    return SplitFeatures(split, pool, held_out)


def select_lesson(
    teacher: TeacherSpec, features: SplitFeatures, models: Models, progress: Progress
) -> Lesson:
    budget = resolve_budget(teacher, features.pool)
    trainee = None
    if isinstance(teacher, MaxGradTeacher) and teacher.student == "finetune":
        trainee = _trainee(teacher.backbones[0], features.split, models)
    with torch_threads(_THREADS):
        return choose_lesson(
            features.pool,
            teacher,
            budget,
            features.split.required,
            progress,
            trainee,
            features.held_out,
        )


def analyse_lesson(
    request: TeachRequest, features: SplitFeatures, lesson: Lesson, progress: Progress
) -> LessonAnalysis:
    progress.update("evaluating")
    pool, held_out, seed = features.pool, features.held_out, request.split_seed
    with torch_threads(_THREADS):
        suspects = find_suspects(pool, held_out, progress)
        doubted = [suspect.index for suspect in suspects if not suspect.held_out]
        return LessonAnalysis(
            evaluation=evaluate(
                pool, held_out, lesson.rows, seed, progress, lesson.student_accuracy
            ),
            suspects=likeliest(suspects),
            quiz=draw_quiz(held_out, request.quiz_size, seed, suspects),
            explanations=explain(pool, lesson.rows, doubted, progress.check),
            warnings=lesson_warnings(pool, lesson, features.split.classes),
        )


def _trainee(name: str, split: DataSplit, models: Models) -> Trainee:
    preprocessing, settings = BACKBONES[name].preprocessing, models.settings
    side = preprocessing.resize
    return Trainee(
        network=models.network(name),
        preprocessing=preprocessing,
        device=models.device,
        snapshot=partial(models.snapshot, name),
        pool_picture=partial(split.pool.picture, settings=settings, min_side=side),
        held_out_picture=partial(split.held_out.picture, settings=settings, min_side=side),
        max_passes=settings.max_finetune_passes,
        threads=models.threads,
    )

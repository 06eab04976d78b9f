"""From a dataset's features to a lesson: split them, screen the labels and run the teacher."""

from dataclasses import dataclass
from functools import partial

from maxgrad.contract.request import TeachRequest
from maxgrad.datasets import Dataset
from maxgrad.features.backbones import BACKBONES
from maxgrad.features.embedding import Embedding
from maxgrad.features.models import Models
from maxgrad.features.threads import torch_threads
from maxgrad.features.training import Trainee
from maxgrad.pipeline.data_split import DataSplit, split_data
from maxgrad.support.progress import Progress
from maxgrad.teaching.lesson import choose_lesson, resolve_budget
from maxgrad.teaching.records import Examples, Lesson, SuspectRow, labelled
from maxgrad.teaching.suspects import find_suspects, pool_rows

# Torch's sums round differently with the number of threads, which can change a near tie. Teaching
# is short beside embedding, so it takes one thread and gives the same lesson on any core count.
TEACHING_THREADS = 1


@dataclass(frozen=True)
class SplitFeatures:
    """Both sides of the split, as items and as features."""

    split: DataSplit
    pool: Examples
    held_out: Examples
    suspects: list[SuspectRow]
    """Every image too doubtful to teach or to ask about, likeliest wrong first."""


def split_features(
    request: TeachRequest,
    dataset: Dataset,
    embedding: Embedding,
    models: Models,
    progress: Progress,
) -> SplitFeatures:
    if len(embedding) != len(dataset.items):
        raise ValueError(f"{len(embedding)} rows of features for {len(dataset.items)} items")
    progress.update("selecting")
    split = split_data(request, dataset, embedding.faults)
    pool, held_out = (
        labelled(embedding.take(part.places), part.labels, len(split.classes))
        for part in (split.pool, split.held_out)
    )
    with torch_threads(TEACHING_THREADS):
        return SplitFeatures(split, pool, held_out, find_suspects(pool, held_out, progress))


def select_lesson(
    request: TeachRequest, features: SplitFeatures, models: Models, progress: Progress
) -> Lesson:
    teacher = request.teacher
    with torch_threads(TEACHING_THREADS):
        return choose_lesson(
            features.pool,
            teacher,
            resolve_budget(teacher, features.pool),
            features.split.required,
            progress,
            suspects=pool_rows(features.suspects),
            held_out=features.held_out,
            make_trainee=partial(_trainee, teacher.backbones[0], features.split, models),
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

"""Files that were overwritten or removed after their features were computed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from maxgrad.contract.base import Notice
from maxgrad.contract.request import TeachRequest
from maxgrad.datasets import Dataset, Item, UnreadableImage, is_unchanged
from maxgrad.datasets.text import listed
from maxgrad.features.embedding import Embedding
from maxgrad.support.progress import Progress

_FAULT = UnreadableImage("changed", "The file changed or was removed while the job ran.")


class ImagesLost(Exception):
    def __init__(self, items: Sequence[Item]) -> None:
        self.items = items


def changed_among(items: Iterable[Item], progress: Progress) -> list[Item]:
    changed = []
    for item in items:
        if not is_unchanged(item):
            changed.append(item)
        progress.check()
    return changed


def without_changed_files(
    request: TeachRequest,
    dataset: Dataset,
    embedding: Embedding,
    error: Exception,
    progress: Progress,
) -> tuple[TeachRequest, Dataset, Embedding]:
    """The same job with every changed file skipped. Raises `error` if no file explains it.

    All files are checked, since one change seldom comes alone and each new choice takes time.
    """
    usable = {item: at for at, item in enumerate(dataset.items) if at not in embedding.faults}
    lost = {
        *changed_among(usable, progress),
        *(error.items if isinstance(error, ImagesLost) else ()),
    }
    if not lost:
        raise error
    ids = {item.id for item in lost}
    detail = (
        f"These images changed or vanished while the job ran, so the lesson was chosen without "
        f"them: {listed(sorted(ids))}. To use them as they are now, run the job again."
    )
    warnings = (*dataset.warnings, Notice(code="images_changed", detail=detail))
    include = [id for id in request.teacher.include if id not in ids]
    teacher = request.teacher.model_copy(update={"include": include})
    return (
        request.model_copy(update={"teacher": teacher}),
        replace(dataset, warnings=warnings),
        replace(embedding, faults={**embedding.faults, **{usable[item]: _FAULT for item in lost}}),
    )

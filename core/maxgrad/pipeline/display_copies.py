"""The job's own copies of the images that it returns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from maxgrad.bundle import add_image
from maxgrad.contract.request import DISPLAY_SIZE
from maxgrad.contract.result import LabelledImage
from maxgrad.datasets import Item, UnreadableImage, display_copy, is_unchanged
from maxgrad.datasets.images.display import photo_copy
from maxgrad.features.models import Models
from maxgrad.features.threads import run_in_threads
from maxgrad.support.progress import Progress


@dataclass(frozen=True)
class DisplayCopies:
    urls: Mapping[str, str]
    """By digest."""
    lost: tuple[Item, ...] = ()
    """Their files have changed or gone since they were read, so they have no copy."""
    photos: Mapping[str, str] = field(default_factory=dict)
    """For each box, by its digest: the URL of its whole photo."""

    def image(self, item: Item) -> LabelledImage:
        return LabelledImage(
            id=item.id,
            label=item.label,
            labels=None if item.labels is None else list(item.labels),
            objects=None if item.labels is None else list(item.objects),
            uri=item.uri,
            image_url=self.urls.get(item.digest),
            photo_url=self.photos.get(item.digest),
            digest=item.digest,
        )


def save_display_copies(
    items: Iterable[Item],
    out: Path | None,
    models: Models,
    progress: Progress,
    size: int = DISPLAY_SIZE,
    with_photos: bool = True,
) -> DisplayCopies:
    """Write copies of at most `size` pixels a side into the bundle at `out`, if there is one."""
    if out is None:
        return DisplayCopies({})

    def copy(item: Item) -> tuple[Item, list[tuple[bytes, str]]]:
        try:
            made = [display_copy(item, models.settings, size)]
            if item.box and with_photos:  # the box's own copy has the detail
                made.append(photo_copy(item, models.settings, min(size, DISPLAY_SIZE)))
        except UnreadableImage:
            return item, []
        return item, made if is_unchanged(item) else []

    urls, photos, lost = {}, {}, []
    for item, made in run_in_threads(copy, list(dict.fromkeys(items)), models.threads, progress):
        if not made:
            lost.append(item)
            continue
        urls[item.digest] = add_image(out, *made[0])
        if len(made) > 1:
            photos[item.digest] = add_image(out, *made[1])
    return DisplayCopies(urls, tuple(lost), photos)

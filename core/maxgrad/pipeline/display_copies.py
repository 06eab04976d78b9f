"""The job's own copies of the images that it returns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from maxgrad.bundle import add_image
from maxgrad.contract.request import DISPLAY_SIZE
from maxgrad.contract.result import LabelledImage
from maxgrad.datasets import Item, UnreadableImage, display_copy, is_unchanged
from maxgrad.features.models import Models
from maxgrad.features.threads import run_in_threads
from maxgrad.support.progress import Progress


@dataclass(frozen=True)
class DisplayCopies:
    urls: Mapping[str, str]
    """By digest."""
    lost: tuple[Item, ...] = ()
    """Their files have changed or gone since they were read, so they have no copy."""

    def image(self, item: Item) -> LabelledImage:
        url = self.urls.get(item.digest)
        return LabelledImage(
            id=item.id, label=item.label, uri=item.uri, image_url=url, digest=item.digest
        )


def save_display_copies(
    items: Iterable[Item],
    out: Path | None,
    models: Models,
    progress: Progress,
    size: int = DISPLAY_SIZE,
) -> DisplayCopies:
    """Write copies of at most `size` pixels a side into the bundle at `out`, if there is one."""
    if out is None:
        return DisplayCopies({})

    def copy(item: Item) -> tuple[Item, tuple[bytes, str] | None]:
        try:
            made = display_copy(item, models.settings, size)
        except UnreadableImage:
            return item, None
        return item, made if is_unchanged(item) else None

    urls, lost = {}, []
    for item, made in run_in_threads(copy, list(dict.fromkeys(items)), models.threads, progress):
        if made:
            urls[item.digest] = add_image(out, *made)
        else:
            lost.append(item)
    return DisplayCopies(urls, tuple(lost))

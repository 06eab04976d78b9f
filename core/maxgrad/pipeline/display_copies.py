"""The job's own copies of the images that it returns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from maxgrad.bundle import add_image
from maxgrad.contract.base import Notice
from maxgrad.contract.result import LabelledImage
from maxgrad.datasets import Item, UnreadableImage, display_copy
from maxgrad.datasets.names import listed
from maxgrad.features.models import Models
from maxgrad.features.threads import run_in_threads
from maxgrad.support.progress import Progress


@dataclass(frozen=True)
class DisplayCopies:
    urls: Mapping[str, str]
    """By digest."""
    warnings: tuple[Notice, ...] = ()

    def image(self, item: Item) -> LabelledImage:
        url = self.urls.get(item.digest)
        return LabelledImage(id=item.id, label=item.label, uri=item.uri, image_url=url)


def save_display_copies(
    items: Iterable[Item], out: Path | None, models: Models, progress: Progress
) -> DisplayCopies:
    """Write display copies into the bundle at `out`. Without one, there are no URLs."""
    if out is None:
        return DisplayCopies({})

    def copy(item: Item) -> tuple[Item, tuple[bytes, str] | None]:
        try:
            return item, display_copy(item, models.settings)
        except UnreadableImage:
            return item, None

    urls, lost = {}, []
    for item, made in run_in_threads(copy, list(dict.fromkeys(items)), models.threads, progress):
        if made:
            urls[item.digest] = add_image(out, *made)
        else:
            lost.append(item.id)
    if not lost:
        return DisplayCopies(urls)
    detail = (
        f"These images changed or vanished while the job ran, and have no display copy: "
        f"{listed(sorted(lost))}. Run the job again."
    )
    return DisplayCopies(urls, (Notice(code="images_changed", detail=detail),))

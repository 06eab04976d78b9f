"""A course's images, as its owner browses them."""

from collections.abc import Callable, Collection

from maxgrad.contract.course_version import BrowsedImage, ImagePage
from maxgrad.contract.tasks import FoundObject
from maxgrad.courses.authoring.bank_draft import BankDraft
from maxgrad.courses.authoring.corrections import class_index
from maxgrad.courses.bank import NO_CLASS, Bank


def image_page(
    bank: Bank, label: str | None, ids: Collection[str], page: slice, url: Callable[[int], str]
) -> ImagePage:
    """In an order that only a new label changes, so that striking an image moves no other."""
    draft, task = BankDraft(bank.contents), bank.contents.task
    uses, found = draft.uses(), list(draft.indices().values())
    if ids:
        found = [index for index in found if bank.images[index].id in ids]
    if label is not None:
        wanted = class_index("label", label, bank.classes)
        found = [index for index in found if wanted in bank.images[index].labels]
    found.sort(key=lambda index: (bank.labels[index] == NO_CLASS, bank.labels[index], index))

    def shown(index: int) -> BrowsedImage:
        image = bank.images[index]
        labels = [bank.classes[it] for it in image.labels]
        objects = [
            FoundObject(
                label=bank.classes[it.label], x=it.x, y=it.y, width=it.width, height=it.height
            )
            for it in image.objects
        ]
        return BrowsedImage(
            id=image.id,
            label=", ".join(labels),
            labels=None if task == "name" else labels,
            objects=objects if task == "find" else None,
            image_url=url(index),
            use="struck" if image.is_struck else uses.get(index, "unused"),
        )

    next_cursor = str(page.stop) if page.stop < len(found) else None
    return ImagePage(
        images=list(map(shown, found[page])), total=len(found), next_cursor=next_cursor
    )

"""What a later job keeps of a finished one: its lesson, its quiz and its split."""

from collections.abc import Sequence

from maxgrad.bundle import LabelEntry
from maxgrad.contract.request import KEPT_DIGEST_LENGTH, KeptImage, KeptLesson, KeptSlot
from maxgrad.contract.result import LabelledImage, TeachResult


def kept_lesson(
    result: TeachResult, labels: Sequence[LabelEntry], swap: dict[str, str], quiz_size: int
) -> KeptLesson:
    def kept(image: LabelledImage) -> KeptImage:
        return KeptImage(id=image.id, digest=image.digest, label=image.label)

    def digests(side: str) -> list[str]:
        return [it.digest[:KEPT_DIGEST_LENGTH] for it in labels if it.digest and it.side == side]

    slots = [
        KeptSlot(id=swap[item.id])
        if item.id in swap
        else KeptSlot(
            **dict(kept(item)),
            score=item.score,
            counter_example=kept(item.counter_example) if item.counter_example else None,
        )
        for item in result.teaching_set
    ]
    return KeptLesson(
        slots=slots,
        swapped_out=[kept(item) for item in result.teaching_set if item.id in swap],
        quiz=[kept(image) for image in result.quiz],
        quiz_size=quiz_size,
        pool=digests("pool"),
        held_out=digests("held_out"),
    )

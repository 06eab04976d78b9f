"""A revision that keeps its parent's lesson: which slots and questions stay, and which are open."""

from collections.abc import Sequence
from dataclasses import dataclass

from maxgrad.contract.request import KeptImage, KeptLesson, KeptSlot
from maxgrad.datasets import Item


class KeptFinder:
    """Finds a parent's images among `items`. An image whose file has changed is not found."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._items = items
        self._by_digest = {item.digest: index for index, item in enumerate(items)}
        self._by_id = {item.id: index for index, item in enumerate(items)}
        self._classes = {item.label for item in items}

    def find(self, image: KeptImage | None) -> int | None:
        if image is None:
            return None
        return self._by_digest.get(image.digest) if image.digest else self._by_id.get(image.id)

    def find_in_its_class(self, image: KeptImage | None) -> int | None:
        """None for a relabelled image. If its class is gone, that class has only a new name."""
        index = self.find(image)
        if image is None or index is None or image.label not in self._classes:
            return index
        return index if image.label == self._items[index].label else None


@dataclass(frozen=True)
class Slot:
    row: int | None = None
    """None while it is open."""
    label: str | None = None
    """The class that should fill it."""
    kept: KeptSlot | None = None


def plan_slots(
    kept: KeptLesson, pool: Sequence[Item], required: Sequence[int], budget: int
) -> list[Slot]:
    """`budget` slots: the parent's, with those open whose image is gone or has another class."""
    finder, shown = KeptFinder(pool), set()
    slots: list[Slot] = []
    for slot in kept.slots:
        row = finder.find_in_its_class(slot)
        if row is None or row in shown:
            slots.append(Slot(label=slot.label))
        else:
            slots.append(Slot(row, pool[row].label, slot))
            shown.add(row)

    def give_way(label: str | None) -> int:
        """An open slot goes first, then the last one that the expert did not choose."""

        def reluctance(position: int) -> tuple[bool, bool, bool, bool, int]:
            slot = slots[position]
            is_swapped_in = slot.kept is not None and slot.kept.label is None
            is_taken, is_unlike = slot.row is not None, label not in (None, slot.label)
            return slot.row in required, is_swapped_in, is_taken, is_unlike, -position

        return min(range(len(slots)), key=reluctance)

    while len(slots) > budget:
        del slots[give_way(None)]
    slots += [Slot()] * (budget - len(slots))
    for row in required:
        if row not in shown:
            slots[give_way(pool[row].label)] = Slot(row, pool[row].label)
    return slots


def keep_quiz(kept: KeptLesson, held_out: Sequence[Item], drawn: Sequence[int]) -> list[int]:
    """The parent's questions in their positions. A gap takes an image of its class from `drawn`."""
    finder, asked = KeptFinder(held_out), kept.quiz[: kept.quiz_size]
    rows = [finder.find(image) for image in asked]
    taken = set(rows)
    spare = [row for row in drawn if row not in taken]
    for position, image in enumerate(asked):
        if rows[position] is None and spare:
            row = next((row for row in spare if held_out[row].label == image.label), spare[0])
            spare.remove(row)
            rows[position] = row
    return [*(row for row in rows if row is not None), *spare][: kept.quiz_size]

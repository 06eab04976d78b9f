"""Banks without pictures, for learners who follow a script or whose answers are on file."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from maxgrad.courses.bank import Bank, BankContents, BankImage

JOB = "job"


def bank_with(
    classes: Sequence[str],
    images: Sequence[BankImage],
    features: NDArray[np.float32],
    practice: Sequence[int] = (),
    exam: Sequence[int] = (),
    examples: Sequence[int] = (),
    groups: Mapping[str, Sequence[int]] | None = None,
) -> Bank:
    """`practice` is in the teacher's order."""

    def by_class(rows: Sequence[int]) -> list[list[int]]:
        return [[row for row in rows if images[row].label == at] for at in range(len(classes))]

    contents = BankContents(
        classes=classes,
        groups=groups or {},
        images=images,
        lessons={JOB: practice},
        practice={JOB: by_class(practice)},
        random_sample=by_class([]),
        exam=by_class(exam),
        examples=by_class(examples),
    )
    return Bank(contents, features)


def drawn_bank(classes: int, groups: int = 0, exam: Sequence[int] | None = None) -> Bank:
    """Features drawn round a centre for each class. `exam` has each class's exam images."""
    each, chance = min(max(600 // classes, 4), 60), np.random.default_rng(classes)
    taught = np.tile(np.arange(classes), each + 1)
    labels = np.append(taught, np.repeat(np.arange(classes), exam or max(each, 9)))
    features = chance.normal(size=(classes, 64))[labels] + chance.normal(size=(len(labels), 64))
    rows = range(len(labels))
    return bank_with(
        [f"class {label}" for label in range(classes)],
        [BankImage(f"{row}.png", int(labels[row]), "") for row in rows],
        (features / np.linalg.norm(features, axis=1, keepdims=True)).astype(np.float32),
        practice=rows[classes : len(taught)],
        exam=rows[len(taught) :],
        examples=rows[:classes],
        groups={f"group {at}": range(at, classes, groups) for at in range(groups)},
    )

"""Gold tasks: spare images of a course, mixed into a Label Studio project without their labels."""

import base64
import mimetypes
import re
import secrets
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, zip_longest
from pathlib import PurePosixPath
from typing import Any

import numpy as np

from maxgrad.contract.base import Notice
from maxgrad.courses.bank import Bank
from maxgrad.courses.work.annotations import ClassQuestion, Setup
from maxgrad.outgoing.label_studio import Project, field

# A task leaves the queue once this many have answered it, so it also reaches those who join later.
_EVERYONE = 10_000
_SEQUENTIAL, _UNIFORM = "Sequential sampling", "Uniform sampling"


def choose_gold(
    bank: Bank, classes: Collection[int], confused: Mapping[tuple[int, int], int]
) -> list[int]:
    """The spare images of these classes, best first: round the classes, the most confused first.

    `confused` counts the course's mistakes by (label, answer).
    """
    trouble: Counter[int] = Counter()
    for pair, count in confused.items():
        trouble.update(dict.fromkeys(pair, count))
    by_class = []
    for label in sorted(classes, key=lambda label: (-trouble[label], bank.class_ease[label])):
        alike = bank.class_directions @ bank.class_directions[label]
        others = (other for other in range(len(bank.classes)) if other != label)
        rival = max(others, key=lambda other: (confused.get((label, other), 0), alike[other]))
        spare = chain.from_iterable(bank.contents.spare[label : label + 1])
        by_class.append(_in_order(bank, list(spare), label, rival))
    return [image for turn in zip_longest(*by_class) for image in turn if image is not None]


def _in_order(bank: Bank, images: list[int], label: int, rival: int) -> list[int]:
    """By turns one that is near its rival class and a clear one, so the set is no harder than work.

    An image that looks more like another class than its own comes last.
    """
    likeness = bank.features[images] @ bank.class_directions.T
    hardest_first = np.argsort(likeness[:, label] - likeness[:, rival]).tolist()
    sure = [row for row in hardest_first if likeness[row].argmax() == label]
    by_turns = chain.from_iterable(zip(sure, reversed(sure), strict=True))
    return [images[row] for row in dict.fromkeys([*by_turns, *reversed(hardest_first)])]


def add_task(
    project: Project, question: ClassQuestion, others: Mapping[str, Any], url: str, picture: bytes
) -> int:
    """`others` is the rest of its data. Returns the task's id."""
    task: dict[str, Any] = {"project": project.id, "overlap": _EVERYONE}
    if others:  # such a project takes no uploaded image
        image = f"data:{mimetypes.guess_type(url)[0]};base64,{base64.b64encode(picture).decode()}"
    else:
        name = secrets.token_hex(4) + PurePosixPath(url).suffix
        task["file_upload"], image = project.upload(name, picture)
    answer = project.call(
        "POST", "tasks/", task | {"data": {**others, question.image_field: image}}
    )
    return int(field(answer, "id", int))


def other_data(project: Project, setup: Setup, question: ClassQuestion) -> Iterator[dict[str, Any]]:
    """Without end: what the project shows beside an image, borrowed from its own tasks."""
    shown = set(re.findall(r"\$([A-Za-z_]\w*)", setup.label_config)) - {question.image_field}
    borrowed = [task["data"] for task in next(project.tasks())[0]] if shown else []
    while True:
        data = secrets.choice(borrowed) if borrowed else {}
        yield {name: data.get(name, "") for name in shown}


def mix_in(project: Project, setup: Setup) -> list[Notice]:
    """In sequence, new tasks would come as one block, after all the others."""
    if setup.sampling != _SEQUENTIAL:
        return []
    project.call("PATCH", f"projects/{project.id}/", {"sampling": _UNIFORM})
    detail = (
        "The project now gives out its tasks at random, so that gold tasks come among the others. "
        "To undo that, set its Task Sampling to Sequential, under Settings > General."
    )
    return [Notice(code="sampling_changed", detail=detail)]

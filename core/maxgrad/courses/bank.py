"""A course's own images, in the store: all that a session needs, without the job or a worker.

<folder>/bank.json         the classes, the images, and which of them serve what
<folder>/features.npy      a short vector for each image
<picture_folder>/images/   display copies and heat maps, named by their content

A bank never changes: a correction writes a new folder. All of a course's banks share the pictures.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.tasks import Task
from maxgrad.storage.store import Store
from maxgrad.support.stored_format import StoredFormat

FORMAT = StoredFormat("this course's bank", 2)
BANK_FILE = "bank.json"
FEATURES_FILE = "features.npy"

ByClass = tuple[tuple[int, ...], ...]
"""For each class, indices into `Bank.images`. An image is listed once, under its `label`."""

Use = Literal["lesson", "practice", "example", "exam", "spare"]

NO_CLASS = -1
"""The `label` of a photo that holds nothing."""


@dataclass(frozen=True, slots=True)
class BankObject:
    """Its box is in fractions of the picture's width and height, from the top left."""

    label: int
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class BankImage:
    id: str
    label: int
    """An index into `Bank.classes`. Of several classes, the one that the image is listed under."""
    image_url: str
    """Relative to the bank's `picture_folder`, as are the other URLs."""
    heatmap_url: str | None = None
    is_struck: bool = False
    """The owner took it out: it is in no list of the bank, and answers on it do not count."""
    labels: tuple[int, ...] = ()
    """Every class in it, in order. Left out, it is `label` alone."""
    objects: tuple[BankObject, ...] = ()
    """What is to be found in it, under the task `find`."""
    photo_url: str | None = None
    """The whole photo, where `image_url` shows one box of it."""
    is_confirmed: bool = False
    """The owner has confirmed or corrected its label."""
    digest: str | None = None
    """As in its job. Older banks have none."""
    group: str | None = None
    """Related images are never split between practice and the exam."""

    def __post_init__(self) -> None:
        if not self.labels and self.label != NO_CLASS:
            object.__setattr__(self, "labels", (self.label,))


class BankContents(BaseModel):
    """Images and classes are known by their index, which no later version of a course changes."""

    model_config = ConfigDict(frozen=True)

    picture_folder: str = ""
    task: Task = "name"
    classes: tuple[str, ...]
    aliases: Mapping[str, int] = {}
    """Every other name that a class has had, which an annotation tool may still use."""
    groups: Mapping[str, tuple[int, ...]] = {}
    """Each named group's classes. A class is in one group at most."""
    images: tuple[BankImage, ...]
    lessons: Mapping[str, tuple[int, ...]]
    """Each job's teaching set, in order, by the job's id. A study may have several."""
    practice: Mapping[str, ByClass]
    """For each job: its teaching set, and then more images in the teacher's order."""
    random_sample: ByClass
    """Teachable images that no teacher chose. Where no tutor is `random`, the practice images."""
    exam: ByClass
    """No tutor shows these. A class may have none."""
    examples: ByClass
    """Clear images for the guide and for comparing. Never asked, unless a class has no others."""
    empty_practice: tuple[int, ...] = ()
    """Photos that hold nothing, under the tasks `all` and `find`."""
    empty_exam: tuple[int, ...] = ()
    spare: ByClass = ()
    """Images with sure labels that no learner is shown, for gold tasks. Older banks have none."""
    retired: Mapping[int, Use] = {}
    """The last use of each image that is in no list. What was once taught is never examined."""
    warnings: tuple[Notice, ...] = ()


@dataclass(frozen=True, eq=False)
class Bank:
    contents: BankContents
    features: NDArray[np.float32]
    """[images, D], each of length 1; zeros for an image whose original was gone."""

    @property
    def classes(self) -> tuple[str, ...]:
        return self.contents.classes

    @property
    def images(self) -> tuple[BankImage, ...]:
        return self.contents.images

    @cached_property
    def labels(self) -> NDArray[np.intp]:
        return np.array([image.label for image in self.images], dtype=np.intp)

    @cached_property
    def members(self) -> NDArray[np.bool_]:
        """[images, classes]: which classes each image holds. A struck image holds none."""
        members = np.zeros((len(self.images), len(self.classes)), dtype=np.bool_)
        for index, image in enumerate(self.images):
            members[index, list(image.labels)] = not image.is_struck
        return members

    @cached_property
    def class_directions(self) -> NDArray[np.float32]:
        """[classes, D]: the mean of each class's features, at length 1."""
        sums = self.members.T.astype(np.float32) @ self.features
        sums /= np.linalg.norm(sums, axis=1, keepdims=True).clip(min=1e-6)
        return sums

    @cached_property
    def class_ease(self) -> NDArray[np.float64]:
        """[classes], from -1 to 1: how far each class stands apart, against the average class."""
        members = self.members
        likeness = self.features @ self.class_directions.T
        margins = likeness - np.where(members, -1, likeness).max(1, keepdims=True)
        by_class = (margins * members).sum(0) / members.sum(0).clip(min=1)
        ease = (by_class - by_class.mean()) / max(abs(by_class).mean(), 1e-6)
        return np.asarray(ease.clip(-1, 1), dtype=np.float64)


def save_bank(store: Store, folder: str, bank: Bank) -> None:
    document = FORMAT.stamp(bank.contents.model_dump(mode="json"))
    np.save(features := BytesIO(), bank.features.astype(np.float16))
    store.write(f"{folder}/{FEATURES_FILE}", [features.getvalue()])
    store.write(f"{folder}/{BANK_FILE}", [json.dumps(document).encode()])


def load_bank(store: Store, folder: str) -> Bank:
    try:
        document = FORMAT.load(json.loads(store.read(f"{folder}/{BANK_FILE}")))
        features = store.read(f"{folder}/{FEATURES_FILE}")
    except FileNotFoundError:
        detail = (
            "This course's files are not in the store. "
            "The API and every worker must share one MAXGRAD_STORE."
        )
        raise MaxgradError(Code.FILES_MISSING, detail) from None
    document.setdefault("picture_folder", folder)  # version 1 kept its pictures beside it
    vectors = np.load(BytesIO(features)).astype(np.float32)
    return Bank(BankContents.model_validate(document), vectors)

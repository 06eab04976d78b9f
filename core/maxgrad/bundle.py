"""A result with its pictures: `result.json` beside `images/`. Every export is made from one.

Beside them, `review.json` has all suspects and the alternatives, and `labels.json` every label.
"""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.result import Alternatives, Suspect, TeachResult
from maxgrad.support.stored_format import Document, StoredFormat


def _with_reading(document: Document) -> Document:
    """Format 1 did not say how its dataset was read. The format that it found comes nearest."""
    report = document.get("dataset")
    if not report or report["format"] == "items":
        return document
    return document | {"dataset": {"reading": {"format": report["format"]}, **report}}


FORMAT = StoredFormat("this bundle", 2, {1: _with_reading}, status=422)
_WITHOUT_REVIEW = replace(FORMAT, version=1)
"""Format 2 always has the review's two files. In format 1, `has_review` tells."""
RESULT_FILE = "result.json"
IMAGE_FOLDER = "images"
REVIEW_FILE, LABELS_FILE = "review.json", "labels.json"

Parsed = TypeVar("Parsed")


@dataclass(frozen=True)
class Bundle:
    result: TeachResult
    read_image: Callable[[str], bytes]
    """The bytes behind an `image_url` or `heatmap_url` of `result`, or of a review file."""


def has_review(result: TeachResult) -> bool:
    """Do `review.json` and `labels.json` lie beside this result?"""
    return result.suspect_count is not None


class Review(Alternatives):
    suspects: list[Suspect]
    """All of them, likeliest first."""


class LabelEntry(NamedTuple):
    """An image of the dataset with its corrected label, whether the job used it or not."""

    id: str
    label: str
    split: str | None
    """The dataset's own."""
    group: str | None
    digest: str | None
    """None unless the job used it."""
    side: str | None
    """`pool`, `held_out`, or None if it was on neither."""
    labels: Sequence[str] | None = None
    """Under `all` and `find`: its classes, which `label` joins."""

    @property
    def classes(self) -> Sequence[str]:
        """Every class in it, under any task."""
        return [self.label] if self.labels is None else self.labels


def add_image(folder: Path, content: bytes, suffix: str) -> str:
    """Save a picture under a name that gives no answer away, and return its relative URL."""
    url = f"{IMAGE_FOLDER}/{hashlib.sha256(content).hexdigest()[:20]}{suffix}"
    (folder / IMAGE_FOLDER).mkdir(parents=True, exist_ok=True)
    (folder / url).write_bytes(content)
    return url


def write_result(folder: Path, result: TeachResult) -> None:
    """Call this last: a folder with a `result.json` is a whole bundle."""
    format = FORMAT if has_review(result) else _WITHOUT_REVIEW  # a copy of an older bundle
    document = format.stamp(result.model_dump(mode="json"))
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f"{RESULT_FILE}.partial"
    partial.write_text(json.dumps(document, ensure_ascii=False, indent=1), encoding="utf-8")
    partial.replace(folder / RESULT_FILE)


def write_review(folder: Path, review: Review, labels: Sequence[LabelEntry]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    documents = {REVIEW_FILE: review.model_dump(mode="json"), LABELS_FILE: {"images": labels}}
    for name, document in documents.items():
        (folder / name).write_text(json.dumps(FORMAT.stamp(document)))


def read_review(bundle: Bundle) -> Review | None:
    """None for a bundle from before reviews."""
    if not has_review(bundle.result):
        return None
    return _parse(REVIEW_FILE, bundle.read_image(REVIEW_FILE), Review.model_validate)


def read_suspects(bundle: Bundle) -> list[Suspect]:
    """All of them. A bundle from before reviews has only the first 100."""
    listed = bundle.result.suspects
    review = None if bundle.result.suspect_count == len(listed) else read_review(bundle)
    return review.suspects if review else listed


def read_labels(bundle: Bundle) -> list[LabelEntry] | None:
    """None for a bundle from before reviews."""
    if not has_review(bundle.result):
        return None
    content = bundle.read_image(LABELS_FILE)
    return _parse(LABELS_FILE, content, lambda it: [LabelEntry(*row) for row in it["images"]])


def no_review(wanted: str) -> MaxgradError:
    detail = (
        f"An earlier release made this result, and did not record {wanted}. Run the job again, "
        'or revise it with {"keep": true} to keep its lesson.'
    )
    return MaxgradError(Code.NO_REVIEW, detail)


def copy_bundle(bundle: Bundle, folder: Path) -> TeachResult:
    """Save a bundle that lies elsewhere. Names are made anew, so none can lead out of `folder`.

    The review's thumbnails are left behind: only the service's page shows them.
    """
    result = bundle.result.with_urls(
        lambda url: add_image(folder, bundle.read_image(url), Path(url).suffix)
    )
    if review := read_review(bundle):
        no_picture = {"__all__": {"image_url", "photo_url"}}
        fields = review.model_dump(
            exclude={"suspects": no_picture, "alternatives": {"__all__": no_picture}}
        )
        write_review(folder, Review.model_validate(fields), read_labels(bundle) or ())
    write_result(folder, result)
    return result


def parse_result(content: bytes) -> TeachResult:
    return _parse(RESULT_FILE, content, TeachResult.model_validate)


def _parse(name: str, content: bytes, convert: Callable[[Any], Parsed]) -> Parsed:
    try:
        return convert(FORMAT.load(json.loads(content)))
    except (ValueError, KeyError, TypeError) as error:
        detail = f"{name} is damaged or was not written by maxgrad. Run the job again."
        raise MaxgradError(Code.BAD_BUNDLE, detail) from error


def open_bundle(folder: Path) -> Bundle:
    if not (folder / RESULT_FILE).is_file():
        detail = f"{folder} has no {RESULT_FILE}. Give a folder made by 'maxgrad teach --out'."
        raise MaxgradError(Code.BAD_BUNDLE, detail)

    def read_image(url: str) -> bytes:
        # A bundle may come from someone else, so its URLs never lead out of it.
        path = (folder / url).resolve()
        home = folder.resolve() / ("" if url in (REVIEW_FILE, LABELS_FILE) else IMAGE_FOLDER)
        if path.parent != home or not path.is_file():
            detail = f"The bundle lacks {url}. Copy the whole folder, or run the job again."
            raise MaxgradError(Code.BAD_BUNDLE, detail)
        return path.read_bytes()

    return Bundle(parse_result((folder / RESULT_FILE).read_bytes()), read_image)

"""`zip`: the pictures, numbered in order, and a manifest that alone holds the answers."""

import json
from collections.abc import Sequence
from typing import IO
from zipfile import ZipFile

from maxgrad.bundle import Bundle
from maxgrad.contract.result import LabelledImage, TeachingItem
from maxgrad.exports.pictures import read_picture
from maxgrad.exports.streaming import add_to_zip

FORMAT_VERSION = 1


def write(bundle: Bundle, file: IO[bytes]) -> None:
    with ZipFile(file, "w") as archive:
        manifest = _add_pictures(bundle, archive)
        text = json.dumps(manifest, ensure_ascii=False, indent=2)
        add_to_zip(archive, "manifest.json", text.encode())


def _add_pictures(bundle: Bundle, archive: ZipFile) -> dict[str, object]:
    """Returns the manifest that names them."""
    result = bundle.result

    def add(stem: str, url: str | None) -> str:
        picture = read_picture(bundle, url)
        add_to_zip(archive, name := f"{stem}.{picture.suffix}", picture.read())
        return name

    def entry(stem: str, image: LabelledImage) -> dict[str, object]:
        fields = image.model_dump(include={"id", "label", "labels", "objects"}, exclude_none=True)
        photo = {"photo": add(f"{stem}-photo", image.photo_url)} if image.photo_url else {}
        return {"file": add(stem, image.image_url), **fields, **photo}

    def taught(number: str, item: TeachingItem) -> dict[str, object]:
        other = item.counter_example
        return {
            "rank": item.rank,
            **entry(f"lesson/{number}", item),
            "confused_with": item.confused_with,
            "counter_example": other and entry(f"counter-examples/{number}", other),
            "heatmap": item.heatmap_url and add(f"heatmaps/{number}", item.heatmap_url),
        }

    return {
        "format_version": FORMAT_VERSION,
        "task": result.task,
        "classes": list(result.dataset.classes),
        "class_groups": result.class_groups,
        "guide": result.guide and result.guide.model_dump(),
        "teaching_set": list(map(taught, _numbers(result.teaching_set), result.teaching_set)),
        "quiz": list(map(entry, (f"quiz/{n}" for n in _numbers(result.quiz)), result.quiz)),
    }


def _numbers(images: Sequence[LabelledImage]) -> list[str]:
    digits = max(2, len(str(len(images))))
    return [f"{number:0{digits}}" for number in range(1, len(images) + 1)]

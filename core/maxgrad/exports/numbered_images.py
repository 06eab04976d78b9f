"""`zip`: the pictures, numbered in order, and a manifest that alone holds the answers."""

import json
from collections.abc import Sequence

from maxgrad.bundle import Bundle
from maxgrad.contract.result import LabelledImage, TeachingItem
from maxgrad.exports.pictures import read_picture
from maxgrad.exports.zipping import zipped

FORMAT_VERSION = 1


def write(bundle: Bundle) -> bytes:
    result = bundle.result
    files: dict[str, bytes] = {}

    def add(stem: str, url: str | None) -> str:
        picture = read_picture(bundle, url)
        files[name := f"{stem}.{picture.suffix}"] = picture.content
        return name

    def entry(stem: str, image: LabelledImage) -> dict[str, object]:
        return {"file": add(stem, image.image_url), "id": image.id, "label": image.label}

    def taught(number: str, item: TeachingItem) -> dict[str, object]:
        other = item.counter_example
        return {
            "rank": item.rank,
            **entry(f"lesson/{number}", item),
            "confused_with": item.confused_with,
            "counter_example": other and entry(f"counter-examples/{number}", other),
            "heatmap": item.heatmap_url and add(f"heatmaps/{number}", item.heatmap_url),
        }

    manifest = {
        "format_version": FORMAT_VERSION,
        "classes": list(result.dataset.classes),
        "teaching_set": list(map(taught, _numbers(result.teaching_set), result.teaching_set)),
        "quiz": list(map(entry, (f"quiz/{n}" for n in _numbers(result.quiz)), result.quiz)),
    }
    text = json.dumps(manifest, ensure_ascii=False, indent=2)
    return zipped({"manifest.json": text.encode(), **files})


def _numbers(images: Sequence[LabelledImage]) -> list[str]:
    digits = max(2, len(str(len(images))))
    return [f"{number:0{digits}}" for number in range(1, len(images) + 1)]

"""A result with its pictures: `result.json` beside `images/`. Every export is made from one."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.result import TeachResult

FORMAT_VERSION = 1
RESULT_FILE = "result.json"
IMAGE_FOLDER = "images"


@dataclass(frozen=True)
class Bundle:
    result: TeachResult
    read_image: Callable[[str], bytes]
    """The bytes behind an `image_url` or `heatmap_url` of `result`."""


def add_image(folder: Path, content: bytes, suffix: str) -> str:
    """Save a picture under a name that gives no answer away, and return its relative URL."""
    url = f"{IMAGE_FOLDER}/{hashlib.sha256(content).hexdigest()[:20]}{suffix}"
    (folder / IMAGE_FOLDER).mkdir(parents=True, exist_ok=True)
    (folder / url).write_bytes(content)
    return url


def write_result(folder: Path, result: TeachResult) -> None:
    """Call this last: a folder with a `result.json` is a whole bundle."""
    document = {"format_version": FORMAT_VERSION, **result.model_dump(mode="json")}
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f"{RESULT_FILE}.partial"
    partial.write_text(json.dumps(document, ensure_ascii=False, indent=1), encoding="utf-8")
    partial.replace(folder / RESULT_FILE)


def copy_bundle(bundle: Bundle, folder: Path) -> TeachResult:
    """Save a bundle that lies elsewhere. Names are made anew, so none can lead out of `folder`."""
    result = bundle.result.with_urls(
        lambda url: add_image(folder, bundle.read_image(url), Path(url).suffix)
    )
    write_result(folder, result)
    return result


def parse_result(content: bytes) -> TeachResult:
    try:
        document = json.loads(content)
        version = document["format_version"]
        if version <= FORMAT_VERSION:
            return TeachResult.model_validate(document)
    except (ValueError, KeyError, TypeError) as error:
        detail = f"{RESULT_FILE} is damaged or was not written by maxgrad. Run the job again."
        raise MaxgradError(Code.BAD_BUNDLE, detail) from error
    detail = f"This bundle has format {version}, from a newer release. Upgrade maxgrad to open it."
    raise MaxgradError(Code.NEWER_FORMAT, detail, 422)


def open_bundle(folder: Path) -> Bundle:
    if not (folder / RESULT_FILE).is_file():
        detail = f"{folder} has no {RESULT_FILE}. Give a folder made by 'maxgrad teach --out'."
        raise MaxgradError(Code.BAD_BUNDLE, detail)

    def read_image(url: str) -> bytes:
        # A bundle may come from someone else, so its URLs never lead out of it.
        path = (folder / url).resolve()
        if path.parent != folder.resolve() / IMAGE_FOLDER or not path.is_file():
            detail = f"The bundle lacks {url}. Copy the whole folder, or run the job again."
            raise MaxgradError(Code.BAD_BUNDLE, detail)
        return path.read_bytes()

    return Bundle(parse_result((folder / RESULT_FILE).read_bytes()), read_image)

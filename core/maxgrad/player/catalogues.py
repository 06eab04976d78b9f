"""The learner's words in each language: a file of `languages/` each, named by its language tag."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError

ENGLISH = "en"


@cache
def catalogues() -> Mapping[str, Mapping[str, Any]]:
    """By language tag, in lower case."""
    files = sorted((Path(__file__).parent / "languages").glob("*.json"))
    return {file.stem.lower(): json.loads(file.read_bytes()) for file in files}


def check_language(tag: str) -> str:
    """The tag of the catalogue for `tag`: `pt` for `pt-BR`. words.js chooses in the same way."""
    for known in (tag.lower(), tag.lower().partition("-")[0]):
        if known in catalogues() and tag.replace("-", "").isalnum():
            return known
    detail = f"'language' must be one of {', '.join(catalogues())}, or be left out."
    raise MaxgradError(Code.INVALID_REQUEST, detail)


@cache
def catalogues_module() -> str:
    """The source of the player's `catalogues.js`, which is on no disk."""
    text = json.dumps(catalogues(), ensure_ascii=False, separators=(",", ":"))
    return "export const CATALOGUES = " + text.replace("<", "\\u003c") + ";\n"

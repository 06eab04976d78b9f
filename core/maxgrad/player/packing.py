"""Packs the player's modules into one script and one stylesheet, for pages that stand alone."""

import re
from importlib.resources import files

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def stylesheet() -> str:
    return _source("theme.css") + _source("player.css")


def script(entry: str) -> str:
    """`entry` and what it imports, as one classic script: browsers load no module from a disk."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in modules:
            source = _source(name)
            for imported in _IMPORT.findall(source):
                add(imported)
            modules[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    add(entry)
    # In a strict block, a name that two modules declare is an error and not a silent mix-up.
    return '"use strict";\n{\n' + "\n".join(modules.values()) + "}\n"


def _source(name: str) -> str:
    return (files("maxgrad.player") / name).read_text(encoding="utf-8")

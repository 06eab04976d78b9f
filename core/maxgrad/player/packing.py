"""Finds the player's files, and packs them into one script and one stylesheet for exports."""

import re
from pathlib import Path

from xstatic.pkg import leaflet

from maxgrad.player.catalogues import catalogues_module

_IMPORT = re.compile(r'^import (?:\{[^}]*\} from )?"\./([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([\w-]+\.css)";$', re.MULTILINE)


def folder_of(name: str) -> Path:
    """Where a file of the player lies. Leaflet, which does the zooming, is a dependency."""
    is_leaflet = name in ("leaflet.js", "leaflet.css")
    return Path(leaflet.BASE_DIR) if is_leaflet else Path(__file__).parent


def stylesheet() -> str:
    player = _STYLE_IMPORT.sub(lambda imported: _source(imported[1]), _source("player.css"))
    return _source("theme.css") + player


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
    if name == "catalogues.js":
        return catalogues_module()
    return (folder_of(name) / name).read_text(encoding="utf-8")

"""Finds the player's files, and packs them into one script and one stylesheet for exports."""

import re
from pathlib import Path

from xstatic.pkg import leaflet

from maxgrad.player.catalogues import catalogues_module

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"\./([\w-]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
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
            for _, imported in _IMPORT.findall(source):
                add(imported)
            modules[name] = _as_block(name, source)

    add(entry)
    return '"use strict";\n{\nconst modules = {};\n' + "".join(modules.values()) + "}\n"


def _as_block(name: str, source: str) -> str:
    """A module in a scope of its own, which takes its imports from `modules` and adds itself."""
    exported = ", ".join(found[2] for found in _EXPORT.finditer(source))
    body = _IMPORT.sub(lambda found: f'const {found[1] or "{}"} = modules["{found[2]}"];', source)
    body = _EXPORT.sub(r"\1", body)
    return f'{{\n{body}\nmodules["{name}"] = {{ {exported} }};\n}}\n'


def _source(name: str) -> str:
    if name == "catalogues.js":
        return catalogues_module()
    return (folder_of(name) / name).read_text(encoding="utf-8")

"""Draws a line of text in any script, in whichever system fonts have its characters."""

import os
import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

from arabic_reshaper import reshape
from bidi.algorithm import get_display
from PIL import ImageDraw, ImageFont, features

# Tried first, in this order: the plain faces of Linux, macOS and Windows.
_PREFERRED = (
    *("notosans-regular", "helvetica", "segoeui", "notosansarabic-regular", "dejavusans"),
    *("arial", "notosanscjk-regular", "hiragino sans gb", "msyh", "arial unicode"),
)
_UNASSIGNED = "\U0010fffd"  # draws a font's sign for a missing character
_LONGEST_LINE = 120
_RIGHT_TO_LEFT = ("R", "AL")
# python-bidi drops Persian's half space, so it becomes a hair space; and it refuses isolates.
_FOR_BIDI = {0x200C: 0x200A, **dict.fromkeys(range(0x2066, 0x206A))}


@dataclass(frozen=True)
class _Run:
    text: str
    font: Path | None
    """None is Pillow's own, which has only Latin letters."""
    leftwards: bool


def draw_line(
    draw: ImageDraw.ImageDraw,
    origin: tuple[float, float],
    text: str,
    size: int,
    width: float,
    colour: str,
    flush_right: bool = False,
) -> None:
    """`origin` is the baseline's left end. Shrink, then shorten, what is wider than `width`."""
    text = " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())
    kept = min(len(text), _LONGEST_LINE)
    runs = _visual_runs(_shortened(text, kept))
    smallest = round(size * 0.7)
    while _width(runs, size) > width and size > smallest:
        size -= 1
    while (excess := _width(runs, size) / width) > 1 and kept > 2:
        kept = max(2, min(kept - 1, int(kept / excess) + 2))
        runs = _visual_runs(_shortened(text, kept))
    x, y = origin
    if flush_right:
        x += width - _width(runs, size)
    for run in runs:
        font = _load(run.font, size)
        draw.text((x, y), run.text, colour, font, anchor="ls")
        x += font.getlength(run.text)


def runs_leftwards(text: str) -> bool:
    """Whether its first letter is of a right-to-left script."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", *_RIGHT_TO_LEFT)), "L") != "L"


def _shortened(text: str, kept: int) -> str:
    """Long names often differ only at the end, so the middle goes."""
    return text if kept == len(text) else f"{text[: kept - kept // 2]}…{text[-(kept // 2) :]}"


def _width(runs: list[_Run], size: int) -> float:
    return sum(_load(run.font, size).getlength(run.text) for run in runs)


def _visual_runs(text: str) -> list[_Run]:
    """Stretches of one font and one direction, from left to right.

    Pillow orders text only inside one font, and a name may need several.
    """
    runs: list[_Run] = []
    for character, leftwards in _visual_order(text):
        stays = runs and not character.isalpha() and _has(runs[-1].font, character)
        font = runs[-1].font if stays else _font_for(character)
        if runs and (runs[-1].font, runs[-1].leftwards) == (font, leftwards):
            runs[-1] = replace(runs[-1], text=runs[-1].text + character)
        else:
            runs.append(_Run(character, font, leftwards))
    return [replace(run, text=_for_pillow(run.text)) if run.leftwards else run for run in runs]


def _visual_order(text: str) -> list[tuple[str, bool]]:
    """Each character from left to right, and whether it belongs to a right-to-left word."""
    if not any(unicodedata.bidirectional(character) in _RIGHT_TO_LEFT for character in text):
        return [(character, False) for character in text]
    shown = get_display(text.translate(_FOR_BIDI))
    kinds = "".join(_kind(character) for character in shown)
    # Turned round, a letter's accents come before it.
    kinds = re.sub("m+R", lambda accented: "R" * len(accented[0]), kinds)
    return [(character, kind == "R") for character, kind in zip(shown, kinds, strict=True)]


def _kind(character: str) -> str:
    kind = unicodedata.bidirectional(character)
    return "R" if kind in _RIGHT_TO_LEFT else "m" if kind == "NSM" else " "


def _for_pillow(visual: str) -> str:
    """With the system's FriBiDi, Pillow turns a word round and joins its letters by itself."""
    word = visual[::-1]
    return word if features.check("raqm") else str(reshape(word))[::-1]


@lru_cache(maxsize=4096)
def _font_for(character: str) -> Path | None:
    return next((font for font in _system_fonts() if _has(font, character)), None)


@lru_cache(maxsize=4096)
def _has(font: Path | None, character: str) -> bool:
    if character == " " or unicodedata.category(character) == "Cf":
        return True
    try:
        face = _load(font, 16, shaping=False)
        drawn, missing = (bytes(face.getmask(c)) for c in (character, _UNASSIGNED))
    except OSError:  # a damaged file, or a bitmap font without this size
        return False
    return any(drawn) and drawn != missing


@lru_cache(maxsize=32)
def _load(font: Path | None, size: int, shaping: bool = True) -> ImageFont.FreeTypeFont:
    if font is None:
        own = ImageFont.load_default(size)
        assert isinstance(own, ImageFont.FreeTypeFont)
        return own
    shapes = shaping and features.check("raqm")
    engine = ImageFont.Layout.RAQM if shapes else ImageFont.Layout.BASIC
    return ImageFont.truetype(font, size, layout_engine=engine)


@cache
def _system_fonts() -> list[Path]:
    folders = (
        *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
        *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
        f"{os.environ.get('WINDIR', 'C:/Windows')}/Fonts",
    )
    fonts = [
        path
        for folder in folders
        for path in Path(os.path.expanduser(folder)).rglob("*")  # noqa: PTH111 (never raises)
        if path.suffix.lower() in (".ttf", ".ttc", ".otf") and "lastresort" not in path.stem.lower()
    ]

    def preference(path: Path) -> tuple[int, bool, bool, str]:
        name = path.stem.lower()
        place = _PREFERRED.index(name) if name in _PREFERRED else len(_PREFERRED)
        return place, "bold" in name or "italic" in name, "sans" not in name, name

    return sorted(fonts, key=preference)

"""Draws a line of text in any script, in whichever system fonts have its characters."""

import os
import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from PIL import ImageDraw, ImageFont, features

# Tried first, in this order: the plain faces of Linux, macOS and Windows.
_PREFERRED = (
    *("notosans-regular", "helvetica", "segoeui", "notosansarabic-regular", "dejavusans"),
    *("arial", "notosanscjk-regular", "hiragino sans gb", "msyh", "arial unicode"),
)
_UNASSIGNED = "\U0010fffd"  # draws a font's sign for a missing character
_LONGEST_LINE = 120
# Letters by direction, digits, what may stand inside a number, and marks. The rest is neutral.
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "9", "AN": "9", "CS": ".", "ES": ".", "NSM": "m"}


@dataclass(frozen=True)
class _Run:
    text: str
    font: Path | None
    """None is Pillow's own, which has only Latin letters."""
    level: int


def draw_line(
    draw: ImageDraw.ImageDraw,
    origin: tuple[float, float],
    text: str,
    size: int,
    width: float,
    colour: str,
) -> None:
    """Draw from the left end of the baseline; shrink, then shorten, what is wider than `width`."""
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
    for run in runs:
        font = _load(run.font, size)
        shapes = font.layout_engine == ImageFont.Layout.RAQM
        direction = ("ltr", "rtl", "ltr")[run.level] if shapes else None
        draw.text((x, y), run.text, colour, font, anchor="ls", direction=direction)
        x += font.getlength(run.text)


def _shortened(text: str, kept: int) -> str:
    """Long names often differ only at the end, so the middle goes."""
    return text if kept == len(text) else f"{text[: kept - kept // 2]}…{text[-(kept // 2) :]}"


def _width(runs: list[_Run], size: int) -> float:
    return sum(_load(run.font, size).getlength(run.text) for run in runs)


def _visual_runs(text: str) -> list[_Run]:
    """Stretches of one font and one direction, from left to right."""
    runs: list[_Run] = []
    for character, level in zip(text, _levels(text), strict=True):
        stays = runs and not character.isalpha() and _has(runs[-1].font, character)
        font = runs[-1].font if stays else _font_for(character)
        if runs and (runs[-1].font, runs[-1].level) == (font, level):
            runs[-1] = replace(runs[-1], text=runs[-1].text + character)
        else:
            runs.append(_Run(character, font, level))
    runs = _turned(_turned(runs, from_level=2), from_level=1)
    if features.check("raqm"):
        return runs
    return [_shaped(run) if run.level == 1 else run for run in runs]


def _turned(runs: list[_Run], from_level: int) -> list[_Run]:
    stretches = groupby(runs, lambda run: run.level >= from_level)
    return [run for deep, stretch in stretches for run in list(stretch)[:: -1 if deep else 1]]


def _levels(text: str) -> list[int]:
    """The core of Unicode's bidirectional algorithm: level 1 runs leftwards, 0 and 2 rightwards.

    Pillow orders text only inside one font, and a name may need several.
    """
    kinds = "".join(_KINDS.get(unicodedata.bidirectional(c), " ") for c in text)
    base = next((kind for kind in kinds if kind in "LR"), "L")
    kinds = re.sub(r"(.)m+", lambda marked: marked[1] * len(marked[0]), base + kinds) + base
    kinds = re.sub(r"(?<=9)\.(?=9)", "9", kinds).replace(".", " ")
    kinds = re.sub(r"L[^R]*9", lambda latin: latin[0].replace("9", "L"), kinds)
    kinds = re.sub(r"(?<=L) +(?=L)", lambda gap: "L" * len(gap[0]), kinds)
    kinds = re.sub(r"(?<=[R9]) +(?=[R9])", lambda gap: "R" * len(gap[0]), kinds)
    levels = {"L": 0 if base == "L" else 2, "R": 1, "9": 2}
    return [levels[kind] for kind in kinds[1:-1].replace(" ", base)]


def _shaped(run: _Run) -> _Run:
    """Without the system's FriBiDi, Pillow neither joins Arabic letters nor turns them round."""
    from arabic_reshaper import reshape

    mirrored = str.maketrans("()[]{}<>", ")(][}{><")
    return replace(run, text=reshape(run.text)[::-1].translate(mirrored))


@lru_cache(maxsize=4096)
def _font_for(character: str) -> Path | None:
    return next((font for font in _system_fonts() if _has(font, character)), None)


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

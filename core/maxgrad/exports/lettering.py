"""Draws a line of text in any script, in whichever system fonts have its characters."""

import os
import unicodedata
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageDraw, ImageFont, features

# Tried first, in this order: the plain faces of Linux, macOS and Windows.
_PREFERRED = (
    *("notosans-regular", "helvetica", "segoeui", "notosansarabic-regular", "dejavusans"),
    *("arial", "notosanscjk-regular", "hiragino sans gb", "msyh", "arial unicode"),
)
_UNASSIGNED = "\U0010fffd"  # draws a font's sign for a missing character
_LONGEST_LINE = 120


@dataclass(frozen=True)
class _Run:
    text: str
    font: Path | None
    """None is Pillow's own, which has only Latin letters."""
    right_to_left: bool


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
    runs = _visual_runs(text[:_LONGEST_LINE])
    smallest = round(size * 0.7)
    while _width(runs, size) > width and size > smallest:
        size -= 1
    kept = min(len(text), _LONGEST_LINE)
    while (excess := _width(runs, size) / width) > 1 and kept > 2:
        # Long names often differ only at the end, so the middle goes.
        kept = max(2, min(kept - 1, int(kept / excess) + 2))
        runs = _visual_runs(f"{text[: kept - kept // 2]}…{text[-(kept // 2) :]}")
    x, y = origin
    for run in runs:
        font = _load(run.font, size)
        draw.text((x, y), run.text, colour, font, anchor="ls")
        x += font.getlength(run.text)


def _width(runs: list[_Run], size: int) -> float:
    return sum(_load(run.font, size).getlength(run.text) for run in runs)


def _visual_runs(text: str) -> list[_Run]:
    """Stretches of one font and one direction, from left to right."""
    runs: list[_Run] = []
    for character in text:
        kind = unicodedata.bidirectional(character)
        follows = bool(runs) and runs[-1].right_to_left and kind not in ("L", "EN", "AN")
        right_to_left = kind in ("R", "AL") or follows
        stays = runs and not character.isalpha() and _has(runs[-1].font, character)
        font = runs[-1].font if stays else _font_for(character)
        if runs and (runs[-1].font, runs[-1].right_to_left) == (font, right_to_left):
            runs[-1] = replace(runs[-1], text=runs[-1].text + character)
        else:
            runs.append(_Run(character, font, right_to_left))
    if not features.check("raqm"):
        runs = [_shaped(run) if run.right_to_left else run for run in runs]
    strong = (k for k in map(unicodedata.bidirectional, text) if k in ("L", "R", "AL"))
    return runs if next(strong, "L") == "L" else runs[::-1]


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

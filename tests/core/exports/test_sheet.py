import io
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image, features

from maxgrad.exports import export, lettering
from rigs.bundles import HOSTILE, make_bundle
from tests.core.exports.tools import lacking


def sheet_of(bundle):
    return Image.open(io.BytesIO(export(bundle, "sheet")))


@pytest.fixture
def caption(tmp_path):
    """The ink of a class name on a sheet of one image, without the number and the margins."""

    def ink(name):
        sheet = sheet_of(make_bundle(tmp_path, [name, "other"], taught=1, quizzed=0))
        dark = np.asarray(sheet.convert("L"))[280:, 38:] < 160
        used = np.flatnonzero(dark.any(axis=0))
        return dark[:, used[0] : used[-1] + 1]

    return ink


@pytest.fixture(params=["with FriBiDi", "without FriBiDi"])
def either_layout(request, monkeypatch):
    if request.param == "without FriBiDi":
        monkeypatch.setattr(features, "check", lambda feature: False)
    lettering._load.cache_clear()
    yield
    lettering._load.cache_clear()


def needs_font(language):
    if not (shutil.which("fc-list") and subprocess.check_output(["fc-list", f":lang={language}"])):
        lacking(f"needs a system font for the language '{language}'")


def strokes(ink):
    """How many stretches of ink there are from left to right."""
    return int((np.diff(ink.any(axis=0).astype(int), prepend=0) == 1).sum())


def test_pictures_stand_in_reading_order(plain):
    sheet = sheet_of(plain)
    for place, item in enumerate(plain.result.teaching_set):
        row, column = divmod(place, 4)
        picture = Image.open(io.BytesIO(plain.read_image(item.image_url)))
        found = sheet.getpixel((21 + 277 * column + 128, 21 + 315 * row + 128))
        assert found == pytest.approx(picture.resize((256, 256)).getpixel((128, 128)), abs=25)


def test_a_long_lesson_gets_smaller_tiles(tmp_path):
    assert max(sheet_of(make_bundle(tmp_path, taught=250, explained=False)).size) < 4500


@pytest.mark.parametrize(
    "name", [*HOSTILE, "a very long name " * 40, "new\nline\x00", "\u0301x (1.5) א", "x\U000f0000"]
)
def test_any_name_is_drawn_inside_its_tile(caption, name):
    assert 5 < caption(name).shape[1] <= 256 - 17


def test_a_machine_without_fonts_still_gets_a_sheet(caption, monkeypatch):
    monkeypatch.setattr(lettering, "_font_for", lambda character: None)
    assert strokes(caption("I I I")) == 3
    assert caption("草 فراشة").any()


def test_chinese_names_are_not_drawn_as_boxes(caption):
    needs_font("zh")
    assert not np.array_equal(caption("草"), caption("苗"))


def test_arabic_letters_are_joined_and_run_leftwards(caption, either_layout):
    needs_font("ar")
    assert strokes(caption("سلسلة")) == 1
    # An alef, which is a tall stroke, begins this word; a low letter ends it.
    height = caption("ابب").sum(axis=0)
    assert np.argmax(height) > 0.75 * len(height)


def test_a_latin_word_after_an_arabic_one_stands_to_its_left(caption, either_layout):
    needs_font("ar")
    assert caption("سس I").sum(axis=0).argmax() < 3


def test_an_arabic_guide_stands_at_the_right_with_a_latin_name_on_its_own_line(tmp_path):
    needs_font("ar")
    sheet = sheet_of(make_bundle(tmp_path, taught=2, guide={"classes": {"Queen": "فراشة بالية"}}))
    ink = np.asarray(sheet.convert("L")) < 160
    name, note = (np.flatnonzero(ink[top : top + 20].any(axis=0)) for top in (21, 45))
    assert min(name.min(), note.min()) > 3 * sheet.width / 4

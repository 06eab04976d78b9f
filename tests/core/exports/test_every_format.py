import subprocess
import sys
from dataclasses import replace

import pytest

from maxgrad.contract.errors import MaxgradError
from maxgrad.exports import EXPORTS, export
from rigs.bundles import make_bundle

WITH_PICTURES = [name for name in EXPORTS if name != "csv"]


def test_an_unknown_format_is_refused_with_the_choices(plain):
    with pytest.raises(
        MaxgradError, match="csv, sheet, zip, label-studio, moodle, anki, scorm, html"
    ):
        export(plain, "pdf")


@pytest.mark.parametrize("format", EXPORTS)
def test_one_image_with_no_explanation_and_no_quiz_is_exported(tmp_path, format):
    assert export(make_bundle(tmp_path, taught=1, quizzed=0, explained=False), format)


@pytest.mark.parametrize("format", [name for name in EXPORTS if name != "anki"])
def test_the_same_bundle_gives_the_same_bytes(plain, format):
    assert export(plain, format) == export(plain, format)


@pytest.mark.parametrize("format", WITH_PICTURES)
def test_a_file_that_is_no_picture_is_explained(plain, format):
    with pytest.raises(MaxgradError, match="damaged"):
        export(replace(plain, read_image=lambda url: b"<svg onload=alert(1)>"), format)


@pytest.mark.parametrize("format", WITH_PICTURES)
def test_a_result_without_pictures_is_explained(plain, format):
    with pytest.raises(MaxgradError, match="--out"):
        export(replace(plain, result=plain.result.with_urls(lambda url: None)), format)


def test_listing_the_formats_loads_none_of_their_libraries():
    code = "import sys, maxgrad.exports; print({'PIL', 'genanki', 'torch'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

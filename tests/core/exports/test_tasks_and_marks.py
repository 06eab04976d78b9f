"""What the exports make of tasks, boxes, marks, languages and burned-in text."""

import csv
import io
import json
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PIL import Image

from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.pictures import BurnedInText
from maxgrad.exports import EXPORTS, export
from maxgrad.exports.feedback import feedback_html
from maxgrad.exports.lesson import read_lesson
from rigs.bundles import BOXES, MARKS, Markup, make_bundle
from tests.core.exports.tools import python_module

REFUSING = {"all": {"moodle", "label-studio"}, "find": {"moodle", "label-studio", "csv"}}


def manifest(bundle):
    return json.loads(zipfile.ZipFile(io.BytesIO(export(bundle, "zip"))).read("manifest.json"))


def is_yellow(colour):
    return colour[0] > 200 and colour[1] > 160 and colour[2] < 110


@pytest.mark.parametrize("task", REFUSING)
def test_an_export_carries_a_task_or_names_those_that_can(tmp_path, task):
    bundle = make_bundle(tmp_path, taught=3, quizzed=3, task=task)
    for format in EXPORTS:
        if format in REFUSING[task]:
            with pytest.raises(MaxgradError, match=f"cannot carry the task '{task}'.*scorm, html"):
                export(bundle, format)
        else:
            assert export(bundle, format)


@pytest.mark.parametrize("format", EXPORTS)
def test_burned_in_text_is_exported_only_once_it_is_allowed(plain, format):
    def with_text(allowed):
        found = BurnedInText(count=1, ids=["scan.dcm"], allowed=allowed)
        dataset = plain.result.dataset.model_copy(update={"burned_in_text": found})
        return replace(plain, result=plain.result.model_copy(update={"dataset": dataset}))

    with pytest.raises(MaxgradError, match=r"scan\.dcm"):
        export(with_text(allowed=False), format)
    assert export(with_text(allowed=True), format)


def test_the_manifest_has_each_images_classes_and_boxes(tmp_path):
    two, _, none = manifest(make_bundle(tmp_path, taught=3, task="find"))["teaching_set"]
    assert two["objects"] == [{"label": "Monarch", **BOXES[0]}, {"label": "Queen", **BOXES[1]}]
    assert (two["labels"], none["labels"], none["objects"]) == (["Monarch", "Queen"], [], [])


def test_marks_take_the_heat_maps_place_in_feedback_and_reach_the_tables(tmp_path):
    bundle = make_bundle(tmp_path, taught=1, guide={"marks": {1: MARKS}})
    lesson, shown = read_lesson(bundle), []

    html = feedback_html(lesson, lesson.practice[0], lambda it, *_: shown.append(it) or "")

    assert "1. The <b>bar</b>2. Two dots" in Markup(html).text
    assert "model looked" not in html
    marked = shown[0].decode("RGB", 512)
    left, middle = round(0.1 * marked.width), round(0.4 * marked.height)
    assert any(is_yellow(marked.getpixel((x, middle))) for x in range(left - 6, left))
    [row] = csv.DictReader(io.StringIO(export(bundle, "csv").decode("utf-8-sig")))
    assert json.loads(row["marks"]) == MARKS
    assert list(manifest(bundle)["guide"]["marks"].values()) == [MARKS]
    sheet = Image.open(io.BytesIO(export(bundle, "sheet")))
    assert any(is_yellow(colour) for _, colour in sheet.getcolors(1 << 24))


def test_a_boxs_whole_photo_goes_with_it(tmp_path):
    bundle = make_bundle(tmp_path, taught=1, quizzed=1, boxed=True)
    prompts = ElementTree.fromstring(export(bundle, "moodle")).findall(".//questiontext")
    assert [len(prompt.findall("file")) for prompt in prompts] == [2, 2]
    assert manifest(bundle)["quiz"][0]["photo"] == "quiz/01-photo.jpg"

    document = json.loads(export(bundle, "label-studio"))
    config = document["project"]["label_config"]
    interface = python_module("label_studio_sdk.label_interface").LabelInterface(config)
    interface.validate()
    assert all(task["data"]["photo"] != task["data"]["image"] for task in document["tasks"])


def test_an_export_speaks_the_language_that_is_asked_for(plain):
    assert "¿Qué clase es?" in export(plain, "moodle", "es-MX").decode()
    with pytest.raises(MaxgradError, match="'language' must be one of"):
        export(plain, "html", "tlh")


def test_practice_goes_group_by_group(tmp_path):
    groups = {"late": ["Viceroy"], "early": ["Monarch", "Queen"]}
    practice = read_lesson(make_bundle(tmp_path, taught=9, class_groups=groups)).practice
    assert [step.group for step in practice] == ["late"] * 3 + ["early"] * 6

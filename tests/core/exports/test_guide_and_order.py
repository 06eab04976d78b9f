"""What every lesson export carries: the guide, true feedback, and an order that tells nothing."""

import base64
import csv
import io
import json
import tracemalloc
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PIL import Image

from maxgrad.exports import export, write_export
from rigs.bundles import GUIDE, PLAIN, Markup, make_bundle, shown_picture

TEXTS = [GUIDE["title"], *GUIDE["introduction"].splitlines(), *GUIDE["classes"].values()]


@pytest.fixture(scope="module")
def guided(tmp_path_factory):
    return make_bundle(tmp_path_factory.mktemp("guided"), taught=3, guide=GUIDE)


def moodle_questions(bundle, kind="multichoice"):
    return ElementTree.fromstring(export(bundle, "moodle")).findall(f"question[@type='{kind}']")


def test_moodle_opens_with_the_guide_and_has_the_notes_in_feedback(guided):
    [guide] = moodle_questions(guided, "description")
    shown = Markup(guide.findtext("questiontext/text"))
    assert all(text in shown.text for text in TEXTS)
    assert len(shown.images) == len(guide.findall("questiontext/file")) == 3
    assert not {"b", "script"} & shown.tags
    feedback = Markup(moodle_questions(guided)[0].findtext("generalfeedback/text")).text
    assert GUIDE["images"][1] + GUIDE["classes"]["Monarch"] in feedback


def test_moodle_shows_the_chosen_class_after_a_mistake_but_not_in_the_quiz(guided):
    questions = moodle_questions(guided)
    answers = questions[0].findall("answer")
    told = [Markup(answer.findtext("feedback/text", "")).text for answer in answers]
    assert told == ["", "You chose Queen, like this one.", "You chose Viceroy, like this one."]
    assert [len(answer.findall("feedback/file")) for answer in answers] == [0, 1, 1]
    assert [question.findall("answer/feedback") for question in questions[3:]] == [[]] * 4


def test_label_studio_has_the_guide_as_its_instructions(guided, plain):
    document = json.loads(export(guided, "label-studio"))
    assert document["project"]["show_instruction"]
    assert all(text in Markup(document["project"]["expert_instruction"]).text for text in TEXTS)
    assert GUIDE["images"][1] in Markup(document["tasks"][0]["data"]["feedback"]).text
    assert not json.loads(export(plain, "label-studio"))["project"]["show_instruction"]


def test_the_zip_and_the_table_carry_the_guide(guided):
    manifest = json.loads(zipfile.ZipFile(io.BytesIO(export(guided, "zip"))).read("manifest.json"))
    assert manifest["guide"] == guided.result.guide.model_dump()
    first, second, third = csv.DictReader(io.StringIO(export(guided, "csv").decode("utf-8-sig")))
    assert (first["title"], first["introduction"]) == (GUIDE["title"], GUIDE["introduction"])
    assert (first["image_note"], second["title"]) == ("'" + GUIDE["images"][1], "")
    assert third["class_note"] == GUIDE["classes"]["Viceroy"]


def test_the_sheet_has_a_line_for_each_part_of_the_guide(guided):
    bare = replace(guided, result=guided.result.model_copy(update={"guide": None}))
    sheet, without = (Image.open(io.BytesIO(export(each, "sheet"))) for each in (guided, bare))
    assert (sheet.height - without.height) // 24 == len(TEXTS) + 1  # and the note on an image
    assert sheet.convert("L").crop((0, 0, sheet.width, 150)).getextrema()[0] < 80


def test_the_example_of_a_class_is_of_that_class_and_never_asked(plain):
    page = export(plain, "html").decode()
    lesson = json.loads(page.split('id="lesson">')[1].split("</script>")[0])
    examples = [shown_picture(plain, lesson["pictures"][c["image"]]) for c in lesson["classes"]]
    asked = {image.id for image in (*plain.result.teaching_set, *plain.result.quiz)}
    assert [example.label for example in examples] == PLAIN
    assert not asked & {example.id for example in examples}


def test_earlier_answers_do_not_tell_the_next_and_each_class_keeps_its_order(tmp_path):
    bundle = make_bundle(tmp_path, PLAIN[:2], taught=120, quizzed=0, explained=False)
    questions = moodle_questions(bundle)
    shown = [shown_picture(bundle, q.findtext("questiontext/file")) for q in questions]
    for name in PLAIN[:2]:
        taught = [item for item in bundle.result.teaching_set if item.label == name]
        assert [item for item in shown if item.label == name] == taught
    # In the teaching set, the second of each pair is always the other class.
    others = sum(a.label != b.label for a, b in zip(shown[::2], shown[1::2], strict=True))
    assert 18 < others < 42


def test_a_heat_map_dims_the_rest_and_paints_nothing(guided):
    item = guided.result.teaching_set[0]
    file = moodle_questions(guided)[0].findtext("generalfeedback/file")
    lit = Image.open(io.BytesIO(base64.b64decode(file))).resize((32, 32))
    true = Image.open(io.BytesIO(guided.read_image(item.image_url))).resize((32, 32))
    left, top, right, bottom = Image.open(io.BytesIO(guided.read_image(item.heatmap_url))).getbbox()
    hot, cold = ((left + right) // 2, (top + bottom) // 2), (31, 0)
    assert lit.getpixel(hot) == pytest.approx(true.getpixel(hot), abs=6)
    assert lit.getpixel(cold) == pytest.approx([0.65 * c for c in true.getpixel(cold)], abs=6)


@pytest.mark.parametrize("format", ["zip", "label-studio", "moodle", "anki", "scorm", "html"])
def test_an_export_never_holds_all_of_its_pictures(tmp_path, format):
    bundle = make_bundle(tmp_path / "bundle", taught=40, quizzed=40)
    padded = replace(bundle, read_image=lambda url: bundle.read_image(url) + bytes(200_000))
    export(make_bundle(tmp_path / "small", taught=1), format)  # its imports are not counted
    tracemalloc.start()
    with (tmp_path / "export").open("wb") as file:
        write_export(padded, format, file)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < (tmp_path / "export").stat().st_size / 4

"""Checked against what Moodle's importer reads; no Moodle runs here."""

import base64
import re
from xml.etree import ElementTree

from maxgrad.exports import export
from rigs.bundles import AWKWARD, HOSTILE, Markup, make_bundle


def questions_of(bundle):
    return ElementTree.fromstring(export(bundle, "moodle")).findall("question[@type='multichoice']")


def answers_of(question, fraction=""):
    return [Markup(a.findtext("text")).text for a in question.findall(f"answer{fraction}")]


def test_lesson_and_quiz_are_two_categories_whose_names_sort_in_order(plain):
    bank = ElementTree.fromstring(export(plain, "moodle"))
    names = [question.findtext("name/text") for question in questions_of(plain)]

    assert bank.tag == "quiz"
    kinds = ["category", *["multichoice"] * 12, "category", *["multichoice"] * 4]
    assert [question.get("type") for question in bank] == kinds
    assert [c.text.split("/")[-1] for c in bank.findall("*/category/text")] == ["Lesson", "Quiz"]
    assert names == sorted(set(names))


def test_each_question_shows_its_picture_and_has_one_right_answer(hostile):
    images = [*hostile.result.teaching_set, *hostile.result.quiz]
    for question, image in zip(questions_of(hostile), images, strict=True):
        assert answers_of(question) == HOSTILE + AWKWARD
        assert answers_of(question, "[@fraction='100']") == [image.label]
        assert len(answers_of(question, "[@fraction='0']")) == 9
        assert (question.findtext("single"), question.findtext("shuffleanswers")) == (
            "true",
            "false",
        )
        picture = base64.b64decode(question.findtext("questiontext/file"))
        assert picture == hostile.read_image(image.image_url)


def test_every_field_carries_exactly_the_files_that_it_shows(hostile):
    for field in (field for q in questions_of(hostile) for field in q.findall("*[@format='html']")):
        html = field.findtext("text")
        carried = [f"@@PLUGINFILE@@/{file.get('name')}" for file in field.findall("file")]
        assert [image["src"] for image in Markup(html).images] == carried
        assert html.count("@@PLUGINFILE@@") == len(carried)
        assert "$$" not in html  # which would start a formula


def test_only_the_lesson_gives_feedback(hostile):
    feedback = [Markup(q.findtext("generalfeedback/text")) for q in questions_of(hostile)]
    for shown, item in zip(feedback, hostile.result.teaching_set, strict=False):
        assert shown.text.startswith(f"This is {item.label}.")
        assert shown.text.endswith(f"Compare: {item.confused_with}")
        assert len(shown.images) == 2
    assert [shown.text for shown in feedback[10:]] == [""] * 10


def test_a_question_does_not_name_its_class(plain):
    for question in questions_of(plain):
        seen = question.findtext("name/text") + question.findtext("questiontext/text")
        assert not re.search("Monarch|Queen|Viceroy", seen)


def test_of_very_many_classes_a_question_offers_the_two_that_matter(tmp_path):
    bundle = make_bundle(tmp_path, [f"class {n}" for n in range(500)], quizzed=0)
    for question, item in zip(questions_of(bundle), bundle.result.teaching_set, strict=True):
        assert len(answers_of(question)) == 30
        assert {item.label, item.confused_with} <= set(answers_of(question))


def test_a_control_character_in_a_name_leaves_the_xml_sound(tmp_path):
    question = questions_of(make_bundle(tmp_path, ["bell\x07", "bell"]))[0]
    assert answers_of(question) == ["bell\\x07", "bell"]

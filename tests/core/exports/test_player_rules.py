"""The player's JavaScript against the service's own cases, and its catalogues against English."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from maxgrad.player.catalogues import catalogues
from maxgrad.player.packing import folder_of
from tests.core.exports.tools import lacking

TESTS = Path(__file__).parents[2]
SOURCES = ["core/maxgrad/player", "core/maxgrad/exports", "service/maxgrad_service/learn_page"]


def evaluate(expression, given):
    """With `given`, and what marking.js and mastery.js export, in Node."""
    node = shutil.which("node") or lacking("needs Node on PATH")
    rules = "".join((folder_of(name) / name).read_text() for name in ("marking.js", "mastery.js"))
    script = f"{rules}const given = {json.dumps(given)};console.log(JSON.stringify({expression}))"
    return json.loads(subprocess.check_output([node, "--input-type=module"], input=script.encode()))


def arguments(task, labels=(), boxes=(), answer=None, **_):
    objects = [dict(zip(("label", "x", "y", "width", "height"), it, strict=True)) for it in boxes]
    if task == "find" and answer:
        answer = [{"x": x, "y": y, "label": label} for x, y, label in answer]
    return [task, {"labels": labels, "objects": objects}, answer]


def test_answers_are_marked_as_the_service_marks_them():
    cases = json.loads((TESTS / "marking_cases.json").read_text())["cases"]
    markings = evaluate("given.map((it) => markAnswer(...it))", [arguments(**it) for it in cases])
    for case, marking in zip(cases, markings, strict=True):
        for field in ("found", "missed", "false_alarms", "confusions"):
            assert marking[field] == case.get(field, []), case["name"]
        assert marking["credit"] == pytest.approx(case["credit"], abs=1e-4), case["name"]
        assert marking["correct"] == (case["credit"] == 1), case["name"]


def test_mastery_is_judged_as_the_service_judges_it():
    document = json.loads((TESTS / "mastery_cases.json").read_text())
    named = "({...markAnswer('name', {labels: [it[0]]}, it[1]), isTest: it.length > 2})"
    answers = f"answers.map((it) => Array.isArray(it) ? {named} : it)"
    judged = evaluate(
        f"given.cases.map(({{answers}}) => masteryOf(given.classes, {answers}))", document
    )
    for case, mastery in zip(document["cases"], judged, strict=True):
        for field in ("mastered", "confused"):
            assert mastery[field] == case[field], case["name"]


def test_finding_nothing_or_ticking_everything_scores_nothing_however_rare_the_classes():
    rare, common = [["a"]] + [[]] * 19, [["a"]] + [["a", "b"]] * 19
    quizzes = [
        [arguments("all", labels, answer=[]) for labels in rare],
        [arguments("all", labels, answer=["a", "b"]) for labels in common],
        [arguments("find", boxes=[["a", 0, 0, 0.1, 0.1]] * len(it), answer=[]) for it in rare],
        [arguments("all", labels, answer=["a"]) for labels in common],
        [arguments("all", labels, answer=labels) for labels in rare],
    ]
    scores = evaluate(
        "given.map((quiz) => quizScore(quiz.map((it) => markAnswer(...it)), 2))", quizzes
    )
    assert scores == [0, 0, 0, 0.525, 1]


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


def test_every_catalogue_has_every_message_with_its_values_and_plural_forms():
    english = catalogues()["en"]
    forms = "new Intl.PluralRules(tag).resolvedOptions().pluralCategories"
    needed = evaluate(f"given.map((tag) => {forms})", list(catalogues()))
    assert {"ar", "de", "en", "es", "fr", "hi", "pt", "zh"} <= set(catalogues())
    for (tag, catalogue), categories in zip(catalogues().items(), needed, strict=True):
        assert set(catalogue) ^ set(english) == set(), tag
        for key, message in catalogue.items():
            model = english[key]["other"] if isinstance(english[key], dict) else english[key]
            if isinstance(message, str):  # a wording that fits every count needs no forms
                assert placeholders(message) == placeholders(model), (tag, key)
                continue
            assert "count" in placeholders(model), (tag, key)
            # In Spanish, French and Portuguese, `many` is for millions.
            assert set(categories) - {"many"} <= set(message) <= set(categories), (tag, key)
            assert placeholders(message["other"]) == placeholders(model), (tag, key)
            for text in message.values():
                assert placeholders(text) | {"count"} == placeholders(model), (tag, key)


def test_the_code_asks_for_no_message_that_english_lacks():
    files = [path for folder in SOURCES for path in (TESTS.parent / folder).glob("*.[jp][sy]")]
    call = re.compile(r"""\b(?:t|phrase|say|_said)\((?:lesson, )?["']([\w.]+)["']""")
    asked = {key for path in files for key in call.findall(path.read_text())}
    assert len(asked) > 100
    assert asked - set(catalogues()["en"]) == set()

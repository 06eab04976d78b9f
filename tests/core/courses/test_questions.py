import json
from pathlib import Path

import pytest

from maxgrad.contract.course_step import Answer
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.bank import NO_CLASS, Bank, BankImage, BankObject
from maxgrad.courses.questions import ask, choice_text, marked, question_text
from rigs.banks import made_up_bank

CASES = json.loads((Path(__file__).parents[2] / "marking_cases.json").read_text())
index = CASES["classes"].index


def bank_showing(case):
    objects = tuple(BankObject(index(name), *box) for name, *box in case.get("boxes", []))
    labels = tuple(sorted({*map(index, case.get("labels", [])), *(it.label for it in objects)}))
    image = BankImage("x", labels[0] if labels else NO_CLASS, "", labels=labels, objects=objects)
    bank = made_up_bank(task=case["task"])
    return Bank(bank.contents.model_copy(update={"images": (image,)}), bank.features[:1])


@pytest.mark.parametrize("case", CASES["cases"], ids=lambda case: case["name"])
def test_an_answer_is_marked_as_the_cases_say_once_it_is_stored(case):
    bank, sent = bank_showing(case), case["answer"]
    if case["task"] == "find":
        sent = [{"x": x, "y": y, "label": label} for x, y, label in sent]
    question = ask(bank, 0)
    choice = None if sent is None else question.read(bank, Answer(step=1, answer=sent).answer)

    marking = marked(bank, question_text(question), choice_text(choice)).marking

    for field in ("found", "missed", "false_alarms"):
        assert list(getattr(marking, field)) == list(map(index, case.get(field, []))), field
    assert list(marking.confusions) == [tuple(map(index, it)) for it in case.get("confusions", [])]
    assert marking.credit == pytest.approx(case["credit"], abs=1e-4)
    assert marking.is_right == (case["credit"] == 1)


@pytest.mark.parametrize(
    ("task", "sent"),
    [("name", ["a"]), ("all", "a"), ("all", [{"x": 0, "y": 0, "label": "a"}]), ("find", ["a"])],
)
def test_an_answer_in_another_tasks_form_is_refused(task, sent):
    bank = made_up_bank(task=task)

    with pytest.raises(MaxgradError, match="In this course, 'answer' is"):
        ask(bank, 0).read(bank, Answer(step=1, answer=sent).answer)

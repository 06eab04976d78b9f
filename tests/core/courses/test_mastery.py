import json
from pathlib import Path

import pytest

from maxgrad.courses.grading.mastery import Confusion, mastery
from maxgrad.courses.questions import Answer, Marking, ask
from rigs.banks import made_up_bank

SHARED = json.loads((Path(__file__).parents[2] / "mastery_cases.json").read_text())
BANK = made_up_bank(tuple(SHARED["classes"]))
index = BANK.classes.index


def answer_of(given):
    if isinstance(given, list):
        label, chosen, *exam = given
        question = ask(BANK, BANK.contents.practice["job"][index(label)][0])
        if chosen is None:
            return Answer(question, None, Marking(missed=(index(label),)), False, 0)
        return question.answered(BANK, index(chosen), is_exam=bool(exam))
    marking = Marking(
        *(tuple(map(index, given[field])) for field in ("found", "missed", "false_alarms")),
        tuple((index(label), index(chosen)) for label, chosen in given["confusions"]),
    )
    return Answer(ask(BANK, 0), None, marking, False, 0)


@pytest.mark.parametrize("case", SHARED["cases"], ids=lambda case: case["name"])
def test_mastery_follows_the_cases_that_the_player_follows(case):
    found = mastery(BANK, [answer_of(given) for given in case["answers"]])

    assert found.mastered == set(map(index, case["mastered"]))
    assert list(found.confused) == [
        Confusion(index(it["label"]), index(it["answer"]), it["count"]) for it in case["confused"]
    ]

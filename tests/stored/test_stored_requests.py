import json

import pytest

from maxgrad.contract.parsing import parse_request
from maxgrad.contract.request import Revision
from maxgrad.jobs.stored_request import from_document, to_document

DEMO = {"dataset": {"uri": "demo:moths"}}


@pytest.mark.parametrize(
    "given",
    [
        DEMO,
        {**DEMO, "teacher": {"method": "maxgrad", "training": {"epochs": 2}}},
        {"dataset": {"items": [{"uri": "a.png", "label": "a"}]}, "metadata": {"teacher": {}}},
    ],
)
def test_a_request_is_stored_with_its_defaults_and_comes_back_as_it_was_given(given):
    document = json.loads(json.dumps(to_document(parse_request(given))))

    assert (document["request"]["holdout"], document["request"]["teacher"]["seed"]) == (0.2, 0)
    assert from_document(document).model_dump(exclude_unset=True) == given


def test_a_default_that_has_changed_since_holds_for_the_job_and_its_revisions():
    document = to_document(parse_request(DEMO))
    document["request"]["holdout"] = 0.35
    document["request"]["teacher"]["seed"] = 7

    revised = Revision(budget=4).apply_to(from_document(document))

    assert (revised.holdout, revised.teacher.seed, revised.teacher.budget) == (0.35, 7, 4)


def test_a_request_without_defaults_gets_those_of_its_release():
    given = {**DEMO, "teacher": {"method": "maxgrad", "training": {"epochs": 2}}}

    request = from_document({"format_version": 1, "request": given})

    assert (request.holdout, request.quiz_size, request.display_size) == (0.2, 20, 1024)
    assert (request.teacher.balance, request.teacher.training.epochs) == (False, 2)


def test_a_field_that_its_release_ignored_is_dropped():
    dataset = {"uri": "/data", "format": "folders", "label_column": "kind"}

    request = from_document({"format_version": 1, "request": {"dataset": dataset}})

    assert (request.dataset.format, request.dataset.label_column) == ("folders", None)

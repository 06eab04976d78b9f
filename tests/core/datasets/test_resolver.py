"""The resolver, on made-up readings. In "aab-", image 0 is an a and image 3 is not named."""

import pytest

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.detection.resolver import resolve
from maxgrad.datasets.formats.reading import Ambiguous, NotLabels, Reading, offer
from maxgrad.datasets.formats.reading import Confidence as Sure
from maxgrad.datasets.items import Entry


def said(name, labels, confidence=Sure.STATED, box=None, **fields):
    """`name` is `file.format`, or `folders`."""
    given = {str(n): label for n, label in enumerate(labels) if label != "-"}
    return Reading(
        confidence=confidence,
        format=name.rpartition(".")[2],
        files=[name] if "." in name else [],
        fields={"label_files": [name]},
        entries=[Entry(id, label, None, id, box=box) for id, label in given.items()],
        named=set(given),
        **fields,
    )


def folders(labels):
    return said("folders", labels, Sure.POSSIBLE)


def failed(fault, confidence):
    return Reading(confidence=confidence, files=["x.csv"], fault=fault)


BOX = (0, 0, 9, 9)
QUESTION = Ambiguous("Which?", [offer("This", label_files=["x.csv"])])
BROKEN = MaxgradError(Code.BAD_LABEL_FILE, "Broken.")
IGNORED = "label_file_ignored"

WINS = {
    "parts add up": ([said("a.csv", "ab--"), said("b.csv", "-bab")], "abab", []),
    "two formats agree": ([said("a.csv", "abab"), said("a.xml", "abab")], "abab", []),
    "names beat their numbers": ([said("a.txt", "0101"), said("a.xml", "abab")], "abab", []),
    "a file renames the folders": ([said("a.csv", "aabb"), folders("xxyy")], "aabb", []),
    "a file goes on where folders end": ([said("a.csv", "--ab"), folders("ba--")], "baab", []),
    "two levels surer": (
        [said("a.csv", "abab"), said("b.csv", "xxyy", Sure.POSSIBLE)],
        "abab",
        [IGNORED],
    ),
    "surer than folders": ([said("a.csv", "abab"), folders("xxyy")], "abab", ["folders_ignored"]),
    "an export moves an image": (
        [said("a.x", "abbb", Sure.SIGNATURE), folders("aabb")],
        "abbb",
        [],
    ),
    "a few examples": ([said("a.csv", "a--b--"), folders("aaabbb")], "aaabbb", [IGNORED]),
    "one class says nothing": ([said("a.xml", "pppp"), folders("aabb")], "aabb", [IGNORED]),
    "images before boxes": (
        [said("a.xml", "xxyy", box=BOX), said("a.csv", "abab")],
        "abab",
        [IGNORED],
    ),
    "asked for": (
        [said("a.csv", "abab", Sure.LAST_RESORT, is_asked=True), folders("xxyy")],
        "abab",
        [],
    ),
    "a far weaker question": ([said("a.csv", "ab"), failed(QUESTION, Sure.POSSIBLE)], "ab", []),
    "a weaker broken file": ([said("a.csv", "ab"), failed(BROKEN, Sure.LIKELY)], "ab", []),
}
ASKS = {
    "equals": ([said("a.csv", "abab"), said("b.csv", "baba")], ["a.csv", "b.csv"]),
    "one level apart": (
        [said("a.csv", "abab", Sure.LIKELY), folders("xxyy")],
        ["a.csv", "folders"],
    ),
    "a table moves an image": ([said("a.csv", "abbb"), folders("aabb")], ["a.csv", "folders"]),
    "few, and otherwise": ([said("a.csv", "ab----"), folders("xxxyyy")], ["a.csv", "folders"]),
    "each version keeps its other part": (
        [said("old.csv", "ab-"), said("new.csv", "ba-"), said("val.csv", "--a")],
        ["old.csv val.csv", "new.csv val.csv"],
    ),
    "a doubt": ([said("a.csv", "ab", doubt="Odd.")], ["a.csv"]),
    "two series": (
        [said("a.csv", "ab--", series="one"), said("b.csv", "--ab", series="two")],
        ["a.csv", "b.csv"],
    ),
    "a question as sure": ([failed(QUESTION, Sure.POSSIBLE), folders("ab")], ["x.csv", "folders"]),
}


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("case", WINS)
def test_one_reading_wins_whatever_the_order(case, step):
    readings, labels, warned = WINS[case]
    best = resolve(readings[::step])
    assert "".join(entry.label for entry in sorted(best.entries, key=lambda e: e.id)) == labels
    assert [notice.code for notice in best.log.warnings] == warned


@pytest.mark.parametrize("case", ASKS)
def test_close_readings_that_disagree_become_choices(case):
    readings, offered = ASKS[case]
    with pytest.raises(Ambiguous) as caught:
        resolve(readings)
    choices = caught.value.choices
    assert [" ".join(choice.fields["dataset"]["label_files"]) for choice in choices] == offered


def test_a_surer_broken_file_is_not_passed_over():
    with pytest.raises(MaxgradError, match="Broken"):
        resolve([folders("ab"), failed(BROKEN, Sure.LIKELY)])


def test_without_any_labels_the_surest_error_is_given():
    with pytest.raises(NotLabels, match="this"):
        resolve([failed(NotLabels("that"), Sure.RULED_OUT), failed(NotLabels("this"), Sure.LIKELY)])

import csv
from random import Random

import pytest

from benchmarks.tutors import exams
from benchmarks.tutors.__main__ import main

COLUMNS = ["learner", "step", "image", "label", "answer"]


def trials(chance_of_wrong):
    chance = Random(0)
    for learner in range(40):
        for step, image in enumerate(chance.sample(range(20), 20), 1):
            is_wrong = chance.random() < chance_of_wrong(image)
            answer = chance.choice(["", "other"]) if is_wrong else "ab"[image % 2]
            yield [f"p{learner}", step, f"{image}.png", "ab"[image % 2], answer]


@pytest.fixture
def score(tmp_path, monkeypatch, capsys):
    def score(rows, header=COLUMNS, encoding="utf-8", **options):
        with (tmp_path / "trials.csv").open("w", newline="", encoding=encoding) as file:
            csv.writer(file, **options).writerows([header, *rows])
        monkeypatch.setattr("sys.argv", ["tutors", "--trials", file.name])
        main()
        return capsys.readouterr().out.splitlines()[-1]

    return score


def test_trials_are_scored_from_five_columns_however_they_were_saved(score):
    rows = list(trials(lambda image: 0.8 if image < 7 else 0.1))
    last_line = score(rows)
    backwards = sorted(rows, key=lambda row: (int(row[0][1:]), -row[1]))

    assert 0.8 < float(last_line.removeprefix("AUC ")) < 0.9
    assert score(backwards, encoding="utf-8-sig", delimiter=";") == last_line


def test_an_exports_own_marking_holds_for_taps_and_empty_photos(score):
    rows = list(trials(lambda image: 0.8 if image < 7 else 0.1))
    tapped = [
        [*who, image, *[label.strip("a")] * 2, int(label == answer), 0]
        for *who, image, label, answer in rows
    ]
    struck = [["p0", 21, "struck.png", "b", "", 0, 1]] * 200

    assert score(tapped + struck, [*COLUMNS, "correct", "struck"]) == score(rows)


def test_mistakes_that_come_by_chance_cannot_be_foreseen(score):
    assert float(score(trials(lambda _: 0.3))[4:]) == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize(
    ("rows", "header", "cause"),
    [
        (list(trials(lambda _: 0.3)), ["learner", "trial", *COLUMNS[2:]], "columns: step"),
        (list(trials(lambda _: 0)), COLUMNS, "both right and wrong"),
        ([], COLUMNS, "need rows"),
    ],
)
def test_unusable_trials_are_refused_with_the_cause(score, capsys, rows, header, cause):
    with pytest.raises(SystemExit):
        score(rows, header)
    assert cause in capsys.readouterr().err


def test_the_exams_table_runs_the_real_rule():
    course = exams.COURSES["6 classes"]._replace(learners=5)

    assert exams.outcome(course, exams.Script(1, 1)) == (1, 1, 12)
    assert exams.outcome(course, exams.Script(0, 1)).any_attempt == 0

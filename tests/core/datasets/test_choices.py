"""Every question comes with answers that settle it, and every report says what it chose."""

import pytest

from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets import class_names, describe
from tests.core.datasets.samples import (
    choice,
    csv,
    labels,
    numbered,
    parquet,
    picture,
    read,
    refusal,
    write,
    zipped,
)

FOUR = dict.fromkeys(numbered(4).split())
PETS = dict.fromkeys(["cat/0.png", "cat/1.png", "dog/2.png", "dog/3.png"])


def table(header, *columns):
    return csv(header, zip(range(len(columns[0])), *columns, strict=True))


def pictures(names):
    return dict.fromkeys(names.split())


def shard(**columns):
    images = [picture(f"{columns}{n}") for n in range(4)]
    return parquet({"image": images, **{name: list(cells) for name, cells in columns.items()}})


def two_questions(n):
    result = choice("ab"[n % 2])["result"] + choice("xy"[n // 2], tag="site")["result"]
    return {"data": {"image": f"{n}.png"}, "annotations": [{"result": result}]}


def readings(uri, choices, **fields):
    """The classes that each choice gives."""
    datasets = (read(uri, **(fields | each.fields["dataset"])) for each in choices)
    return sorted(" ".join(class_names(dataset)) for dataset in datasets)


def answers(uri, **fields):
    with pytest.raises(MaxgradError) as caught:
        read(uri, **fields)
    assert caught.value.code == "ambiguous_dataset", caught.value.detail
    return readings(uri, caught.value.problem.choices, **fields)


QUESTIONS = {
    "label column": (FOUR | {"l.csv": table("id,kin,site", "abab", "xxyy")}, ["a b", "x y"]),
    "one-hot": (
        FOUR | {"l.csv": table("id,site,a,b", "xxyy", "1010", "0101")},
        ["0 1", "0 1", "a b", "x y"],
    ),
    "image column": (
        FOUR | {"l.csv": "before,after,label\n0.png,2.png,a\n1.png,3.png,b"},
        ["a b", "a b"],
    ),
    "unrelated files": (
        FOUR | {"labels.csv": table("id,animal", "abab"), "meta.csv": table("id,type", "xxyy")},
        ["a b", "x y"],
    ),
    "versions beside a split": (
        FOUR
        | {"v1.csv": table("id,label", "abb"), "v2.csv": table("id,label", "bab")}
        | {"v3.csv": table("id,label", "aab"), "val.csv": "id,label\n3,c"},
        ["a b c"] * 3,
    ),
    "formats": (
        FOUR | {"l.csv": table("id,label", "abab"), "l.txt": "0.png c\n1.png d"},
        ["a b", "c d"],
    ),
    "table or folders": (PETS | {"info.csv": table("id,type", "abab")}, ["a b", "cat dog"]),
    "columns or folders": (
        PETS | {"info.csv": table("id,kin,site", "abab", "xyyx")},
        ["a b", "cat dog", "x y"],
    ),
    "splits or classes": (
        pictures("seg_train/a/1.png seg_train/b/1.png seg_test/a/1.png"),
        ["a b", "seg_test seg_train"],
    ),
    "stray folder": (pictures("data/a/1.png data/b/1.png misc/1.png"), ["a b", "data misc"]),
    "namesakes": (
        pictures("set/x1/0.png set/x1/1.png set/x2/0.png set/x2/1.png")
        | {"l.csv": table("id,label", "ab")},
        ["a b", "a b", "x1 x2"],
    ),
    "parquet configurations": (
        {"one/train.parquet": shard(label="abab"), "two/train.parquet": shard(label="xyxy")},
        ["a b", "x y"],
    ),
    "label studio tags": (FOUR | {"e.json": list(map(two_questions, range(4)))}, ["a b", "x y"]),
    "numbers in a list": (
        FOUR | {"list.txt": "0.png 1 5 9\n1.png 2 5 9\n2.png 1 6 9\n3.png 1 6 9"},
        ["1 2", "5 6"],
    ),
    "batches of classes": (
        pictures("batch1/a/1.png batch1/b/1.png batch2/c/1.png"),
        ["a b c", "batch1 batch2"],
    ),
    "years of classes": (pictures("2023/a/1.png 2023/b/1.png 2024/a/1.png"), ["2023 2024", "a b"]),
    "batches or file names": (
        pictures("part1/ant_1.png part1/bee_1.png part2/ant_2.png part2/bee_2.png"),
        ["ant bee", "part1 part2"],
    ),
    "classes like batches": (
        pictures("grade_1/0.png grade_1/1.png grade_2/2.png grade_2/3.png")
        | {"info.csv": table("id,type", "abab")},
        ["a b", "grade_1 grade_2"],
    ),
    "lists of class names": (
        FOUR
        | {f"{n}.txt": f"{n % 2} 0.5 0.5 1 1" for n in range(4)}
        | {"one.names": "a\nb", "two.names": "x\ny"},
        ["a b", "x y"],
    ),
    "boxes or a side table": (
        FOUR
        | {f"{n}.txt": f"{n % 2} 0.5 0.5 1 1" for n in range(4)}
        | {"info.csv": table("id,type", "xxyy")},
        ["0 1", "x y"],
    ),
    "a few boxes or folders": (
        PETS | {"cat/0.txt": "0 0.25 0.5 0.5 1\n1 0.75 0.5 0.5 1"},
        ["0 1", "cat dog"],
    ),
    "nested fields": (
        FOUR
        | {
            "l.json": [
                {"image": n, "about": {"kin": "ab"[n % 2], "at": "xy"[n // 2]}} for n in range(4)
            ]
        },
        ["a b", "x y"],
    ),
}


@pytest.mark.parametrize("question", QUESTIONS)
def test_each_choice_settles_its_question_even_inside_an_archive(question, tmp_path):
    files, right = QUESTIONS[question]
    write(tmp_path, {"d.zip": zipped({f"d/{name}": content for name, content in files.items()})})
    assert answers(tmp_path / "d.zip") == right


def test_a_question_about_a_file_given_apart_is_settled_too(tmp_path):
    write(tmp_path, {"d.zip": zipped(PETS), "l.csv": table("id,kin,site", "abab", "xyyx")})
    assert answers(tmp_path / "d.zip", labels=tmp_path / "l.csv") == ["a b", "x y"]


def test_the_report_names_the_file_and_column_and_offers_the_others(tmp_path):
    files = {"train.csv": table("id,Label,site", "abab", "xyyx"), "who.csv": table("id,by", "ppqq")}
    report = describe(read(write(tmp_path, PETS, files)))
    assert (report.label_files, report.label_column) == (["train.csv"], "Label")
    assert readings(tmp_path, report.choices) == ["cat dog", "p q", "x y"]
    assert "'site': 'x', 'y'" in report.choices[0].label
    changed = describe(read(tmp_path, label_column="site"))
    assert readings(tmp_path, changed.choices, label_column="site") == ["a b", "cat dog"]


def test_a_file_or_folder_that_is_not_there_is_refused_with_those_that_are(tmp_path):
    write(tmp_path, PETS, {"l.csv": table("id,label", "abab")})
    assert "'l.csv'" in refusal("no_labels", tmp_path, label_files=["m.csv"])
    assert "'cat', 'dog'" in refusal("no_images", tmp_path, image_folder="birds")


def test_images_outside_the_image_folder_are_counted_and_never_stand_in(tmp_path):
    files = {f"{side}/l.csv": f"image,label\n0.png,{a}\n1.png,{b}" for side, a, b in ("pab", "qxy")}
    dataset = read(write(tmp_path, "p/0.png p/1.png q/0.png q/1.png", files), image_folder="p/")
    assert labels(dataset) == {"p/0.png": "a", "p/1.png": "b"}
    assert dataset.skipped.by_code == {"excluded": 2}

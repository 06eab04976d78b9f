"""Seeded properties of the readers."""

import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.datasets.every_layout import voc
from tests.core.datasets.fuzzing import Target, seeds
from tests.core.datasets.samples import labels, read, write

SEEDS = seeds()
JSON_SEEDS = [
    seed
    for seed in SEEDS
    if seed.startswith((b"[{", b'{"images', b'{"version', b'{"t', b'{"c', b'{"img'))
]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)

ODD_VALUES = st.sampled_from(
    [
        None,
        True,
        -1,
        1e308,
        float("nan"),
        10**30,
        "",
        "..",
        "/",
        "\0",
        "\ud800",
        "x" * 600,
        [],
        [[]],
        {},
        {"a": []},
    ]
)
SPLICES = st.tuples(
    st.floats(0, 1),
    st.integers(0, 8),
    st.binary(max_size=4) | st.sampled_from([b'"', b"\n", b",", b"../", b"\\"]),
)


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    return Target(tmp_path_factory.mktemp("fuzz"))


@seeded
@given(st.integers(0, len(SEEDS) - 1), st.lists(SPLICES, min_size=1, max_size=4))
def test_damaged_files_give_a_dataset_or_a_clear_error(target, number, splices):
    content = bytearray(SEEDS[number])
    for place, length, new in splices:
        start = int(place * len(content))
        content[start : start + length] = new
    target(bytes(content))


@seeded
@given(
    st.integers(0, len(JSON_SEEDS) - 1),
    st.lists(st.integers(0, 20), min_size=1, max_size=7),
    ODD_VALUES,
)
def test_json_of_the_wrong_shape_gives_a_dataset_or_a_clear_error(target, number, steps, value):
    node = document = json.loads(JSON_SEEDS[number])
    for step in steps:
        if isinstance(node, dict | list) and node:
            parent, key = (
                node,
                (list(node) if isinstance(node, dict) else range(len(node)))[step % len(node)],
            )
            node = parent[key]
    parent[key] = value
    target(json.dumps(document).encode())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write(tmp_path_factory.mktemp("table"), "0.png 1.png 2.png 3.png")


@seeded
@given(
    st.lists(
        st.text("ab0é猫 ,;|\"'#.{[<", min_size=1, max_size=8).map(str.strip).filter(bool),
        min_size=2,
        max_size=4,
        unique=True,
    ),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.booleans(),
)
def test_any_label_that_a_csv_writer_writes_is_read_back(
    folder, names, separator, encoding, quoting, label_first
):
    rows = [("image", "label"), *((f"{n}.png", name) for n, name in enumerate(names))]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(
        row[::-1] if label_first else row for row in rows
    )
    write(folder, {"l.csv": text.getvalue().encode(encoding)})
    assert labels(read(folder / "l.csv")) == dict(rows[1:])


@seeded
@given(st.lists(st.integers(0, 4), min_size=4, max_size=4), st.sampled_from(["box", "polygon"]))
def test_yolo_and_voc_give_the_same_crop_for_the_same_box(tmp_path_factory, margins, kind):
    left, top, right, bottom = margins[0], margins[1], 16 - margins[2], 16 - margins[3]
    shapes = {
        "box": [(left + right) / 2, (top + bottom) / 2, right - left, bottom - top],
        "polygon": [left, top, right, top, left, bottom],
    }
    line = " ".join(f"{number / 16:.6f}" for number in shapes[kind])
    folder = write(tmp_path_factory.getbasetemp() / "boxes", "0.png 1.png")
    for n in "01":
        write(
            folder, {f"{n}.txt": f"{n} {line}", f"{n}.xml": voc("", (n, left, top, right, bottom))}
        )
    assert labels(read(folder, format="yolo")) == labels(read(folder, format="voc"))

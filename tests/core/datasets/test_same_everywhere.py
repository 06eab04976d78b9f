"""A dataset's layout, packing and names make no difference to what is taught."""

import zipfile

import pytest

import maxgrad
from maxgrad.datasets import describe, split_dataset
from tests.core.datasets.every_layout import PICTURES, ROWS, layouts
from tests.core.datasets.samples import read, tarred, write, zipped

LAYOUTS = layouts()
PACKINGS = {
    "zip": zipped,
    "zip stored": lambda files: zipped(files, zipfile.ZIP_STORED),
    "zip bzip2": lambda files: zipped(files, zipfile.ZIP_BZIP2),
    "zip lzma": lambda files: zipped(files, zipfile.ZIP_LZMA),
    **{f"tar {c}": lambda files, c=c: tarred(files, c) for c in ("", "gz", "bz2", "xz")},
}


def as_taught(dataset):
    """All that a teacher gets: the pictures, their labels, their order and the split."""
    partition = split_dataset(dataset, 0.2, 0)
    pictures = [(item.path.read_bytes(), item.label, item.box) for item in dataset.items]
    return pictures, partition.pool, partition.held_out


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    found = as_taught(read(write(tmp_path_factory.mktemp("plain"), LAYOUTS["folders"][1])))
    assert set(found[0]) == {(PICTURES[stem], label, None) for stem, label in ROWS}
    return found


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_items_as_a_folder_and_as_a_zip(layout, expected, tmp_path):
    format, files = LAYOUTS[layout]
    write(tmp_path, {"packed": zipped({f"export/{name}": c for name, c in files.items()})})
    for uri in (write(tmp_path / "plain", files), tmp_path / "packed"):
        dataset = read(uri)
        assert (dataset.format, dataset.warnings) == (format, ())
        assert as_taught(dataset) == expected
        assert read(uri, format=format).skipped == dataset.skipped
        assert as_taught(read(uri, **describe(dataset).reading)) == expected


@pytest.mark.parametrize("packing", PACKINGS)
def test_every_kind_of_archive_is_known_by_its_content(packing, expected, tmp_path):
    write(tmp_path, {"nameless": PACKINGS[packing](LAYOUTS["csv"][1])})
    assert as_taught(read(tmp_path / "nameless")) == expected


def test_inline_items_give_the_same_items(expected, tmp_path):
    write(tmp_path, PICTURES)
    items = [{"uri": str(tmp_path / stem), "label": label} for stem, label in ROWS]
    assert as_taught(read(items=items)) == expected


def test_every_layout_gives_the_same_teaching_set(tmp_path):
    lessons = {}
    for layout, (_, files) in LAYOUTS.items():
        folder = write(tmp_path / layout, files)
        pictures = {item.id: item.digest for item in read(folder).items}
        taught = maxgrad.teach(folder, budget=6).teaching_set
        lessons[layout] = [(pictures[image.id], image.label) for image in taught]
    assert len(lessons["folders"]) == 6
    assert lessons == dict.fromkeys(LAYOUTS, lessons["folders"])

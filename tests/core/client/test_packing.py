"""What the client packs, read back as the server would read it."""

from pathlib import Path

import pytest

from maxgrad.client import RequestRefused
from maxgrad.client.packing import files_in, files_named_by, packed
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets import Access, read_dataset
from maxgrad.settings import Settings
from maxgrad.support.progress import Progress
from rigs.pictures import write_classes
from tests.core.outgoing.web_server import web_server


def read(tmp_path, **fields):
    spec = DatasetSpec(**{name: str(path) for name, path in fields.items()})
    return read_dataset(spec, Access(Settings(), False), tmp_path / "scratch", Progress())


def write_table(tmp_path, references):
    table = tmp_path / "tables" / "labels.csv"
    table.parent.mkdir(exist_ok=True)
    rows = "".join(f"{name},{name.split('/')[-2]}\n" for name in references)
    table.write_text(f"image,label\n{rows}")
    return table


def named_by(table):
    return files_named_by(DatasetSpec(uri=str(table)), table)


@pytest.mark.parametrize("outside", ["../images", "{}/images", "file://{}/images"])
@pytest.mark.parametrize("inside", [".", "{}/tables"])
def test_a_label_file_takes_its_images_along_wherever_they_lie(tmp_path, inside, outside):
    write_classes(tmp_path / "tables", 2)
    write_classes(tmp_path / "images", 2, seed=1)
    names = [f"{label}/{number}.png" for label in ("red", "blue") for number in (0, 1)]
    table = write_table(
        tmp_path,
        [f"{start.format(tmp_path)}/{name}" for start in (inside, outside) for name in names],
    )

    def contents(dataset):
        return [(item.label, item.path.read_bytes()) for item in dataset.items]

    with packed(named_by(table).items()) as archive:
        sent = contents(read(tmp_path, uri=archive, labels=table))
    assert len(sent) == 8
    assert sent == contents(read(tmp_path, uri=table))


def test_two_images_that_would_share_a_name_are_refused(tmp_path):
    write_classes(tmp_path / "tables", 1)
    write_classes(tmp_path, 1, seed=1)
    with pytest.raises(RequestRefused, match="both be sent"):
        named_by(write_table(tmp_path, ["red/0.png", "blue/0.png", "../red/0.png"]))


def test_only_images_are_sent_from_outside_the_folder(tmp_path):
    write_classes(tmp_path, 1)
    (tmp_path / "red/private.png").write_text("a password")
    table = write_table(tmp_path, ["../red/0.png", "../blue/0.png", "../red/private.png"])
    assert sorted(named_by(table)) == ["blue/0.png", "red/0.png"]


def test_urls_are_left_for_the_server_to_fetch(tmp_path):
    with web_server() as server:
        table = write_table(tmp_path, [f"{server.url}/{label}/0.png" for label in ("red", "blue")])
        assert (named_by(table), server.requests) == ({}, [])


def test_what_cannot_be_opened_does_not_fail_the_upload(tmp_path, monkeypatch, caplog):
    folder = write_classes(tmp_path / "set", 3, ("red", "green", "blue"))

    def refuse(method, forbidden):
        allowed = getattr(Path, method)

        def guarded(path, *arguments, **keywords):
            if path == forbidden:
                raise PermissionError(13, "Permission denied")
            return allowed(path, *arguments, **keywords)

        monkeypatch.setattr(Path, method, guarded)

    refuse("open", folder / "red/0.png")
    refuse("iterdir", folder / "green")
    with packed(files_in(folder)) as archive:
        dataset = read(tmp_path, uri=archive)

    assert (len(dataset.items), [item.id for item in dataset.skipped.items]) == (5, ["red/0.png"])
    assert caplog.text.count("is not sent") == 2

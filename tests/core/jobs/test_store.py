import time

import pytest

from maxgrad.contract.errors import MaxgradError
from maxgrad.storage.store import Store
from maxgrad.support.scratch import remove_abandoned, scratch_folder
from tests.s3_server import s3_server  # noqa: F401


@pytest.fixture(params=["folder", "s3"])
def store(request, tmp_path):
    if request.param == "folder":
        return Store(str(tmp_path / "store"))
    return Store(f"s3://{request.getfixturevalue('s3_server').new_bucket()}/prefix")


def test_a_file_is_read_back_until_its_folder_is_removed(store, tmp_path):
    store.write("jobs/a/file", iter([b"one", b"two"]))
    store.write("jobs/ab/file", [b"neighbour"])
    assert (
        store.read("jobs/a/file")
        == store.local_file("jobs/a/file", tmp_path).read_bytes()
        == b"onetwo"
    )

    store.remove_folder("jobs/a")
    store.remove_folder("jobs/a")

    assert store.read("jobs/ab/file") == b"neighbour"
    with pytest.raises(FileNotFoundError):
        store.local_file("jobs/a/file", tmp_path)


def test_a_write_that_breaks_off_leaves_no_file(store):
    def chunks():
        yield b"half"
        raise MaxgradError("incomplete_body", "It broke off.")

    with pytest.raises(MaxgradError, match="broke off"):
        store.write("uploads/a/content", chunks())
    with pytest.raises(FileNotFoundError):
        store.read("uploads/a/content")


def test_only_scratch_folders_that_nobody_holds_are_swept(tmp_path):
    with scratch_folder(tmp_path) as ended:
        (ended / "file").touch()
    with scratch_folder(tmp_path) as held:
        remove_abandoned(tmp_path)
        assert (held.exists(), ended.exists()) == (True, False)


def test_files_are_streamed_and_folders_are_listed_measured_and_dated(store):
    assert (store.subfolders("jobs"), store.folder_size("jobs/a")) == ([], 0)
    store.write("jobs/a/exports/file", [bytes(200_000)])
    store.write("jobs/ab/file", [b"neighbour"])

    stream = store.stream("jobs/a/exports/file")

    assert (stream.size, b"".join(stream.chunks)) == (200_000, bytes(200_000))
    assert (store.exists("jobs/ab/file"), store.exists("jobs/a/file")) == (True, False)
    assert sorted(store.subfolders("jobs")) == ["jobs/a", "jobs/ab"]
    assert store.folder_size("jobs/a") == 200_000
    assert store.has_changed_since("jobs/a", time.time() - 3000)
    assert not store.has_changed_since("jobs/a", time.time() + 3000)
    with pytest.raises(FileNotFoundError):
        store.stream("jobs/a/file")

"""s3:// datasets, on a real S3-compatible server."""

import pytest
import s3fs

from tests.core.datasets.samples import as_service, labels, picture, read, refusal, write, zipped
from tests.s3_server import s3_server  # noqa: F401

RIGHT = {"a/1 [x].png": "a", "b/2": "b"}


@pytest.fixture(scope="module")
def root(s3_server, tmp_path_factory):  # noqa: F811
    files = {f"{folder}/{name}": None for name in RIGHT for folder in ("d", "d-2")}
    files |= {
        "d.zip": zipped(dict.fromkeys(RIGHT)),
        "l.csv": "image,label\nd/a/1 [x].png,x\nd/b/2,y",
    }
    bucket = s3_server.new_bucket()
    s3_server.put_folder(write(tmp_path_factory.mktemp("s3"), files), bucket, "sets")
    s3_server.client.put_object(Bucket=bucket, Key="sets/d/a/", Body=b"")
    return f"s3://{bucket}/sets"


@pytest.mark.parametrize("key", ["d", "d/", "d.zip"])
def test_a_prefix_or_an_archive_loads(key, root):
    dataset = read(f"{root}/{key}", as_service(root))
    assert (labels(dataset), dataset.skipped.count) == (RIGHT, 0)


def test_a_label_file_or_inline_items_name_objects(root):
    assert labels(read(f"{root}/l.csv", as_service(root))) == {"d/a/1 [x].png": "x", "d/b/2": "y"}
    items = [{"uri": f"{root}/d/{name}", "label": name[0]} for name in [*RIGHT, "c/gone"]]
    dataset = read(items=items, access=as_service(root))
    assert (len(dataset.items), dataset.skipped.by_code) == (2, {"missing": 1})


def test_a_second_reading_sees_new_objects(root, s3_server):  # noqa: F811
    assert len(read(f"{root}/d-2", as_service(root)).items) == 2
    s3_server.client.put_object(Bucket=root.split("/")[2], Key="sets/d-2/c/3.png", Body=picture(3))
    assert len(read(f"{root}/d-2", as_service(root)).items) == 3


def test_only_listed_prefixes_are_read(root):
    for uri in (f"{root}/d-2", f"{root}/d/../d-2", root):
        refusal("outside_data_roots", uri, as_service(f"{root}/d"))
    refusal("no_images", f"{root}/l.csv", as_service(f"{root}/l.csv"))


def test_a_missing_key_and_a_passed_limit_are_named(root):
    assert "absent" in refusal("path_not_found", f"{root}/absent", as_service(root))
    access = as_service(root, max_download_bytes=1000)
    assert "MAX_DOWNLOAD_BYTES" in refusal("limit_exceeded", f"{root}/d", access)


def test_a_prefix_is_listed_although_asking_about_it_is_denied(root, monkeypatch):
    """AWS answers so to credentials for `d/*`, which the test server cannot be given."""
    ask = s3fs.S3FileSystem._call_s3

    async def within_the_prefix(self, method, *arguments, **options):
        if not options.get("Key", options.get("Prefix", "")).startswith("sets/d/"):
            raise PermissionError("Forbidden")
        return await ask(self, method, *arguments, **options)

    monkeypatch.setattr(s3fs.S3FileSystem, "_call_s3", within_the_prefix)
    assert labels(read(f"{root}/d", as_service(root))) == RIGHT
    assert "credentials" in refusal("download_failed", f"{root}/d.zip", as_service(root))

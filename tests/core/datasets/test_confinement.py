"""Nothing in a request or a dataset reaches outside the dataset or the data roots."""

import os
import stat
import tarfile
import zipfile

import pytest

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets import check_references, upload_ids
from tests.core.datasets.samples import (
    as_service,
    labels,
    read,
    refusal,
    skips,
    tarred,
    write,
    zipped,
)


@pytest.fixture
def root(tmp_path):
    write(tmp_path, "root/d/a/1.png root/d/b/2.png root/other/3.png root-2/a/secret.png")
    (tmp_path / "root/door").symlink_to(tmp_path / "root-2")
    return tmp_path / "root"


@pytest.mark.parametrize(
    ("uri", "code"),
    [
        ("{root}-2", "outside_data_roots"),
        ("{root}/../root-2", "outside_data_roots"),
        ("{root}/door", "outside_data_roots"),
        ("{root}-2/absent", "outside_data_roots"),
        ("file://{root}/%2e%2e/root-2", "outside_data_roots"),
        ("../root-2", "outside_data_roots"),
        ("s3://bucket/key", "outside_data_roots"),
        ("{root}/absent", "path_not_found"),
        ("{root}/" + "x" * 5000, "path_not_found"),
        ("{root}/a\0", "bad_uri"),
        ("file://server/share", "bad_uri"),
        ("demo:bats", "bad_uri"),
        ("ftp://example.org/a.zip", "unsupported_scheme"),
        ("http://me:secret@example.org/a.zip?secret", "forbidden_host"),
    ],
    ids=lambda value: value[:30],
)
def test_a_forbidden_reference_is_refused_before_any_reading(uri, code, root):
    uri = uri.format(root=root)
    item = {"uri": uri, "label": "a"}
    for fields in ({"uri": uri}, {"uri": str(root), "labels": uri}, {"items": [item]}):
        with pytest.raises(MaxgradError) as caught:
            check_references(DatasetSpec(**fields), as_service(root))
        assert caught.value.code == code
        assert "secret" not in caught.value.detail


def test_a_link_among_good_inline_items_is_refused(root):
    (root / "d/a/link.png").symlink_to(root.parent / "root-2/a/secret.png")
    items = [{"uri": f"{root}/d/a/{name}.png", "label": name} for name in ("1", "link")]
    refusal("outside_data_roots", items=items, access=as_service(root))


def test_a_path_may_be_relative_to_a_root_or_a_file_url(root):
    assert len(read("d", as_service(root)).items) == 2
    assert len(read((root / "d").as_uri(), as_service(root)).items) == 2
    refusal("outside_data_roots", root / "d", as_service())


def test_links_are_followed_inside_the_roots_only(root):
    (root / "d/a/in.png").symlink_to(root / "other/3.png")
    (root / "d/a/out.png").symlink_to(root.parent / "root-2/a/secret.png")
    (root / "d/c").symlink_to(root.parent / "root-2/a")
    (root / "d/b/loop").symlink_to(root / "d")
    os.mkfifo(root / "d/b/pipe.png")
    dataset = read(root / "d", as_service(root))
    assert set(labels(dataset)) == {"a/1.png", "a/in.png", "b/2.png"}
    assert skips(dataset) == {
        "a/out.png": "outside_data_roots",
        "c": "outside_data_roots",
        "b/loop": "duplicate",
    }
    assert "root-2" not in dataset.skipped.model_dump_json()


def test_a_table_row_stays_inside_its_dataset_and_the_roots(root):
    secret = root.parent / "root-2/a/secret.png"
    (root / "d/link.png").symlink_to(secret)
    escapes = [
        "../../root-2/a/secret.png",
        secret,
        secret.as_uri(),
        "link.png",
        "../door/a/secret.png",
        f"{root}/d/../../root-2/a/secret.png",
    ]
    rows = [
        "image,label",
        "a/1.png,a",
        "b/2.png,b",
        "../other/3.png,b",
        *(f"{e},a" for e in escapes),
    ]
    write(root, {"d/l.csv": "\n".join(rows)})
    assert set(labels(read(root / "d", as_service(root)))) == {"a/1.png", "b/2.png"}
    assert set(labels(read(root / "d/l.csv", as_service(root)))) == {
        "a/1.png",
        "b/2.png",
        "../other/3.png",
    }


def test_an_archives_members_links_and_rows_stay_inside_it(root):
    secret = root / "other/3.png"

    def link(name, target, kind=tarfile.SYMTYPE):
        member = tarfile.TarInfo(name)
        member.type, member.linkname = kind, str(target)
        return member

    table = f"image,label\na/1.png,a\nb/2.png,b\n{secret},a\n../other/3.png,a\n"
    table += "a/soft.png,a\na/hard.png,a"
    files = {
        "a/1.png": None,
        "b/2.png": None,
        "../escaped.png": None,
        f"{root}/escaped.png": None,
        "l.csv": table,
    }
    links = [link("a/soft.png", secret), link("a/hard.png", secret, tarfile.LNKTYPE)]
    write(root, {"d.tar": tarred(files, extra=links), "d.zip": zipped(files)})
    with zipfile.ZipFile(root / "d.zip", "a") as archive:
        member = zipfile.ZipInfo("a/soft.png")
        member.external_attr = (stat.S_IFLNK | 0o777) << 16
        archive.writestr(member, str(secret))
    for name in ("d.tar", "d.zip"):
        access = as_service(root, home=write(root.parent / "home"))
        dataset = read(root / name, access)
        assert set(labels(dataset)) == {"a/1.png", "b/2.png"}
        assert skips(dataset)["../escaped.png"] == "outside_dataset"
        assert all(item.path.name.isdecimal() for item in dataset.items)
    assert not list(root.parent.rglob("escaped.png"))

    write(root, {"l.tar": tarred("store.png b/2.png", extra=[link("a/1.png", "../store.png")])})
    assert labels(read(root / "l.tar")) == {"a/1.png": "a", "b/2.png": "b"}


def test_uploads_are_known_by_content_and_need_no_root(tmp_path):
    write(tmp_path, {"A": zipped("1.png 2.png"), "B": "id,label\n1,a\n2,b"})
    access = as_service(fetch_upload=lambda id, scratch: tmp_path / id)
    dataset = read("upload:A", access, labels="upload:B")
    assert {item.uri: item.label for item in dataset.items} == {
        "upload:A!/1.png": "a",
        "upload:A!/2.png": "b",
    }
    assert "as 'dataset.uri'" in refusal("no_images", "upload:B", access)
    assert upload_ids(DatasetSpec(uri="upload:A", labels="upload:B")) == {"A", "B"}

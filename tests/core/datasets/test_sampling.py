"""`dataset.sample`: a seeded part of each class, drawn before any image is opened."""

import hashlib
import os
import time
from collections import Counter

import pytest

from maxgrad.datasets import describe, is_unchanged, split_dataset
from tests.core.datasets.samples import (
    as_user,
    contents,
    labels,
    numbered,
    picture,
    read,
    refusal,
    tarred,
    warnings,
    write,
    zipped,
)
from tests.core.outgoing.web_server import web_server

FILES = f"{numbered(30, 'a/')} {numbered(30, 'b/')} {numbered(3, 'c/')}"


def grouped(folder, sizes):
    """Inline items: each of two classes has a group of each size."""
    ids = [f"{c}{g}/{n}.png" for c in "ab" for g, size in enumerate(sizes) for n in range(size)]
    write(folder, " ".join(ids))
    return [{"uri": str(folder / id), "id": id, "label": id[0], "group": id[:2]} for id in ids]


def test_the_report_gives_the_sample_and_the_totals(tmp_path):
    dataset = read(write(tmp_path, FILES), sample=5)
    report = describe(dataset)
    assert report.classes == {"a": 5, "b": 5, "c": 3}
    assert report.sample.total_classes == {"a": 30, "b": 30, "c": 3}
    assert (report.sample.total_images, len(dataset.all_labels), report.skipped.count) == (
        63,
        63,
        0,
    )
    assert "only the sample's labels were checked" in warnings(dataset)["sampled"]


def test_a_sample_that_holds_everything_changes_nothing(tmp_path):
    write(tmp_path, FILES)
    assert describe(read(tmp_path, sample=30)) == describe(read(tmp_path))


def test_the_seed_decides_the_sample_and_the_packing_does_not(tmp_path):
    write(tmp_path, {"d.zip": zipped(FILES), "d.tar": tarred(FILES)})
    drawn = labels(read(write(tmp_path / "d", FILES), sample=5))
    assert drawn == labels(read(tmp_path / "d.zip", sample=5))
    assert drawn == labels(read(tmp_path / "d.tar", sample=5))
    assert drawn != labels(read(tmp_path / "d", sample=5, seed=1))


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_only_the_sample_is_unpacked(pack, tmp_path):
    dataset = read(write(tmp_path, {"d": pack(FILES)}) / "d", sample=5)
    assert len(list(dataset.items[0].path.parent.iterdir())) == 13


def test_only_the_sample_is_downloaded():
    with web_server({f"/{name}": content for name, content in contents(FILES)}) as server:
        items = [{"uri": server.url + path, "label": path[1]} for path in server.routes]
        assert len(read(items=items, access=as_user(), sample=5).items) == 13
    assert len(server.requests) == 13


def test_urls_that_differ_only_in_their_query_are_sampled_and_corrected_like_others():
    def photo(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + picture(handler.path))

    with web_server({"/photo": photo}) as server:
        items = [{"uri": f"{server.url}/photo?id={n}", "label": "ab"[n % 2]} for n in range(60)]
        drawn = labels(read(items=items, sample=5))
        again = read(items=items, sample=5, confirm=[min(drawn)], required=list(drawn))
        assert (labels(again), len(server.requests)) == (drawn, 20)
        refusal("unknown_image", items=items, sample=5, confirm=[f"{server.url}/photo#{'0' * 12}"])


@pytest.mark.parametrize(
    "spoilt",
    [
        b"",
        b"<html>",
        *(picture(0, kind, 64)[:900] for kind in ("PNG", "JPEG", "BMP", "WEBP", "AVIF")),
    ],
    ids=["empty", "page", "png", "jpeg", "bmp", "webp", "avif"],
)
def test_the_sample_is_topped_up_for_files_that_cannot_be_decoded(spoilt, tmp_path):
    write(tmp_path, FILES, {f"a/{n}.png": spoilt + bytes(n * bool(spoilt)) for n in range(20)})
    dataset = read(tmp_path, sample=8)
    drawn = [int(id[2:-4]) for id, label in labels(dataset).items() if label == "a"]
    assert (len(drawn), min(drawn) >= 20, dataset.skipped.count > 0) == (8, True, True)


def test_the_sample_is_topped_up_for_copies(tmp_path):
    write(tmp_path, FILES, {f"a/{n}.png": picture(0) for n in range(20)})
    assert describe(read(tmp_path, sample=8)).classes["a"] == 8


def test_striking_an_image_replaces_that_one_alone(tmp_path):
    before = set(labels(read(write(tmp_path, FILES), sample=5)))
    struck, outside = min(before), min(set(FILES.split()) - before, key=lambda id: id[0] != "b")
    dataset = read(tmp_path, sample=5, exclude=[struck, outside], required=sorted(before)[1:])
    assert (before - set(labels(dataset)), len(dataset.items)) == ({struck}, 13)
    assert "unknown_exclude" not in warnings(dataset)


def test_required_confirmed_and_relabelled_images_are_always_in(tmp_path):
    drawn = labels(read(write(tmp_path, FILES), sample=3))
    one, two, three, *_ = (id for id in FILES.split() if id not in drawn)
    dataset = read(tmp_path, sample=3, required=[one, "gone"], confirm=[two], relabel={three: "b"})
    assert labels(dataset).items() >= {(one, "a"), (two, "a"), (three, "b")}
    assert describe(dataset).classes == {"a": 3, "b": 3, "c": 3}
    assert dataset.sample.total_classes == {"a": 29, "b": 31, "c": 3}


def test_groups_are_drawn_whole(tmp_path):
    dataset = read(items=grouped(tmp_path, [3] * 8), sample=10)
    assert sorted(Counter(item.group for item in dataset.items).values()) == [3] * 6


def test_groups_that_are_larger_than_the_sample_each_give_a_part(tmp_path):
    dataset = read(items=grouped(tmp_path, [10] * 3), sample=6)
    assert sorted(Counter(item.group for item in dataset.items).values()) == [2] * 6


def test_a_small_test_split_is_still_in_the_sample(tmp_path):
    write(tmp_path, *(f"{numbered(30, f'train/{c}/')} test/{c}/0.png" for c in "ab"))
    dataset = read(tmp_path, sample=4)
    assert describe(dataset).splits == {"train": 6, "test": 2}
    assert len(split_dataset(dataset, 0.2, 0).held_out) == 2


def test_a_file_is_hashed_again_only_once_it_is_touched(tmp_path, monkeypatch):
    write(tmp_path, "a/1.png b/2.png")
    later = time.time_ns() + 10**10
    monkeypatch.setattr(time, "time_ns", lambda: later)
    item = read(tmp_path).items[0]
    with monkeypatch.context() as without_hashing:
        without_hashing.delattr(hashlib, "sha256")
        assert is_unchanged(item)

    before = item.path.stat()
    while item.path.stat().st_ctime_ns == before.st_ctime_ns:
        item.path.chmod(0o600)
    assert is_unchanged(item)
    item.path.write_bytes(item.path.read_bytes()[:-1] + b"x")
    os.utime(item.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert not is_unchanged(item)

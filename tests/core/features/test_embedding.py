import threading
from dataclasses import replace

import pytest
import torch

from maxgrad import MaxgradError, pipeline
from maxgrad.contract.result import Profile
from maxgrad.features import table
from maxgrad.features.embedding import Embedding
from maxgrad.support.progress import Progress
from tests.core.features.drawings import cut_short, draw, draw_dataset, items_in, layers_of


@pytest.fixture
def folder(tmp_path):
    return draw_dataset(tmp_path / "shapes", 2)


@pytest.fixture
def decoded(monkeypatch):
    """The id of each image that is decoded for the network, with the size that it came in."""
    sizes, load_image = {}, table.load_image

    def watched(item, settings, min_side, resize):
        def noting(picture):
            sizes[item.id] = picture.size
            return resize(picture)

        return load_image(item, settings, min_side, noting)

    monkeypatch.setattr(table, "load_image", watched)
    return sizes


def embed(items, models, report=None):
    return pipeline.embed(items, ["resnet18"], models, Progress(report))


def vectors(embedding):
    return torch.cat(embedding.features[0].layers, dim=1)


def test_a_changed_file_is_embedded_again_and_a_renamed_one_is_not(folder, models_with, decoded):
    models, before = models_with(), items_in(folder)
    first = embed(before, models)
    (folder / "bar/0.png").rename(folder / "disc/moved.png")
    draw("wedge", 50).save(folder / "wedge/1.png")
    decoded.clear()

    after = items_in(folder)
    second = embed(after, models)

    assert list(decoded) == ["wedge/1.png"]
    old, new = ([item.id for item in items] for items in (before, after))
    moved = vectors(second)[new.index("disc/moved.png")]
    assert torch.equal(moved, vectors(first)[old.index("bar/0.png")])


def test_a_file_rewritten_after_it_was_read_does_not_poison_the_cache(folder, models_with, decoded):
    models, item = models_with(), items_in(folder)[0]
    original = item.path.read_bytes()
    draw("wedge", 50).save(item.path)

    assert embed([item], models).faults[0].code == "changed"

    item.path.write_bytes(original)
    decoded.clear()
    assert not embed([item], models).faults
    assert list(decoded) == [item.id]


def test_features_of_another_profile_are_not_taken_from_the_cache(folder, models_with, decoded):
    item = items_in(folder)[0]
    for backend in ("torch", "torch-winograd"):
        decoded.clear()
        profile = Profile(device="cpu", backend=backend, precision="float32")

        assert embed([item], models_with().pinned(profile)).profile == profile
        assert list(decoded) == [item.id]


def test_a_stopped_job_resumes_from_the_cache(tmp_path, models_with, decoded):
    items, models = items_in(draw_dataset(tmp_path / "shapes", 4)), models_with()
    models.threads = 1
    reached = []

    def stop_early(stage, done, total):
        if done:
            reached.append(done)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        embed(items, models, stop_early)
    decoded.clear()
    embed(items, models)

    assert len(decoded) == len(items) - reached[0]


def test_slices_stored_and_joined_equal_the_whole(folder, loaded):
    cut_short(folder / "bar/broken.png")
    items = sorted(items_in(folder), key=lambda item: item.id)
    whole = embed(items, loaded)

    parts = [embed(part, loaded).to_bytes() for part in (items[:2], items[2:3], [], items[3:])]
    joined = Embedding.concatenate([Embedding.from_bytes(part) for part in parts])

    assert torch.equal(vectors(joined), vectors(whole))
    assert {row: fault.code for row, fault in joined.faults.items()} == {2: "unreadable"}
    assert (joined.weights, joined.profile) == (whole.weights, whole.profile)


def test_slices_that_are_damaged_or_do_not_belong_together_are_refused(loaded):
    part = embed([], loaded)

    with pytest.raises(MaxgradError, match="differ in their weights"):
        Embedding.concatenate([part, replace(part, weights={"resnet18": "sha256:0"})])
    with pytest.raises(MaxgradError, match="damaged"):
        Embedding.from_bytes(part.to_bytes()[:-5])


def test_a_large_jpeg_is_decoded_small_and_looks_the_same(folder, loaded, decoded):
    large = draw("wedge", 7, (2400, 1800))
    large.save(folder / "wedge/large.jpg", quality=98)
    (item,) = (item for item in items_in(folder) if item.id == "wedge/large.jpg")

    reduced = embed([item], loaded).features[0].layers[-1].float()

    assert decoded == {item.id: (600, 450)}
    full = layers_of([large], "resnet18", loaded)[-1].float()
    assert torch.cosine_similarity(reduced, full) > 0.98


def test_progress_is_reported_while_an_image_is_still_being_decoded(folder, loaded, monkeypatch):
    decoding, heard, threads = threading.Event(), threading.Event(), torch.get_num_threads()

    def slow_picture(*_, **__):
        decoding.set()
        assert heard.wait(30)
        return draw("bar", 0, (224, 224))

    monkeypatch.setattr(table, "load_image", slow_picture)
    embed(items_in(folder)[:1], loaded, lambda *_: decoding.is_set() and heard.set())

    assert torch.get_num_threads() == threads

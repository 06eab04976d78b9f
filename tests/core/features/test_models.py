import builtins
import io
import os
import socket
import sys

import huggingface_hub
import pytest
import safetensors.torch
import torch
from PIL import Image

from maxgrad import MaxgradError
from maxgrad.contract.result import Profile
from maxgrad.features.backbones import BACKBONES
from maxgrad.features.models import Models
from maxgrad.features.networks import Dinov2Small
from maxgrad.settings import load_settings
from tests.core.features.drawings import draw, layers_of

PICTURE = draw("disc", 0, (400, 300))


def refusal(action):
    with pytest.raises(MaxgradError) as caught:
        action()
    return caught.value


def test_resnet50_agrees_with_its_unfolded_network():
    models = Models(load_settings(device="cpu", precision="winograd"))
    preprocessing = BACKBONES["resnet50"].preprocessing
    image = preprocessing.normalise(torch.from_numpy(preprocessing.pixels(PICTURE)))

    layers = layers_of([PICTURE], "resnet50", models)

    for ours, plain in zip(layers, models.network("resnet50").layers(image[None]), strict=True):
        assert torch.allclose(ours.float(), plain, rtol=2e-3, atol=2e-3)


def test_dinov2_agrees_with_its_publishers_model_and_preprocessing():
    transformers = pytest.importorskip("transformers")
    backbone = BACKBONES["dinov2-small"]
    source = {"pretrained_model_name_or_path": backbone.repository, "revision": backbone.revision}
    square = draw("disc", 0, (300, 300))  # of any other shape, the publisher keeps only the middle
    prepared = transformers.AutoImageProcessor.from_pretrained(**source)([square])
    with torch.no_grad():
        images = torch.stack([torch.as_tensor(image) for image in prepared["pixel_values"]])
        theirs = transformers.AutoModel.from_pretrained(**source)(images).pooler_output

    (ours,) = layers_of([square], "dinov2-small", Models(load_settings(precision="float32")))

    assert torch.cosine_similarity(ours.float(), theirs) > 0.98


@pytest.mark.parametrize("backbone", BACKBONES.values(), ids=BACKBONES)
@pytest.mark.parametrize("size", [(900, 300), (200, 1600)], ids=["wide", "tall"])
def test_every_backbone_sees_both_ends_of_a_long_picture(backbone, size):
    picture = Image.new("RGB", size)
    width, height = size
    picture.paste("red", (0, 0, width // 8, height // 8))
    picture.paste("blue", (width - width // 8, height - height // 8, width, height))

    seen = backbone.preprocessing.pixels(picture)

    assert (seen[0, 0].tolist(), seen[-1, -1].tolist()) == ([255, 0, 0], [0, 0, 255])


def test_a_backbone_without_its_library_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)

    error = refusal(lambda: Dinov2Small({}))

    assert error.code == "missing_extra"
    assert "[backbones]" in error.detail


def test_downloaded_weights_load_without_the_network(loaded, monkeypatch):
    loaded.weights("resnet18").load()
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("used the network"))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda *_, **__: pytest.fail("asked"))

    assert "conv1.weight" in Models(load_settings()).weights("resnet18").load()


def test_weights_that_cannot_be_downloaded_say_what_to_do(monkeypatch, tmp_path):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)

    error = refusal(Models(load_settings()).warm)

    assert (error.code, error.status) == ("weights_unavailable", 503)
    assert "MAXGRAD_WEIGHTS" in error.detail


@pytest.mark.parametrize("save", [torch.save, safetensors.torch.save_file])
def test_a_local_weights_file_is_used_and_known_by_its_content(loaded, tmp_path, save):
    state = dict(loaded.weights("resnet18").load())
    state["bn1.bias"] = state["bn1.bias"] + 1
    save(state, tmp_path / "mine")
    models = Models(load_settings(weights=str(tmp_path / "mine")))

    assert torch.equal(models.network("resnet18").body.bn1.bias, state["bn1.bias"])
    assert models.weights("resnet18").id.startswith("sha256:")
    assert models.profile.precision != "int8"


class Intruder:
    def __reduce__(self):
        return pytest.fail, ("a weights file ran code",)


@pytest.mark.parametrize("content", [None, {"conv1.weight": torch.zeros(1)}, Intruder(), "text"])
def test_a_wrong_weights_file_is_explained_without_its_path(tmp_path, content):
    if content is not None:
        torch.save(content, tmp_path / "mine")

    error = refusal(Models(load_settings(weights=str(tmp_path / "mine"))).warm)

    assert error.code == ("weights_unavailable" if content is None else "bad_weights")
    assert "MAXGRAD_WEIGHTS" in error.detail
    assert str(tmp_path) not in error.detail


@pytest.mark.parametrize(
    ("settings", "code", "named"),
    [
        ({"device": "gpu"}, "bad_setting", "MAXGRAD_DEVICE"),
        ({"device": "cuda:99"}, "device_unavailable", "MAXGRAD_DEVICE=cpu"),
        ({"device": "cpu", "precision": "float16"}, "bad_setting", "float32"),
        ({"precision": "fast"}, "bad_setting", "MAXGRAD_PRECISION"),
    ],
)
def test_a_device_or_precision_that_is_not_there_is_named(settings, code, named):
    error = refusal(lambda: Models(load_settings(**settings)))

    assert error.code == code
    assert named in error.detail


def test_a_worker_takes_on_a_jobs_profile_or_says_that_it_cannot(loaded):
    plain = Profile(device="cpu", backend="torch", precision="float32")
    on_gpu = Profile(device="cuda", backend="torch", precision="float16")

    assert loaded.pinned(plain).for_backbones(["resnet18"]).profile == plain
    assert refusal(lambda: loaded.pinned(on_gpu)).code == "profile_unavailable"


def test_training_a_copy_leaves_the_next_jobs_weights_clean(loaded):
    trained = loaded.network("resnet18")
    with torch.no_grad():
        trained.body.conv1.weight.zero_()

    assert loaded.network("resnet18").body.conv1.weight.any()


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"cpu.max": "150000 100000"}, 2),
        ({"cpu.max": "max 100000"}, 8),
        ({"cpu.max": "6400000 100000"}, 8),
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 8),
    ],
)
def test_threads_keep_within_a_containers_quota(monkeypatch, files, expected):
    settings = load_settings(device="cpu", precision="float32")
    files = {f"/sys/fs/cgroup/{name}": text for name, text in files.items()}
    with monkeypatch.context() as container:
        container.setattr(os, "cpu_count", lambda: 8)
        container.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
        container.setattr(os.path, "exists", files.__contains__)
        container.setattr(builtins, "open", lambda path: io.StringIO(files[path]))
        models = Models(settings)

    assert models.threads == expected

import os
import platform
from functools import cache

import pytest
import torch
from torchvision import transforms

from maxgrad import MaxgradError
from maxgrad.features.backbones import BACKBONES
from maxgrad.features.fast.blueprint import Convolution
from maxgrad.features.fast.integer_convolution import IntegerConvolution, int8_works
from maxgrad.features.models import Models
from maxgrad.settings import load_settings
from tests.core.features.drawings import SHAPES, draw, layers_of

PICTURES = [draw(shape, number) for shape in SHAPES for number in range(3)]
# The least mean cosine, over centred features, between each path and plain float32.
PATHS = {
    ("cpu", "float32"): 0.9999,
    ("cpu", "winograd"): 0.9999,
    ("cpu", "bfloat16"): 0.99,
    ("cpu", "int8"): 0.985,
    ("cuda", "float32"): 0.999,
    ("cuda", "float16"): 0.999,
}
each_path = pytest.mark.parametrize(("device", "precision"), PATHS)
# A new torch could break the 8-bit kernels, and jobs would then fall back without a word.
MUST_HAVE_INT8 = os.environ.get("CI") == "true" and platform.machine() in ("x86_64", "AMD64")


@cache
def models_for(device, precision):
    try:
        return Models(load_settings(device=device, precision=precision, threads=2, cache_bytes=0))
    except MaxgradError:
        if precision == "int8" and MUST_HAVE_INT8:
            raise
        pytest.skip(f"this machine has no {precision} on {device}")


@cache
def features(device, precision):
    return layers_of(PICTURES, "resnet18", models_for(device, precision))


@pytest.fixture(scope="module")
def stock(loaded):
    """torchvision's own transforms and forward pass, with each stage's output pooled."""
    prepare = transforms.Compose(
        [
            transforms.Resize((256, 256)),
            transforms.CenterCrop(224),
            transforms.ToTensor(),
            transforms.Normalize((0.485, 0.456, 0.406), (0.229, 0.224, 0.225)),
        ]
    )
    body, pooled = loaded.network("resnet18").body, []
    for stage in (body.layer1, body.layer2, body.layer3):
        stage.register_forward_hook(lambda _, __, maps: pooled.append(maps.mean((2, 3))))
    with torch.no_grad():
        last = body(torch.stack([prepare(picture) for picture in PICTURES]))
    return [*pooled, last]


@each_path
def test_every_path_agrees_with_stock_torchvision(device, precision, stock):
    for ours, theirs in zip(features(device, precision), stock, strict=True):
        assert ours.dtype == torch.float16
        ours = ours.float()
        cosines = torch.cosine_similarity(ours - ours.mean(0), theirs - theirs.mean(0))
        assert cosines.mean() > PATHS[device, precision]
        assert ours.norm() / theirs.norm() == pytest.approx(1, abs=0.03)


@each_path
def test_an_images_features_depend_on_neither_its_batch_nor_the_threads(device, precision):
    models = models_for(device, precision)
    alone = models.pinned(models.profile)
    alone.threads = 1
    rows = [8, 3, 1, 0, 6, 7, 2]  # the first was alone in its batch, and this last one is short

    again = layers_of([PICTURES[row] for row in rows], "resnet18", alone)

    for before, after in zip(features(device, precision), again, strict=True):
        assert torch.equal(before[rows], after)


@pytest.mark.parametrize("precision", ["float32", "winograd", "int8"])
def test_activation_maps_pool_to_the_features(precision):
    crop = torch.from_numpy(BACKBONES["resnet18"].preprocessing.pixels(PICTURES[0]))

    maps = models_for("cpu", precision).engine("resnet18").activation_maps(crop[None])

    assert [layer.shape[2:] for layer in maps] == [(56, 56), (28, 28), (14, 14), (7, 7)]
    for layer, pooled in zip(maps, features("cpu", precision), strict=True):
        assert torch.allclose(layer.mean((2, 3))[0], pooled[0].float(), rtol=2e-3, atol=1e-4)


def test_a_snapshot_has_the_weights_of_its_moment():
    models = models_for("cpu", "winograd")
    network, preprocessing = models.network("resnet18"), BACKBONES["resnet18"].preprocessing
    crops = torch.from_numpy(preprocessing.pixels(PICTURES[0]))[None]
    with torch.no_grad():
        network.body.layer4[1].bn2.bias += 1
        expected = network(preprocessing.normalise(crops))
        snapshot = models.snapshot("resnet18", network)
        network.body.layer4[1].bn2.bias += 1

    assert torch.allclose(snapshot.layers(crops)[-1], expected, atol=2e-3)


@pytest.mark.skipif(not (MUST_HAVE_INT8 or int8_works()), reason="no 8-bit kernels")
@pytest.mark.parametrize(("channels", "kernel"), [(3, 7), (64, 3), (64, 1)])
def test_eight_bit_sums_do_not_saturate_on_the_brightest_input(channels, kernel):
    torch.manual_seed(0)
    signs = torch.tensor([1.0, -1.0]).repeat(8)[:, None, None, None]
    weight = torch.rand(16, channels, kernel, kernel) * signs
    convolution = Convolution(weight, torch.zeros(16), 1, torch.zeros(16), torch.ones(16))
    white = torch.full((1, kernel, kernel, channels), 255, dtype=torch.uint8).permute(0, 3, 1, 2)
    steps, typical = torch.ones(channels), torch.full((channels,), 255.0)

    sums = IntegerConvolution(convolution, steps, typical, torch.ones(16), False).linear(white)

    assert torch.allclose(sums.flatten(), 255 * weight.sum((1, 2, 3)), rtol=1e-4)


def test_a_cpu_that_has_eight_bits_takes_them_by_default():
    assert models_for("cpu", "auto").profile == models_for("cpu", "int8").profile


def test_eight_bits_serve_only_the_backbone_that_they_were_checked_on():
    models = models_for("cpu", "int8")

    assert models.for_backbones(["resnet18"]).profile.precision == "int8"
    assert models.for_backbones(["resnet18", "resnet50"]).profile.precision == "float32"

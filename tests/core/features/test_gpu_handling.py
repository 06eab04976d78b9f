"""What a CPU can show of the GPU path. `test_cuda.py` needs the real thing."""

import logging
import threading

import pytest
import torch
from torch.nn.modules.module import register_module_forward_hook
from torch.optim.optimizer import register_optimizer_step_post_hook

import maxgrad
from maxgrad import MaxgradError, pipeline
from maxgrad.features import devices, table
from maxgrad.features.backbones import BACKBONES
from maxgrad.features.engines import FloatEngine
from maxgrad.features.models import Models
from maxgrad.features.networks import Network, ResNet
from maxgrad.settings import load_settings
from maxgrad.support.progress import Progress
from maxgrad_worker.tasks import Tasks
from tests.core.features.drawings import SHAPES, draw, draw_dataset, items_in

CROPS = torch.arange(7, dtype=torch.uint8)[:, None, None, None].expand(7, 4, 4, 3)
FULL = torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 20.00 MiB.")
NO_KERNEL = torch.AcceleratorError(
    "CUDA error: no kernel image is available for execution on the device\nMore advice."
)


def refusal(action):
    with pytest.raises(MaxgradError) as caught:
        action()
    return caught.value


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


def fine_tune(folder):
    return maxgrad.teach(folder, method="maxgrad", budget=2, training={"epochs": 1})


@pytest.fixture
def shapes(tmp_path):
    return draw_dataset(tmp_path / "shapes", 2, SHAPES[:2])


@pytest.fixture
def card_that_raises(monkeypatch):
    """CUDA lists one card, and its first use raises the given error."""

    def install(error):
        monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
        monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
        monkeypatch.setattr(torch.cuda, "get_device_capability", lambda _: (8, 0))
        monkeypatch.setattr(torch.cuda, "set_device", raising(error))

    return install


def test_every_job_gives_all_its_device_work_to_the_same_thread(shapes, monkeypatch):
    monkeypatch.setattr(devices, "is_gpu", lambda _: True)
    monkeypatch.setenv("MAXGRAD_PRECISION", "float32")
    monkeypatch.setenv("MAXGRAD_CACHE_BYTES", "0")
    passes, steps = set(), set()

    with (
        register_module_forward_hook(lambda *_: passes.add(threading.current_thread())),
        register_optimizer_step_post_hook(lambda *_: steps.add(threading.current_thread())),
    ):
        maxgrad.teach(shapes, budget=2, out=shapes.parent / "lesson")
        fine_tune(shapes)

    (thread,) = passes
    assert steps == {thread}
    assert thread.is_alive()
    assert thread is not threading.current_thread()


def test_all_threads_decode_a_single_batch(shapes, models_with, monkeypatch):
    models, together = models_with(), threading.Barrier(4)
    models.threads = 4

    def picture_once_all_have_begun(*_, **__):
        together.wait(30)
        return draw("bar", 0, (224, 224))

    monkeypatch.setattr(table, "load_image", picture_once_all_have_begun)

    assert not pipeline.embed(items_in(shapes), ["resnet18"], models, Progress()).faults


def test_a_cancel_does_not_wait_for_the_rest_of_a_batch(tmp_path, models_with, monkeypatch):
    models, decoded = models_with(), []
    models.threads = 1
    monkeypatch.setattr(models.engine("resnet18"), "batch", 64)
    picture = draw("bar", 0, (224, 224))
    monkeypatch.setattr(table, "load_image", lambda *_, **__: decoded.append(1) or picture)
    items = items_in(draw_dataset(tmp_path / "shapes", 8))

    def cancel_after_the_first(*_):
        if decoded:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pipeline.embed(items, ["resnet18"], models, Progress(cancel_after_the_first))

    assert len(decoded) <= 5 < len(items)


def test_a_card_without_kernels_is_passed_over_under_auto_and_refused_by_name(
    card_that_raises, caplog
):
    card_that_raises(NO_KERNEL)

    with caplog.at_level(logging.INFO):
        assert Models(load_settings(device="auto")).profile.device == "cpu"
    error = refusal(lambda: Models(load_settings(device="cuda")))

    warning, profile = caplog.records
    assert warning.levelname == "WARNING"
    assert "no kernel image" in warning.message
    assert "computing on cpu" in profile.message
    assert error.code == "device_unavailable"
    assert "no kernel image" in error.detail
    assert "MAXGRAD_DEVICE=cpu" in error.detail


def test_a_driver_that_is_too_old_is_named_even_under_auto(card_that_raises, monkeypatch, caplog):
    card_that_raises(RuntimeError("The NVIDIA driver on your system is too old (found 12020)."))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)

    assert devices.choose_device("auto") == devices.CPU
    assert "too old" in caplog.text
    assert "too old" in refusal(lambda: devices.choose_device("cuda")).detail


def test_work_on_a_gpu_is_deterministic_and_without_tf32_and_leaves_torch_as_it_was():
    def flags():
        cudnn = torch.backends.cudnn
        return cudnn.enabled, cudnn.deterministic, cudnn.benchmark, cudnn.allow_tf32

    before = flags()

    assert devices.on_device(torch.device("cuda"), flags) == (True, True, False, False)
    assert flags() == before


def test_a_worker_whose_card_is_full_waits_instead_of_crashing(card_that_raises, monkeypatch):
    card_that_raises(torch.AcceleratorError("CUDA error: out of memory"))
    monkeypatch.setattr(ResNet, "to", raising(FULL))
    tasks = Tasks(load_settings(device="auto"))

    assert not tasks.warm()

    monkeypatch.setattr(ResNet, "to", lambda network, *_, **__: network)
    assert tasks.warm()


@pytest.mark.parametrize(
    ("error", "code"),
    [
        (FULL, "out_of_memory"),
        (RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `x`"), "out_of_memory"),
        (RuntimeError("cuDNN error: CUDNN_STATUS_EXECUTION_FAILED"), "device_unavailable"),
        (RuntimeError("GET was unable to find an engine to execute this"), "device_unavailable"),
    ],
    ids=["memory", "cublas", "cudnn", "engine"],
)
def test_a_fault_of_the_card_in_fine_tuning_is_named(shapes, monkeypatch, error, code):
    monkeypatch.setattr(torch.autograd, "grad", raising(error))

    assert refusal(lambda: fine_tune(shapes)).code == code


class Cramped(Network):
    def __init__(self, room):
        super().__init__()
        self.room = room

    def layers(self, images):
        if len(images) > self.room:
            raise FULL
        return (images.mean((2, 3)),)

    activation_maps = layers


def engine_of(network):
    return FloatEngine(network, BACKBONES["resnet18"].preprocessing, devices.CPU, torch.float32)


def test_running_out_of_memory_halves_the_batch_until_it_fits():
    roomy, cramped = engine_of(Cramped(100)), engine_of(Cramped(3))

    assert torch.equal(cramped.layers(CROPS)[0], roomy.layers(CROPS)[0])
    assert (cramped.batch, roomy.batch) == (2, 4)
    assert refusal(lambda: engine_of(Cramped(0)).layers(CROPS)).code == "out_of_memory"


def test_a_halved_batch_grows_again_once_there_is_room():
    network = Cramped(1)
    engine = engine_of(network)
    expected = engine.layers(CROPS)[0]
    assert engine.batch == 1

    network.room = 100
    for _ in range(20):
        assert torch.equal(engine.layers(CROPS)[0], expected)

    assert engine.batch == 4


def test_a_fault_that_is_not_the_cards_is_left_as_it_is():
    network = Cramped(100)
    network.layers = raising(RuntimeError("shapes do not match"))

    with pytest.raises(RuntimeError, match="shapes"):
        engine_of(network).layers(CROPS)

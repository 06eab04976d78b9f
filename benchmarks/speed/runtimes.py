"""The bare network on the CPU, given ready pixels: ours, the peers' and the machine's limit."""

import os
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import torch
from joblib import cpu_count
from numpy.typing import NDArray
from PIL import Image
from torch import Tensor

from benchmarks.speed.measuring import race
from benchmarks.speed.stock import BATCH
from maxgrad.features.backbones import BACKBONES
from maxgrad.features.fast.blueprint import Convolution
from maxgrad.features.fast.integer_convolution import IntegerConvolution, int8_works
from maxgrad.features.models import Models
from maxgrad.features.profiles import can_compute
from maxgrad.features.threads import run_in_threads
from maxgrad.settings import load_settings
from maxgrad.support.progress import Progress

GFLOP_AN_IMAGE = 3.63
_PREPROCESSING = BACKBONES["resnet18"].preprocessing

Runner = Callable[[], Tensor]


@dataclass(frozen=True)
class Runtime:
    name: str
    images_a_second: float
    cosine: float | None
    """Between its centred pooled output and the stock network's. None for a limit."""
    is_peer: bool = False


def compare_runtimes(folder: Path, count: int, repeats: int, scratch: Path) -> list[Runtime]:
    paths = sorted(folder.glob("*/*"))
    pictures = (Image.open(path).convert("RGB") for path in paths[:: len(paths) // count or 1])
    crops = torch.from_numpy(np.stack([_PREPROCESSING.pixels(it) for it in pictures]))[:count]
    peers = _peers(_PREPROCESSING.normalise(crops).contiguous(), scratch)
    names = ("float32", "winograd", "bfloat16", "int8")
    runners = peers | {
        f"maxgrad, `{name}`": _ours(name, crops)
        for name in names
        if can_compute(name, torch.device("cpu"))
    }
    outputs = {name: run() for name, run in runners.items()}  # and so each is warm
    centred = {name: output - output.mean(0) for name, output in outputs.items()}
    reference = centred["stock torchvision"]
    limits, limit_images = _limits()
    times = race({**runners, **limits}, repeats)
    return [
        Runtime(
            name,
            len(crops) / times[name].median,
            float(torch.cosine_similarity(centred[name], reference).mean()),
            name in peers,
        )
        for name in runners
    ] + [Runtime(name, limit_images / min(times[name].seconds), None) for name in limits]


def bare_network_by_threads() -> dict[str, Callable[[], object]]:
    """The same work for the default engine, on one thread and on two."""
    engine = Models(load_settings(device="cpu")).engine("resnet18")
    batches = [torch.randint(256, (engine.batch, 224, 224, 3), dtype=torch.uint8)] * 16

    def run(threads: int) -> object:
        return list(run_in_threads(engine.layers, batches, threads, Progress()))

    run(2)
    return {"one thread": partial(run, 1), "two threads": partial(run, 2)}


def _on_all_cores(work: Callable[[Tensor], Tensor], batches: tuple[Tensor, ...]) -> Tensor:
    return torch.cat(list(run_in_threads(work, batches, cpu_count(), Progress())))


def _ours(precision: str, crops: Tensor) -> Runner:
    engine = Models(load_settings(device="cpu", precision=precision)).engine("resnet18")
    return partial(_on_all_cores, lambda some: engine.layers(some)[-1], crops.split(engine.batch))


def _limits() -> tuple[dict[str, Runner], float]:
    """The convolution that suits the hardware best, and how many images' arithmetic it does."""
    weight = torch.randn(128, 3, 3, 128).permute(0, 3, 1, 2)
    maps = torch.rand(4, 30, 30, 128).permute(0, 3, 1, 2)
    rounds = 24 * cpu_count()
    limits: dict[str, Runner] = {
        "limit of direct convolution, float32": partial(
            _on_all_cores, lambda it: torch.conv2d(it, weight)[:0].clone(), (maps,) * rounds
        )
    }
    if int8_works():
        ones = torch.ones(128)
        convolve = IntegerConvolution(
            Convolution(weight, ones, 1, ones, ones), ones, ones, ones, False
        )
        limits["limit of direct convolution, 8-bit"] = partial(
            _on_all_cores, lambda it: convolve.rectified(it)[:0].clone(), (maps.byte(),) * rounds
        )
    return limits, rounds * 2 * 4 * 28 * 28 * weight.numel() / 1e9 / GFLOP_AN_IMAGE


def _peers(images: Tensor, scratch: Path) -> dict[str, Runner]:
    """Each peer gets one image a stream and a stream a core, its best setting for throughput."""
    # Both would otherwise report their use to their makers.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    network = Models(load_settings()).network("resnet18").get_submodule("body")
    plain, quantised = _exported(network, images, scratch)

    @torch.inference_mode()
    def stock() -> Tensor:
        return torch.cat([network(batch) for batch in images.split(BATCH)])

    return {
        "stock torchvision": stock,
        "ONNX Runtime, float32": _onnx_runtime(plain, images),
        "ONNX Runtime, 8-bit": _onnx_runtime(quantised, images),
        "OpenVINO, floating point": _openvino(plain, images),
        "OpenVINO, 8-bit": _openvino(quantised, images),
    }


def _exported(network: torch.nn.Module, images: Tensor, scratch: Path) -> tuple[Path, Path]:
    """The 8-bit model is calibrated on some of the very images that it then sees."""
    from onnxruntime.quantization import QuantType, quantize_static

    plain, quantised = scratch / "float32.onnx", scratch / "int8.onnx"
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(network, (images[:1],), plain, input_names=["image"], dynamo=False)
    samples = ({"image": image.numpy()} for image in images[::4].split(1))
    quantize_static(
        plain,
        quantised,
        SimpleNamespace(get_next=lambda: next(samples, None)),
        per_channel=True,
        reduce_range=True,
        activation_type=QuantType.QUInt8,
    )
    return plain, quantised


def _onnx_runtime(model: Path, images: Tensor) -> Runner:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])

    def run(image: Tensor) -> Tensor:
        return torch.from_numpy(session.run(None, {"image": image.numpy()})[0])

    return partial(_on_all_cores, run, images.split(1))


def _openvino(model: Path, images: Tensor) -> Runner:
    import openvino

    settings = {"PERFORMANCE_HINT": "THROUGHPUT", "NUM_STREAMS": str(cpu_count())}
    queue = openvino.AsyncInferQueue(openvino.Core().compile_model(model, "CPU", settings))
    outputs: dict[int, NDArray] = {}
    queue.set_callback(
        lambda ended, row: outputs.update({row: ended.get_output_tensor().data.copy()})
    )

    def run() -> Tensor:
        for row, image in enumerate(images.split(1)):
            queue.start_async(image.numpy(), row)
        queue.wait_all()
        return torch.from_numpy(np.concatenate([outputs[row] for row in range(len(images))]))

    return run

"""Choosing the CPU or a GPU, and the one thread that does all work on a GPU."""

import logging
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

import torch

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError

Outcome = TypeVar("Outcome")

CPU = torch.device("cpu")

# Torch raises most of these as a plain RuntimeError, so only the text tells them apart.
_OUT_OF_MEMORY = re.compile(r"out of memory|(CUBLAS|CUDNN)_STATUS_\w*ALLOC\w*_FAILED")
_DEVICE_FAULT = re.compile(r"CUDA|cuDNN|CUBLAS|NVIDIA|unable to find an engine")

# cuDNN keeps its plans for each thread and never frees them, so this thread outlives every job.
# It starts when it is first used.
_gpu_thread = ThreadPoolExecutor(1, "maxgrad-gpu")

logger = logging.getLogger(__name__)


def choose_device(setting: str) -> torch.device:
    """`setting` is MAXGRAD_DEVICE."""
    # Cards are counted even under a driver that is too old, so the trial below names that cause.
    if setting == "cpu" or (setting == "auto" and not torch.cuda.device_count()):
        return CPU
    if not (named := re.fullmatch(r"auto|cuda(?::(\d+))?", setting)):
        detail = f"MAXGRAD_DEVICE is {setting!r}. Set it to auto, cpu, cuda or cuda:N."
        raise MaxgradError(Code.BAD_SETTING, detail)
    index, found = int(named[1] or 0), torch.cuda.device_count()
    if index >= found:
        detail = (
            f"MAXGRAD_DEVICE is {setting}, but torch finds {found} CUDA devices. Check that this "
            f"process is given the GPU. {_what_torch_needs()}"
        )
        raise MaxgradError(Code.DEVICE_UNAVAILABLE, detail)
    device = torch.device("cuda", index)
    try:
        on_device(device, partial(_try_a_convolution, device))
    except MaxgradError as error:
        if error.code == Code.OUT_OF_MEMORY:
            return device  # the card may be free soon, and loading the model is tried until then
        if setting != "auto":
            raise
        logger.warning("The CPU is used instead of the GPU. %s", error)
        return CPU
    return device


def on_device(device: torch.device, work: Callable[[], Outcome]) -> Outcome:
    """Run `work`, which computes on `device`, and wait for it. `work` must not call this again.

    A GPU's faults are raised as `out_of_memory` or `device_unavailable`.
    """
    if not is_gpu(device):
        return _explaining_faults(work)
    return _gpu_thread.submit(_exactly, work).result()


def is_gpu(device: torch.device) -> bool:
    return device.type == "cuda"


def _try_a_convolution(device: torch.device) -> None:
    """CUDA also lists cards for which this build of torch has no kernels."""
    torch.cuda.set_device(device)
    ones = torch.ones(1, 3, 8, 8, device=device)
    torch.conv2d(ones, ones).item()


def _exactly(work: Callable[[], Outcome]) -> Outcome:
    """Left to itself, cuDNN rounds float32 to TF32, and picks kernels that do not repeat."""
    with torch.backends.cudnn.flags(enabled=True, deterministic=True, allow_tf32=False):
        return _explaining_faults(work)


def _what_torch_needs() -> str:
    if torch.version.cuda is None:
        return "This torch is built without CUDA: install a CUDA build, or set MAXGRAD_DEVICE=cpu."
    return (
        f"This torch is built for CUDA {torch.version.cuda}. CUDA 13 needs NVIDIA's driver 580 or "
        "later, and compute capability 7.5 or more. To do without, set MAXGRAD_DEVICE=cpu."
    )


def _explaining_faults(work: Callable[[], Outcome]) -> Outcome:
    try:
        return work()
    except (RuntimeError, torch.cuda.DeferredCudaCallError) as error:
        cause = str(error).partition("\n")[0]
        is_full = isinstance(error, torch.OutOfMemoryError) or _OUT_OF_MEMORY.search(cause)
        if not (is_full or _DEVICE_FAULT.search(cause)):
            raise
    # Raised out here, because the first error's traceback holds tensors on the GPU.
    if is_full:
        detail = (
            "The GPU ran out of memory. Stop other programs that use it, run one worker a GPU, "
            "or set MAXGRAD_DEVICE=cpu."
        )
        raise MaxgradError(Code.OUT_OF_MEMORY, detail)
    raise MaxgradError(Code.DEVICE_UNAVAILABLE, f"The GPU failed ({cause}). {_what_torch_needs()}")

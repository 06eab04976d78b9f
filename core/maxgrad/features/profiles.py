"""Which device and precision to compute in: asked of the hardware, never assumed."""

import re

import torch

from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.result import Profile
from maxgrad.settings import Settings

BACKEND = "torch"


def choose_device(settings: Settings) -> torch.device:
    if settings.device == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    if settings.device == "cpu":
        return torch.device("cpu")
    if not (named := re.fullmatch(r"cuda(?::(\d+))?", settings.device)):
        detail = f"MAXGRAD_DEVICE is {settings.device!r}. Set it to auto, cpu, cuda or cuda:N."
        raise MaxgradError("bad_setting", detail, 500)
    index, found = int(named[1] or 0), torch.cuda.device_count()
    if index >= found:
        detail = (
            f"MAXGRAD_DEVICE is {settings.device}, but torch finds {found} CUDA devices. "
            "Check the driver and that torch is a CUDA build, or set MAXGRAD_DEVICE=cpu."
        )
        raise MaxgradError("device_unavailable", detail, 503)
    return torch.device("cuda", index)


def precisions(device: torch.device) -> list[str]:
    """Those that `device` has instructions for, fastest first."""
    return [*floating_precisions(device)]


def floating_precisions(device: torch.device) -> list[str]:
    if device.type == "cuda":
        # Half precision pays only with tensor cores, which came with compute capability 7.
        has_half = torch.cuda.get_device_capability(device) >= (7, 0)
        return ["float16", "float32"] if has_half else ["float32"]
    has_half = getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)()
    return ["bfloat16", "float32"] if has_half else ["float32"]


def choose_profile(settings: Settings, device: torch.device) -> Profile:
    offered = precisions(device)
    precision = offered[0] if settings.precision == "auto" else settings.precision
    if precision not in offered:
        detail = (
            f"MAXGRAD_PRECISION is {precision!r}, which this machine's {device.type} lacks. "
            f"Set it to one of auto, {', '.join(offered)}."
        )
        raise MaxgradError("bad_setting", detail, 500)
    return Profile(device=device.type, backend=BACKEND, precision=precision)

"""Which precision to compute in: asked of the hardware, never assumed."""

import torch

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.result import Profile
from maxgrad.features.devices import on_device
from maxgrad.features.fast.integer_convolution import int8_works
from maxgrad.settings import Settings

INT8 = "int8"
WINOGRAD = "winograd"
REFERENCE = "float32"


def choose_profiles(settings: Settings, device: torch.device) -> list[Profile]:
    """Best first. A job takes the first that serves all its backbones, and the last serves any."""
    if settings.precision == "auto":
        names = _fastest_first(device)
    elif can_compute(settings.precision, device):
        names = [settings.precision]
    else:
        offered = [name for name in _possible(device.type) if can_compute(name, device)]
        detail = (
            f"MAXGRAD_PRECISION is {settings.precision!r}, which this machine's {device.type} "
            f"lacks. Set it to one of auto, {', '.join(offered)}."
        )
        raise MaxgradError(Code.BAD_SETTING, detail)
    return [profile_named(name, device.type) for name in dict.fromkeys([*names, REFERENCE])]


def profile_named(name: str, device: str) -> Profile:
    if name == WINOGRAD:
        return Profile(device=device, backend="torch-winograd", precision="float32")
    return Profile(device=device, backend="torch", precision=name)


def name_of(profile: Profile) -> str | None:
    """The value of MAXGRAD_PRECISION that gives `profile`, if this release has one."""
    names = _possible(profile.device)
    return next((name for name in names if profile_named(name, profile.device) == profile), None)


def can_compute(name: str, device: torch.device) -> bool:
    """Whether `device` can compute in this precision, at any speed."""
    if name not in _possible(device.type):
        return False
    if name == INT8:
        return _is_x86_with("AVX2", "AVX512") and int8_works()
    if name == "bfloat16":
        return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    if name == "float16":  # tensor cores came with compute capability 7
        return on_device(device, lambda: torch.cuda.get_device_capability(device)) >= (7, 0)
    return True


def _possible(device: str) -> tuple[str, ...]:
    return ("float16", REFERENCE) if device == "cuda" else (INT8, "bfloat16", WINOGRAD, REFERENCE)


def _fastest_first(device: torch.device) -> list[str]:
    # Chosen by rule: a timed trial would choose differently on a busy machine.
    names = [name for name in _possible(device.type) if can_compute(name, device)]
    # Winograd's transforms wait for memory, so with AVX-512 plain convolution is faster.
    return [name for name in names if name != WINOGRAD or _is_x86_with("AVX2")]


def _is_x86_with(*vectors: str) -> bool:
    return torch.backends.cpu.get_cpu_capability() in vectors

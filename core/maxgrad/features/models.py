"""The backbones of one process: loaded on demand, and kept between jobs."""

import copy
from collections.abc import Callable
from typing import Self

import torch

from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.result import Profile
from maxgrad.features.backbones import BACKBONES, DEFAULT_BACKBONE
from maxgrad.features.cores import usable_cores
from maxgrad.features.engines import Engine, FloatEngine
from maxgrad.features.networks import Network
from maxgrad.features.profiles import BACKEND, choose_device, choose_profile, precisions
from maxgrad.features.threads import wait_for
from maxgrad.features.weights import Weights, build_network, find_weights
from maxgrad.settings import Settings


class Models:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.device = choose_device(settings)
        self.profile = choose_profile(settings, self.device)
        self.threads = settings.threads or usable_cores()
        self._weights: dict[str, Weights] = {}
        self._engines: dict[tuple[str, str, str], Engine] = {}

    def warm(self) -> None:
        """Load the default backbone now, so that the first job does not wait for it."""
        side = BACKBONES[DEFAULT_BACKBONE].preprocessing.crop
        self.engine(DEFAULT_BACKBONE).layers(torch.zeros(1, side, side, 3, dtype=torch.uint8))

    def pinned(self, profile: Profile) -> Self:
        """These models under another worker's profile, so that all shards of a job agree."""
        device = self.device if profile.device == self.device.type else torch.device("cpu")
        if (profile.device, profile.backend) != (device.type, BACKEND) or (
            profile.precision not in precisions(device)
        ):
            detail = (
                f"This job began in {profile.precision} on {profile.device}, which one of the "
                "workers lacks. Give all workers the same MAXGRAD_DEVICE and MAXGRAD_PRECISION."
            )
            raise MaxgradError("profile_unavailable", detail, 503)
        pinned = copy.copy(self)  # shares what is loaded
        pinned.device, pinned.profile = device, profile
        return pinned

    def precision(self, name: str) -> str:
        """What the backbone `name` is computed in."""
        return self.profile.precision

    @property
    def dtype(self) -> torch.dtype:
        """The floating-point type for a network that cannot be quantised."""
        dtype: torch.dtype = getattr(torch, self.profile.precision)
        return dtype

    def weights(self, name: str) -> Weights:
        if name not in self._weights:
            self._weights[name] = find_weights(BACKBONES[name], self.settings.weights)
        return self._weights[name]

    def network(self, name: str) -> Network:
        """A fresh, unfolded float32 copy on the CPU, which the caller may train."""
        return build_network(BACKBONES[name], self.weights(name))

    def engine(self, name: str, tick: Callable[[], None] = lambda: None) -> Engine:
        """The backbone, ready to run. `tick` is called while it downloads and loads."""
        key = (name, self.device.type, self.precision(name))
        if key not in self._engines:
            self._engines[key] = wait_for(lambda: self._build_engine(name), tick)
        return self._engines[key]

    def _build_engine(self, name: str) -> Engine:
        preprocessing = BACKBONES[name].preprocessing
        return FloatEngine(self.network(name), preprocessing, self.device, self.dtype)

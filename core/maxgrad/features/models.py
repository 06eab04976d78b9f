"""The backbones of one process: loaded on demand, and kept between jobs."""

import copy
import logging
from collections.abc import Sequence
from typing import Self

import torch
from joblib import cpu_count

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.result import Profile
from maxgrad.features.backbones import BACKBONES, DEFAULT_BACKBONE
from maxgrad.features.devices import CPU, choose_device, on_device
from maxgrad.features.engines import Engine, FloatEngine
from maxgrad.features.fast.blueprint import read_blueprint
from maxgrad.features.fast.int8 import int8_engine
from maxgrad.features.fast.winograd import winograd_engine
from maxgrad.features.networks import Network, ResNet
from maxgrad.features.profiles import (
    INT8,
    REFERENCE,
    WINOGRAD,
    can_compute,
    choose_profiles,
    name_of,
    profile_named,
)
from maxgrad.features.threads import torch_threads
from maxgrad.features.weights import Weights, build_blueprint, build_network, find_weights
from maxgrad.settings import Settings

logger = logging.getLogger(__name__)


class Models:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.threads = settings.threads or cpu_count()
        self.device = choose_device(settings.device)
        self._profiles = choose_profiles(settings, self.device)
        self._weights: dict[str, Weights] = {}
        self._engines: dict[tuple[str, Profile], Engine] = {}
        profile = name_of(self.profile)
        logger.info("computing on %s in %s, with %d threads", self.device, profile, self.threads)

    @property
    def profile(self) -> Profile:
        """How the default backbone is computed; after `for_backbones`, how all of those are."""
        return self._profile_for([DEFAULT_BACKBONE])

    @property
    def dtype(self) -> torch.dtype:
        """The floating-point type for a network that is not quantised."""
        dtype: torch.dtype = getattr(torch, self._floating_profile.precision)
        return dtype

    def for_backbones(self, names: Sequence[str]) -> Self:
        """These models under the one profile that a job with these backbones gets."""
        return self.pinned(self._profile_for(names))

    def pinned(self, profile: Profile) -> Self:
        """These models under another worker's profile, so that all shards of a job agree."""
        device = self.device if profile.device == self.device.type else CPU
        name = name_of(profile)
        if name is None or profile.device != device.type or not can_compute(name, device):
            detail = (
                f"This job began in {profile.precision} on {profile.device}, which one of the "
                "workers lacks. Give all workers the same MAXGRAD_DEVICE and MAXGRAD_PRECISION."
            )
            raise MaxgradError(Code.PROFILE_UNAVAILABLE, detail)
        fallback = profile_named(REFERENCE, device.type)
        if device == self.device:
            fallback = self._floating_profile
        pinned = copy.copy(self)  # shares what is loaded
        pinned.device, pinned._profiles = device, [profile, fallback]
        return pinned

    def warm(self) -> None:
        """Load the default backbone now, so that the first job does not wait for it."""
        self.engine(DEFAULT_BACKBONE)

    def weights(self, name: str) -> Weights:
        if name not in self._weights:
            self._weights[name] = find_weights(BACKBONES[name], self.settings.weights)
        return self._weights[name]

    def network(self, name: str) -> Network:
        """A fresh, unfolded float32 copy on the CPU, which the caller may train."""
        return build_network(BACKBONES[name], self.weights(name))

    def engine(self, name: str) -> Engine:
        """The backbone, ready to run. The first call downloads and loads it."""
        key = (name, self._profile_for([name]))
        if key not in self._engines:
            with torch_threads(1):
                self._engines[key] = self._build_engine(*key)
        return self._engines[key]

    def snapshot(self, name: str, network: Network) -> Engine:
        """An engine with the present weights of a `network` that is being trained."""
        preprocessing = BACKBONES[name].preprocessing
        if name_of(self._floating_profile) == WINOGRAD and isinstance(network, ResNet):
            return winograd_engine(read_blueprint(network.body.state_dict()), preprocessing)
        copied = on_device(self.device, lambda: copy.deepcopy(network).eval())
        return FloatEngine(copied, preprocessing, self.device, self.dtype)

    @property
    def _floating_profile(self) -> Profile:
        return next(profile for profile in self._profiles if profile.precision != INT8)

    def _profile_for(self, names: Sequence[str]) -> Profile:
        # The 8-bit ranges are checked only on the default backbone's published weights.
        is_known = set(names) == {DEFAULT_BACKBONE} and self.settings.weights is None
        return self._profiles[0] if is_known else self._floating_profile

    def _build_engine(self, name: str, profile: Profile) -> Engine:
        backbone = BACKBONES[name]
        fast = {INT8: int8_engine, WINOGRAD: winograd_engine}.get(name_of(profile) or REFERENCE)
        if fast and backbone.is_resnet:
            return fast(build_blueprint(backbone, self.weights(name)), backbone.preprocessing)
        return FloatEngine(self.network(name), backbone.preprocessing, self.device, self.dtype)

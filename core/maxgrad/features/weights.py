"""Where a backbone's weights come from: Hugging Face, torchvision or a local file."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.features.backbones import DEFAULT_BACKBONE, Backbone
from maxgrad.features.fast.blueprint import Blueprint, read_blueprint
from maxgrad.features.networks import Network

_HUB_FILE = "model.safetensors"


@dataclass(frozen=True)
class Weights:
    id: str
    """The same wherever the file lies, so it serves in cache keys and in provenance."""
    load: Callable[[], Mapping[str, Tensor]]


def find_weights(backbone: Backbone, setting: str | None) -> Weights:
    """`setting` is MAXGRAD_WEIGHTS, which applies only to the default backbone."""
    if setting is None or backbone.name != DEFAULT_BACKBONE:
        return Weights(backbone.published_weights, partial(_from_hub, backbone))
    if setting == "torchvision":
        return Weights("torchvision/resnet18@IMAGENET1K_V1", _from_torchvision)
    path = Path(setting).expanduser()
    try:
        content = path.read_bytes()  # once, so that the id stays true if the file is replaced
    except OSError as error:
        detail = (
            f"The file that MAXGRAD_WEIGHTS names cannot be read ({error.strerror}). "
            "Give a ResNet-18 weights file or 'torchvision', or unset it."
        )
        raise MaxgradError(Code.WEIGHTS_UNAVAILABLE, detail) from error
    return Weights(f"sha256:{hashlib.sha256(content).hexdigest()}", partial(_parsed, content))


def build_network(backbone: Backbone, weights: Weights) -> Network:
    """A float32 network on the CPU, in evaluation mode, that shares nothing with any other."""
    with _explaining_faults(backbone):
        return backbone.build(weights.load()).eval()


def build_blueprint(backbone: Backbone, weights: Weights) -> Blueprint:
    """For a ResNet. Weights that are not the published ones must first fit torchvision's."""
    with _explaining_faults(backbone):
        tensors = weights.load()
        if weights.id != backbone.published_weights:
            backbone.build(tensors)
        return read_blueprint(tensors)


@contextmanager
def _explaining_faults(backbone: Backbone) -> Iterator[None]:
    try:
        yield
    except (MaxgradError, MemoryError):
        raise
    except Exception as error:  # a wrong file fails in as many ways as there are parsers
        detail = (
            f"The weights of {backbone.name} are damaged or belong to another network. "
            "MAXGRAD_WEIGHTS takes a ResNet-18 state dict, as safetensors or from torch.save; "
            "delete a damaged download from the Hugging Face cache to fetch it again."
        )
        raise MaxgradError(Code.BAD_WEIGHTS, detail) from error


def _from_hub(backbone: Backbone) -> Mapping[str, Tensor]:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    repository, revision = backbone.repository, backbone.revision
    path = try_to_load_from_cache(repository, _HUB_FILE, revision=revision)
    if not isinstance(path, str):
        try:
            path = hf_hub_download(repository, _HUB_FILE, revision=revision)
        except Exception as error:  # the client raises its own, the network's and the disk's
            detail = (
                f"The weights of {backbone.name} could not be downloaded from Hugging Face "
                f"({repository}: {type(error).__name__}). Run once with network access, or copy "
                "a Hugging Face cache that has them and set HF_HOME. For resnet18, "
                "MAXGRAD_WEIGHTS may name a local file instead."
            )
            raise MaxgradError(Code.WEIGHTS_UNAVAILABLE, detail) from error
    return safetensors.torch.load_file(path)


def _from_torchvision() -> Mapping[str, Tensor]:
    from torchvision.models import ResNet18_Weights

    try:
        state: Mapping[str, Tensor] = ResNet18_Weights.IMAGENET1K_V1.get_state_dict(
            progress=False, check_hash=True, weights_only=True
        )
    except OSError as error:
        detail = (
            "torchvision's ResNet-18 weights could not be downloaded. Run once with network "
            "access, set MAXGRAD_WEIGHTS to a local file, or unset it."
        )
        raise MaxgradError(Code.WEIGHTS_UNAVAILABLE, detail) from error
    return state


def _parsed(content: bytes) -> Mapping[str, Tensor]:
    if content[8:9] == b"{":  # safetensors: a length, then a JSON header
        return safetensors.torch.load(content)
    state: Mapping[str, Tensor] = torch.load(BytesIO(content), "cpu", weights_only=True)
    return state

"""The features of a run of items: what a shard produces, and what teachers choose from."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import safetensors.torch
import torch
from torch import Tensor

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.result import Profile
from maxgrad.datasets import UnreadableImage
from maxgrad.features.preprocessing import THUMBNAIL_SIDE
from maxgrad.support.stored_format import StoredFormat

FORMAT = StoredFormat("this job's features", 2)


@dataclass(frozen=True)
class BackboneFeatures:
    """How one backbone sees N images."""

    backbone: str
    layers: tuple[Tensor, ...]
    """Each [N, D], float16, on the CPU, shallow to deep. The last is the pooled output."""

    def take(self, rows: Tensor) -> Self:
        return type(self)(self.backbone, tuple(layer[rows] for layer in self.layers))


@dataclass(frozen=True)
class Embedding:
    features: tuple[BackboneFeatures, ...]
    """One row for each item, readable or not."""
    faults: Mapping[int, UnreadableImage]
    """The rows that could not be read. Their features are zeros."""
    weights: Mapping[str, str]
    profile: Profile
    seconds: float
    """Summed over shards."""
    thumbnails: Tensor
    """[N, THUMBNAIL_SIDE²], float16. Zeros where they are unknown."""

    def __len__(self) -> int:
        return len(self.features[0].layers[0])

    def take(self, rows: Sequence[int]) -> list[BackboneFeatures]:
        chosen = torch.tensor(rows, dtype=torch.int64)
        return [seen.take(chosen) for seen in self.features]

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        """The embedding of all the parts' items, in the order given."""
        first = parts[0]
        if any((part.weights, part.profile) != (first.weights, first.profile) for part in parts):
            detail = (
                "This job's workers differ in their weights or precision. Give them all the same "
                "release, MAXGRAD_WEIGHTS and MAXGRAD_PRECISION, and submit the job again."
            )
            raise MaxgradError(Code.WORKERS_DIFFER, detail)
        faults, start = {}, 0
        for part in parts:
            faults.update({start + row: fault for row, fault in part.faults.items()})
            start += len(part)
        features = tuple(map(_joined, zip(*(part.features for part in parts), strict=True)))
        seconds = sum(part.seconds for part in parts)
        thumbnails = torch.cat([part.thumbnails for part in parts])
        return cls(features, faults, first.weights, first.profile, seconds, thumbnails)

    def to_bytes(self) -> bytes:
        """A safetensors file, whose `header` tensor holds the rest as JSON."""
        header = {
            "layers": {seen.backbone: len(seen.layers) for seen in self.features},
            "faults": [[row, fault.code, fault.detail] for row, fault in self.faults.items()],
            "weights": dict(self.weights),
            "profile": self.profile.model_dump(),
            "seconds": self.seconds,
        }
        tensors: dict[str, Tensor] = {
            f"{seen.backbone}.{depth}": layer.clone(memory_format=torch.contiguous_format)
            for seen in self.features
            for depth, layer in enumerate(seen.layers)
        }
        tensors["thumbnails"] = self.thumbnails.contiguous()
        text = bytearray(json.dumps(FORMAT.stamp(header)).encode())
        tensors["header"] = torch.frombuffer(text, dtype=torch.uint8)
        return safetensors.torch.save(tensors)

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        try:
            tensors = safetensors.torch.load(content)
            header = FORMAT.load(json.loads(tensors["header"].numpy().tobytes()))
            features = tuple(
                BackboneFeatures(name, tuple(tensors[f"{name}.{n}"] for n in range(count)))
                for name, count in header["layers"].items()
            )
            faults = {row: UnreadableImage(code, why) for row, code, why in header["faults"]}
            profile = Profile.model_validate(header["profile"])
            blank = torch.zeros(len(features[0].layers[0]), THUMBNAIL_SIDE**2).half()
            thumbnails = tensors.get("thumbnails", blank)  # version 1 has none
            return cls(features, faults, header["weights"], profile, header["seconds"], thumbnails)
        except (safetensors.SafetensorError, KeyError, TypeError, ValueError) as error:
            detail = "Some of this job's stored features are damaged. Submit the job again."
            raise MaxgradError(Code.BAD_SHARD, detail) from error


def _joined(parts: Sequence[BackboneFeatures]) -> BackboneFeatures:
    layers = zip(*(part.layers for part in parts), strict=True)
    return BackboneFeatures(parts[0].backbone, tuple(torch.cat(layer) for layer in layers))

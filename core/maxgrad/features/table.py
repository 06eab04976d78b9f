"""One backbone's features for a run of items: first from the cache, then from the network."""

import time
from collections.abc import Generator, Sequence
from importlib.metadata import version

import numpy as np
import torch

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets import Item, UnreadableImage, is_unchanged, load_image
from maxgrad.features.backbones import BACKBONES
from maxgrad.features.cache import FeatureCache
from maxgrad.features.embedding import BackboneFeatures
from maxgrad.features.models import Models
from maxgrad.features.preprocessing import THUMBNAIL_SIDE, Pixels, stacked, thumbnail
from maxgrad.features.threads import decode_and_run
from maxgrad.support.progress import Progress

_ROWS_PER_LOOKUP = 900  # older SQLite builds take at most 999 parameters
_SECONDS_BETWEEN_SAVES = 1.0  # the most finished work that a killed job loses


class FeatureTable:
    """Starts with the rows that the cache has. `missing` lists the others."""

    def __init__(
        self, items: Sequence[Item], name: str, models: Models, progress: Progress
    ) -> None:
        self._items = items
        self._backbone = BACKBONES[name]
        self._models = models
        self._cache = open_cache(name, models)
        self._width = sum(self._backbone.widths)
        self._vectors = np.zeros((len(items), self._width + THUMBNAIL_SIDE**2), dtype=np.float16)
        self.faults: dict[int, UnreadableImage] = {}
        self.missing: list[int] = []
        for start in range(0, len(items), _ROWS_PER_LOOKUP):
            keys = [_key(item) for item in items[start : start + _ROWS_PER_LOOKUP]]
            found = self._cache.get(keys)
            for row, key in enumerate(keys, start):
                if key in found:
                    self._vectors[row] = np.frombuffer(found[key], dtype=np.float16)
                else:
                    self.missing.append(row)
            progress.check()

    @property
    def features(self) -> BackboneFeatures:
        vectors = torch.from_numpy(self._vectors)[:, : self._width]
        return BackboneFeatures(self._backbone.name, vectors.split([*self._backbone.widths], dim=1))

    @property
    def thumbnails(self) -> torch.Tensor:
        return torch.from_numpy(self._vectors)[:, self._width :]

    def compute_missing(self, progress: Progress) -> Generator[int, None, None]:
        """Yield each batch's size. Rows are cached as they come, so that a retried job resumes."""
        if not self.missing:
            return
        engine, threads = self._models.engine(self._backbone.name), self._models.threads
        batches = decode_and_run(
            self._decode, self._embed, self.missing, lambda: engine.batch, threads, progress
        )
        unsaved: list[int] = []
        saved_at = time.monotonic()
        try:
            for rows in batches:
                unsaved += rows
                yield len(rows)
                if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                    self._save(unsaved)
                    unsaved, saved_at = [], time.monotonic()
        finally:
            batches.close()
            self._save(unsaved)

    def _decode(self, row: int) -> tuple[int, Pixels | None]:
        item, prepare = self._items[row], self._backbone.preprocessing
        try:
            picture = load_image(item, self._models.settings, prepare.resize, prepare.fitted)
            if is_unchanged(item):  # else the cache would keep these pixels under the old digest
                self._vectors[row, self._width :] = thumbnail(picture)
                return row, np.array(picture)
            code, detail = "changed", "The file changed while the job ran. Run it again."
        except UnreadableImage as fault:
            code, detail = fault.code, fault.detail  # its traceback holds a half-decoded picture
        self.faults[row] = UnreadableImage(code, detail)
        return row, None

    def _embed(self, batch: list[tuple[int, Pixels | None]]) -> list[int]:
        name = self._backbone.name
        if crops := {row: crop for row, crop in batch if crop is not None}:
            layers = self._models.engine(name).layers(stacked(crops.values()))
            vectors = torch.cat(layers, dim=1).half()
            if not vectors.isfinite().all():
                detail = (
                    f"{name} gave features that are not finite. Check the file that "
                    "MAXGRAD_WEIGHTS names, if any, or set MAXGRAD_PRECISION=float32."
                )
                raise MaxgradError(Code.BAD_WEIGHTS, detail)
            self._vectors[list(crops), : self._width] = vectors.numpy()
        return [row for row, _ in batch]

    def _save(self, rows: Sequence[int]) -> None:
        good = (row for row in rows if row not in self.faults)
        self._cache.put({_key(self._items[row]): self._vectors[row].tobytes() for row in good})


def _key(item: Item) -> str:
    return item.digest if item.view is None else f"{item.digest} {item.view}"


def open_cache(name: str, models: Models) -> FeatureCache:
    """The cache's entries for this backbone, with the weights and the profile of `models`."""
    backbone, settings = BACKBONES[name], models.settings
    recipe = (
        name,
        models.weights(name).id,
        backbone.widths,
        backbone.version,
        version("pillow"),
        settings.max_image_pixels,  # decides which images count as readable
        *models.profile.model_dump().values(),
    )
    return FeatureCache(settings.home / "cache", settings.cache_bytes, repr(recipe))

"""One backbone's features for a run of items: first from the cache, then from the network."""

import time
from collections.abc import Callable, Sequence
from importlib.metadata import version

import numpy as np
import torch
from PIL import Image

from maxgrad.datasets import Item, UnreadableImage, is_unchanged, load_image
from maxgrad.features import preprocessing
from maxgrad.features.backbones import BACKBONES
from maxgrad.features.cache import FeatureCache
from maxgrad.features.embedding import BackboneFeatures
from maxgrad.features.extraction import extract_batches
from maxgrad.features.models import Models
from maxgrad.support.progress import Progress

_ROWS_PER_LOOKUP = 900  # older SQLite builds take at most 999 parameters
_SECONDS_BETWEEN_SAVES = 1.0  # the most work that a killed job loses


class FeatureTable:
    def __init__(self, items: Sequence[Item], name: str, models: Models) -> None:
        self._items = items
        self._backbone = BACKBONES[name]
        self._models = models
        self._cache = open_cache(name, models)
        self._vectors = np.zeros((len(items), sum(self._backbone.widths)), dtype=np.float16)
        self.faults: dict[int, UnreadableImage] = {}
        self.done = 0

    @property
    def features(self) -> BackboneFeatures:
        layers = torch.from_numpy(self._vectors).split(list(self._backbone.widths), dim=1)
        return BackboneFeatures(self._backbone.name, tuple(layers))

    def recall(self, progress: Progress) -> list[int]:
        """Fill in the rows that the cache has, and return the others."""
        missing = []
        for start in range(0, len(self._items), _ROWS_PER_LOOKUP):
            digests = [item.digest for item in self._items[start : start + _ROWS_PER_LOOKUP]]
            found = self._cache.get(digests)
            for row, digest in enumerate(digests, start):
                if digest in found:
                    self._vectors[row] = np.frombuffer(found[digest], dtype=np.float16)
                    self.done += 1
                else:
                    missing.append(row)
            progress.check()
        return missing

    def compute(
        self, rows: Sequence[int], progress: Progress, on_batch: Callable[[], None]
    ) -> None:
        """Fill in these rows, and cache them as they come, so that a retried job resumes."""
        unsaved: list[int] = []
        saved_at = time.monotonic()
        batches = extract_batches(self._picture, rows, self._backbone.name, self._models, progress)
        try:
            for batch in batches:
                self._vectors[batch.rows] = batch.vectors.numpy()
                self.faults.update(batch.faults)
                self.done += len(batch.rows) + len(batch.faults)
                unsaved += batch.rows
                on_batch()
                if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                    self._save(unsaved)
                    unsaved, saved_at = [], time.monotonic()
        finally:
            batches.close()
            self._save(unsaved)

    def _picture(self, row: int) -> Image.Image:
        item, side = self._items[row], self._backbone.preprocessing.resize
        picture = load_image(item, self._models.settings, min_side=side)
        if not is_unchanged(item):  # else the cache would keep these pixels under the old digest
            raise UnreadableImage("changed", "The file changed while the job ran. Run it again.")
        return picture

    def _save(self, rows: Sequence[int]) -> None:
        self._cache.put({self._items[row].digest: self._vectors[row].tobytes() for row in rows})


def open_cache(name: str, models: Models) -> FeatureCache:
    """The cache's entries for this backbone as `models` computes it. Digests cover the crop."""
    backbone, settings = BACKBONES[name], models.settings
    recipe = (
        name,
        models.weights(name).id,
        backbone.widths,
        preprocessing.VERSION,
        version("pillow"),
        settings.max_image_pixels,  # decides which images count as readable
        *models.profile.model_dump().values(),
    )
    return FeatureCache(settings.home / "cache", settings.cache_bytes, repr(recipe))

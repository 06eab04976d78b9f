"""A large job's slices in the store: their items, their features, and any downloaded images."""

import json
import os
import zipfile
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

from pydantic import TypeAdapter

from maxgrad.datasets import Dataset
from maxgrad.features.embedding import Embedding
from maxgrad.jobs.record import ShardPlan
from maxgrad.storage.store import Store
from maxgrad.support.progress import Progress
from maxgrad.support.stored_format import StoredFormat

FORMAT = StoredFormat("this job's shards", 3, {1: lambda part: part | {"has_rest": False}})
_REST = "rest"
"""Since version 2, a part with what only the last task needs: other classes, and every label."""

_DATASET = TypeAdapter(Dataset)


class Shards:
    def __init__(self, store: Store, plan: ShardPlan, scratch: Path, progress: Progress) -> None:
        self._store = store
        self._plan = plan
        self._scratch = scratch
        self._progress = progress

    def save_dataset(self, dataset: Dataset) -> None:
        bare = replace(dataset, other_items=(), all_labels=())
        for shard in range(self._plan.shards):
            rows = self._plan.rows(shard)
            self._save_part(shard, replace(bare, items=dataset.items[rows.start : rows.stop]))
        self._save_part(_REST, replace(dataset, items=dataset.other_items, other_items=()))

    def _save_part(self, shard: int | str, dataset: Dataset) -> None:
        """Files under a data root stay there. Unpacked and downloaded ones go along, in a pack."""
        packed: dict[Path, str] = {}
        items = []
        for item in dataset.items:
            if item.path.is_relative_to(self._scratch):
                path = packed.setdefault(item.path, str(len(packed)))
            else:
                path = quote(os.fsencode(item.path.absolute()))  # JSON cannot hold every file name
            items.append(replace(item, path=Path(path)))
        if packed:
            self._save_pack(shard, packed)
        part = _DATASET.dump_python(replace(dataset, items=tuple(items)), mode="json")
        document = FORMAT.stamp({"has_pack": bool(packed), "dataset": part})
        self._store.write(self._name(shard, "json"), [json.dumps(document).encode()])
        self._progress.check()

    def load_items(self, shard: int) -> Dataset:
        return self._load_part(shard)[0]

    def _load_part(self, shard: int | str) -> tuple[Dataset, bool]:
        """And whether the job has a part named `_REST`."""
        document = FORMAT.load(json.loads(self._store.read(self._name(shard, "json"))))
        folder = self._scratch / f"shard-{shard}"
        if document["has_pack"]:
            self._unpack(shard, folder)
        part = _DATASET.validate_python(document["dataset"])
        items = tuple(
            replace(item, path=folder / os.fsdecode(unquote_to_bytes(str(item.path))))
            for item in part.items
        )
        self._progress.check()
        return replace(part, items=items), document.get("has_rest", True)

    def save_features(self, shard: int, embedding: Embedding) -> None:
        # Every attempt at a shard writes the same features, so a late one does no harm.
        self._store.write(self._name(shard, "safetensors"), [embedding.to_bytes()])

    def load_all(self) -> tuple[Dataset, Embedding]:
        parts, features = [], []
        for shard in range(self._plan.shards):
            part, has_rest = self._load_part(shard)
            parts.append(part)
            features.append(
                Embedding.from_bytes(self._store.read(self._name(shard, "safetensors")))
            )
        items = tuple(item for part in parts for item in part.items)
        rest = self._load_part(_REST)[0] if has_rest else replace(parts[0], items=())
        return replace(rest, items=items, other_items=rest.items), Embedding.concatenate(features)

    def _save_pack(self, shard: int | str, packed: dict[Path, str]) -> None:
        path = self._scratch / "pack.zip"
        with zipfile.ZipFile(path, "w", strict_timestamps=False) as pack:
            for source, name in packed.items():
                pack.write(source, name)
                self._progress.check()
        self._store.put(self._name(shard, "zip"), path)

    def _unpack(self, shard: int | str, folder: Path) -> None:
        path = self._store.local_file(self._name(shard, "zip"), self._scratch)
        with zipfile.ZipFile(path) as pack:
            for name in pack.namelist():  # the names are our own numbers
                pack.extract(name, folder)
                self._progress.check()
        if path.is_relative_to(self._scratch):
            path.unlink()

    def _name(self, shard: int | str, suffix: str) -> str:
        return f"{self._plan.folder}/{shard}.{suffix}"

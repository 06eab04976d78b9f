"""A dataset that comes as many TAR files, as WebDataset's shards do. Each is seen as a folder."""

import re
from pathlib import Path
from typing import Any

from maxgrad.datasets.sources.tar_archive import TarArchive
from maxgrad.datasets.sources.tree import Tree

_SHARD = re.compile(r"(.+)\.(tar|tar\.gz|tgz)", re.IGNORECASE)


def with_shards_opened(tree: Tree[Any]) -> Tree[Any]:
    """An archive that lies beside images is left shut: it is most often their download."""
    if tree.images:
        return tree
    shards = {name: match[1] for name in sorted(tree.files) if (match := _SHARD.fullmatch(name))}
    return _Shards(tree, shards) if shards else tree


class _Shards(Tree[tuple[Tree[Any], str]]):
    def __init__(self, outer: Tree[Any], shards: dict[str, str]) -> None:
        """`shards` gives each archive's name as a folder."""
        super().__init__(outer.shown, outer.work)
        self._outer, self._shards = outer, shards

    def fetch(self, name: str) -> Path:
        tree, own_name = self.files[name]
        return tree.fetch(own_name)

    def head(self, name: str) -> bytes:
        tree, own_name = self.files[name]
        return tree.head(own_name)

    def uri(self, name: str) -> str:
        tree, own_name = self.files[name]
        return tree.uri(own_name)

    def _list(self) -> None:
        outer = self._outer
        # `00000.parquet` beside `00000.tar` lists the URLs that the images came from.
        url_lists = {f"{name}.parquet" for name in self._shards.values() if name[-5:].isdecimal()}
        for name in outer.files:
            if name not in self._shards and name not in url_lists:
                self._add(name, (outer, name))
        for name, folder in self._shards.items():
            shard = TarArchive(outer.fetch(name), outer.uri(name), self.work)
            for member in shard.files:
                self._add(f"{folder}/{member}", (shard, member))

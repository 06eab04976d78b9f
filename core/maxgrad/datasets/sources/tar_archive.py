"""A TAR archive, plain or compressed, unpacked in one pass."""

import tarfile
from pathlib import Path

from maxgrad.datasets.sources.tree import Tree
from maxgrad.datasets.sources.unpacking import copy_out, damaged
from maxgrad.datasets.workspace import Workspace


class TarArchive(Tree[Path]):
    def __init__(self, path: Path, shown: str, work: Workspace) -> None:
        super().__init__(shown + "!", work)
        self._path = path

    def fetch(self, name: str) -> Path:
        return self.files[name]

    def _list(self) -> None:
        try:
            with tarfile.open(self._path, "r|*") as archive:
                for member in archive:
                    self.work.unpacked.spend(member.size)
                    if member.isdir():
                        self._add_folder(member.name)
                    elif member.isfile() and (content := archive.extractfile(member)):
                        self._add(member.name, copy_out(content, member.size, self.work))
        except tarfile.TarError:
            raise damaged(self.shown[:-1]) from None

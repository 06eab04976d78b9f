"""A ZIP archive. Only the members that are used get unpacked."""

import zipfile
from pathlib import Path

from maxgrad.datasets.items import UnreadableImage
from maxgrad.datasets.sources.tree import Tree
from maxgrad.datasets.sources.unpacking import check_expansion, copy_out, damaged
from maxgrad.datasets.workspace import Workspace


class ZipArchive(Tree[zipfile.ZipInfo]):
    def __init__(self, path: Path, shown: str, work: Workspace) -> None:
        super().__init__(shown + "!", work)
        try:
            self._zip = zipfile.ZipFile(path)
        except zipfile.BadZipFile:
            raise damaged(shown) from None
        size = sum(member.file_size for member in self._zip.infolist())
        work.unpacked.spend(size)
        check_expansion(path.stat().st_size, size)

    def fetch(self, name: str) -> Path:
        member = self.files[name]
        try:
            with self._zip.open(member) as content:
                return copy_out(content, member.file_size, self.work)
        except zipfile.BadZipFile:
            raise UnreadableImage("unreadable", "The archive is damaged at this file.") from None

    def _list(self) -> None:
        for member in self._zip.infolist():
            if member.is_dir():
                self._add_folder(member.filename)
            else:
                self._add(member.filename, member)

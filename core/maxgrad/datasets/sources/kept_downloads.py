"""What earlier jobs downloaded, kept in the store so that a revision asks no server for it again.

<job's folder>/downloads/pack.zip      what the job downloaded, each named by its URL's SHA-256
<job's folder>/downloads/index.json    the packs of the job and of those that it was revised from

It is a cache: what is missing, damaged or of another version is downloaded again.
"""

import hashlib
import json
import logging
import shutil
import threading
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from maxgrad.contract.errors import MaxgradError
from maxgrad.support.progress import Progress

if TYPE_CHECKING:  # The client imports this package, and needs no store.
    from maxgrad.storage.store import Store

log = logging.getLogger(__name__)

FORMAT_VERSION = 1


class KeptDownloads:
    def __init__(self, packs: Iterable[zipfile.ZipFile]) -> None:
        self._earlier = {name: pack for pack in packs for name in pack.namelist()}
        self._new: dict[str, Path] = {}
        self._lock = threading.Lock()

    def restore(self, url: str, path: Path) -> bool:
        """Write the URL's content to `path`, if a pack has it whole. Thread-safe."""
        if (pack := self._earlier.get(name := _name_of(url))) is None:
            return False
        try:
            with self._lock, pack.open(name) as kept, path.open("wb") as file:
                shutil.copyfileobj(kept, file)
        except (zipfile.BadZipFile, EOFError):
            return False
        return True

    def add(self, url: str, path: Path) -> None:
        self._new[_name_of(url)] = path

    def write_pack(self, path: Path, progress: Progress) -> bool:
        """Pack what this job downloaded itself. False if that is nothing."""
        if not self._new:
            return False
        with zipfile.ZipFile(path, "w", strict_timestamps=False) as pack:
            for name, file in self._new.items():
                pack.write(file, name)
                progress.check()
        return True


@contextmanager
def kept_downloads(
    store: "Store", own: str | None, earlier: str | None, scratch: Path, progress: Progress
) -> Iterator[KeptDownloads]:
    """For `Access.downloads`. It reuses the job folder `earlier`, and saves what is new in `own`.

    Both jobs must have one owner, since a URL may have needed that owner's headers.
    """
    packs: dict[str, zipfile.ZipFile] = {}
    with ExitStack() as open_packs:
        for name in _packs_of(store, earlier) if earlier else ():
            with suppress(FileNotFoundError, zipfile.BadZipFile):
                path = store.local_file(name, scratch)
                packs[name] = open_packs.enter_context(zipfile.ZipFile(path))
        yield (kept := KeptDownloads(packs.values()))
    if own is None:
        return
    names, path = list(packs), scratch / "downloads.zip"
    try:
        if kept.write_pack(path, progress):
            names.append(f"{own}/downloads/pack.zip")
            store.put(names[-1], path)
        if names:
            index = {"format_version": FORMAT_VERSION, "packs": names}
            store.write(f"{own}/downloads/index.json", [json.dumps(index).encode()])
    except (OSError, MaxgradError) as error:  # A cache without room must not fail the job.
        log.warning("this job's downloads are not kept for its revisions: %s", error)
    path.unlink(missing_ok=True)


def _packs_of(store: "Store", folder: str) -> list[str]:
    with suppress(FileNotFoundError, ValueError):
        index = json.loads(store.read(f"{folder}/downloads/index.json"))
        if index["format_version"] == FORMAT_VERSION:
            return list(index["packs"])
    return []


def _name_of(url: str) -> str:
    return hashlib.sha256(url.encode(errors="backslashreplace")).hexdigest()

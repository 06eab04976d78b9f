"""Features already computed, in one SQLite file that any process may use, lose or delete."""

import hashlib
import logging
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

FILE_NAME = "features-v1.sqlite"

_LOCK_WAIT_SECONDS = 0.9  # a longer wait would delay a cancel
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
# SQLite's journal undoes the half-written work of a killed process without any fsync. After a power
# cut, a damaged file is replaced and a damaged row fails its checksum.
_OPEN = """
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS features (key BLOB UNIQUE, checksum INTEGER, vector BLOB);
"""

logger = logging.getLogger(__name__)


class FeatureCache:
    """Vectors by image digest. Any fault in the cache counts as a miss, and never fails a job."""

    def __init__(self, folder: Path, max_bytes: int, recipe: str) -> None:
        """`recipe` names all that a vector depends on beside the image."""
        self._path = folder / FILE_NAME
        self._max_bytes = max_bytes
        self._recipe = recipe
        self._has_warned = False

    def get(self, digests: Sequence[str]) -> dict[str, bytes]:
        """Look up at most a few thousand images."""
        if not self._max_bytes:
            return {}
        wanted = {self._key(digest): digest for digest in digests}
        rows = []
        with self._tolerating_faults(), closing(self._connect()) as database:
            marks = ",".join("?" * len(wanted))
            query = f"SELECT key, checksum, vector FROM features WHERE key IN ({marks})"
            rows = database.execute(query, list(wanted)).fetchall()
        return {
            wanted[key]: vector
            for key, checksum, vector in rows
            if key in wanted and isinstance(vector, bytes) and zlib.crc32(key + vector) == checksum
        }

    def put(self, vectors: Mapping[str, bytes]) -> None:
        if not self._max_bytes or not vectors:
            return
        keyed = ((self._key(digest), vector) for digest, vector in vectors.items())
        rows = [(key, zlib.crc32(key + vector), vector) for key, vector in keyed]
        with self._tolerating_faults(), closing(self._connect()) as database, database:
            database.executemany("INSERT OR REPLACE INTO features VALUES (?, ?, ?)", rows)
            self._drop_oldest(database)

    def _key(self, digest: str) -> bytes:
        return hashlib.sha256(f"{self._recipe}\n{digest}".encode()).digest()[:20]

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(self._path, timeout=_LOCK_WAIT_SECONDS)
        try:
            if not self._path.stat().st_size:
                database.execute("PRAGMA auto_vacuum = FULL")  # so that the file can shrink
            database.executescript(_OPEN)
        except BaseException:
            database.close()
            raise
        return database

    def _drop_oldest(self, database: sqlite3.Connection) -> None:
        used = """SELECT (page_count - freelist_count) * page_size
                  FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
        drop = """DELETE FROM features
                  WHERE rowid IN (SELECT rowid FROM features ORDER BY rowid LIMIT 16)"""
        while database.execute(used).fetchone()[0] > self._max_bytes:
            if not database.execute(drop).rowcount:
                return

    @contextmanager
    def _tolerating_faults(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            if not self._has_warned:
                logger.warning("The feature cache could not be used: %s", error)
                self._has_warned = True
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
                with suppress(OSError):
                    self._path.unlink()

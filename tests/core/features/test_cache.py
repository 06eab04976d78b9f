import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from maxgrad.features.cache import FILE_NAME, FeatureCache

WRITER = """
import itertools, sys
from pathlib import Path
from maxgrad.features.cache import FeatureCache
cache = FeatureCache(Path(sys.argv[1]), 10**9, "recipe")
for start in itertools.count(int(sys.argv[2]), 200):
    cache.put({str(n): str(n).encode() * 300 for n in range(start, start + 200)})
    print(start, flush=True)
"""


def vectors(numbers):
    return {str(number): str(number).encode() * 300 for number in numbers}


def test_entries_are_kept_apart_by_recipe(tmp_path):
    FeatureCache(tmp_path, 10**6, "one").put(vectors([1]))

    assert FeatureCache(tmp_path, 10**6, "one").get(["1", "2"]) == vectors([1])
    assert FeatureCache(tmp_path, 10**6, "another").get(["1"]) == {}


def test_the_file_stays_within_its_size_by_dropping_the_oldest(tmp_path):
    for limit in (400_000, 200_000):  # a lowered limit shrinks it
        cache = FeatureCache(tmp_path, limit, "recipe")
        for start in range(1000, 2000, 100):
            cache.put(vectors(range(start, start + 100)))

        assert limit / 2 < (tmp_path / FILE_NAME).stat().st_size <= limit
        assert cache.get(["1000", "1999"]) == vectors([1999])


def test_a_size_of_zero_writes_nothing(tmp_path):
    FeatureCache(tmp_path, 0, "recipe").put(vectors([1]))

    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"not a database" * 100,
        lambda content: content[: len(content) // 2],
        lambda content: content.replace(b"7" * 20, b"8" * 20),
    ],
)
def test_damage_is_a_miss_and_then_heals(tmp_path, damage):
    cache, path = FeatureCache(tmp_path, 10**6, "recipe"), tmp_path / FILE_NAME
    cache.put(vectors([7]))
    path.write_bytes(damage(path.read_bytes()))

    assert cache.get(["7"]) == {}
    cache.put(vectors([7]))
    assert cache.get(["7"]) == vectors([7])


def test_a_cache_that_cannot_be_written_is_passed_over(tmp_path):
    (tmp_path / "file").touch()
    cache = FeatureCache(tmp_path / "file" / "cache", 10**6, "recipe")

    cache.put(vectors([1]))

    assert cache.get(["1"]) == {}


def test_writers_killed_side_by_side_leave_a_sound_cache(tmp_path):
    command = [sys.executable, "-c", WRITER, str(tmp_path)]
    starts = (0, 10**6)
    writers = [subprocess.Popen([*command, str(n)], stdout=subprocess.PIPE) for n in starts]
    try:
        for writer in writers * 3:
            assert writer.stdout.readline()
        time.sleep(0.05)
    finally:
        for writer in writers:
            writer.kill()
            writer.communicate()

    wanted = vectors(number for start in starts for number in range(start, start + 400))
    found = FeatureCache(tmp_path, 10**9, "recipe").get(list(wanted))
    assert found
    assert found.items() <= wanted.items()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

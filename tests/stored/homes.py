"""Putting a sample back where the release that wrote it had it."""

import json
import shutil
import sqlite3
from base64 import b64decode
from contextlib import closing
from pathlib import Path


def restore(sample, folder, redis):
    """Into `folder`/home and that Redis client. Returns the sample's `facts.json`, if any."""
    source, home = Path(__file__).with_name(sample), folder / "home"
    shutil.copytree(source / "store", home / "store")
    for line in _text(source / "redis.jsonl").splitlines():
        words = [b64decode(w["base64"]) if isinstance(w, dict) else w for w in json.loads(line)]
        redis.execute_command(*words)
    if script := _text(source / "courses.sql"):
        (home / "database").mkdir()
        with closing(sqlite3.connect(home / "database" / "courses.sqlite")) as connection:
            connection.executescript(script)
    return json.loads(_text(source / "facts.json") or "{}")


def assert_holds(served, stored):
    """A later release may add fields, and may drop or change none."""
    if isinstance(stored, dict):
        for name, value in stored.items():
            assert_holds(served[name], value)
    elif isinstance(stored, list):
        for pair in zip(served, stored, strict=True):
            assert_holds(*pair)
    else:
        assert served == stored


def _text(path):
    return path.read_text(encoding="utf-8") if path.exists() else ""

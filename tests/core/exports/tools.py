"""The programs that exports are tested against. Absent, they skip a test, or fail it in CI."""

import importlib
import os
from pathlib import Path

import pytest

NODE_MODULES = Path(__file__).resolve().parents[3] / "node_modules"


def lacking(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def npm_file(path):
    if not (NODE_MODULES / path).exists():
        lacking(f"needs {path.split('/')[0]}: run 'npm ci'")
    return NODE_MODULES / path


def python_module(name):
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        lacking(f"needs the Python package {name.split('.')[0]}")

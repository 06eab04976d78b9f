"""The last release, taken from git, as a baseline in the same run."""

import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMIT = "03ab904"
_PACKAGES = ("core", "service", "worker")


def release_environment(keep_in: Path) -> dict[str, str]:
    """The variables that make a new Python process import the release."""
    folder = keep_in / f"release-{COMMIT}"
    if not folder.is_dir():
        archive = subprocess.check_output(["git", "archive", COMMIT, *_PACKAGES], cwd=ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder.with_suffix(".partial"), filter="data")
        folder.with_suffix(".partial").rename(folder)
    env = {"PYTHONPATH": ":".join(str(folder / package) for package in _PACKAGES)}
    ask = [sys.executable, "-c", "import maxgrad; print(maxgrad.__file__)"]
    if not subprocess.check_output(ask, env=env, text=True).startswith(str(folder)):
        raise RuntimeError("the installed maxgrad hides the release's copy")
    return env

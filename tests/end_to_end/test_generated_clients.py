"""The commands of docs/clients.md, and the examples that it names, against a real service."""

import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from rigs.pictures import write_classes
from tests.core.exports.tools import NODE_MODULES, lacking, npm_file

ROOT = Path(__file__).parents[2]
GENERATOR = ROOT / ".venv-client-generator" / "bin"


@pytest.mark.parametrize("language", ["Python", "TypeScript"])
def test_a_generated_client_runs_a_job_fetches_an_export_and_takes_a_course(
    language, service, tmp_path
):
    if language == "TypeScript":
        npm_file("openapi-typescript")
    elif not GENERATOR.exists():
        lacking("needs openapi-python-client: run 'make .venv-client-generator/.ready'")
    shutil.copytree(ROOT / "examples" / "clients", tmp_path, dirs_exist_ok=True)
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    section = (ROOT / "docs" / "clients.md").read_text().partition(f"## {language}\n")[2]
    block = re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1]
    commands = re.sub(r"(?m)^(pip|npm) install .*$", "", block)
    env = {
        "PATH": f"{GENERATOR}:{os.environ['PATH']}",  # a Python that has no maxgrad and no torch
        "HOME": str(tmp_path),
        "MAXGRAD_URL": service.url,
        "DATASET": str(write_classes(service.data_root / language, per_class=30)),
    }

    run = subprocess.run(
        ["sh", "-ec", commands], cwd=tmp_path, env=env, capture_output=True, text=True
    )

    assert run.returncode == 0, run.stdout + run.stderr
    assert "WARNING" not in run.stdout + run.stderr  # the generator left a route or a model out
    assert re.search(r"has [1-9]\d* images.\nThe learner got \d+ of [1-9]", run.stdout)
    assert zipfile.ZipFile(tmp_path / "lesson.zip").testzip() is None

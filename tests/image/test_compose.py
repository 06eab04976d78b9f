"""compose.yaml, as Docker Compose resolves it. No engine is needed."""

import json
import os
import shutil
import subprocess

import pytest
import yaml

from maxgrad.settings import Settings
from tests.image.containers import ROOT

ROLES = ("api", "worker", "worker-gpu")
KEYS = {"MAXGRAD_API_KEYS": "owner:secret"}


def resolve(**variables):
    compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    return subprocess.run(
        [*compose, "--env-file", os.devnull, "--profile", "*", "config", "--format", "json"],
        cwd=ROOT,
        env={"PATH": os.environ["PATH"], **variables},
        capture_output=True,
        text=True,
    )


def services(**variables):
    done = resolve(**variables)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


def every_setting():
    return {f"MAXGRAD_{name.upper()}" for name in Settings.model_fields} - {"MAXGRAD_HOME"}


def test_every_setting_is_listed():
    assert set(yaml.safe_load((ROOT / "compose.yaml").read_text())["x-settings"]) == every_setting()


@pytest.mark.heavy
def test_every_setting_reaches_every_role():
    given = {name: f"value of {name}" for name in every_setting()}
    resolved = services(**given, MAXGRAD_HOME="/elsewhere")

    assert [resolved[role]["environment"] for role in ROLES] == [given] * 3


@pytest.mark.heavy
def test_other_machines_are_served_once_there_are_keys_and_not_before():
    closed, opened = services()["api"], services(BIND="0.0.0.0", **KEYS)["api"]

    assert [it["ports"][0]["host_ip"] for it in (closed, opened)] == ["127.0.0.1", "0.0.0.0"]
    assert [it["environment"]["MAXGRAD_TRUSTED_HOSTS"] for it in (closed, opened)] == [
        "api",
        "api,*",
    ]
    assert "set keys" in resolve(BIND="0.0.0.0").stderr


@pytest.mark.heavy
def test_the_gpu_worker_may_not_fall_back_to_the_cpu():
    assert services()["worker-gpu"]["environment"]["MAXGRAD_DEVICE"] == "cuda"

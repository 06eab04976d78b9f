import logging
import stat
import subprocess

import pytest

from maxgrad.contract.errors import MaxgradError
from maxgrad.jobs.connection import warn_unless_durable
from maxgrad.launcher import embedded_redis
from maxgrad.launcher.embedded_redis import find_server
from rigs.processes import MAXGRAD, environment


def program_of_version(path, version):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\necho 'Redis server v={version} sha=0'\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize(
    ("version", "is_used"), [("6.2.0", True), ("10.0.1", True), ("6.0.16", False)]
)
def test_a_redis_on_the_path_is_preferred_unless_it_is_too_old(
    tmp_path, monkeypatch, version, is_used
):
    on_path = program_of_version(tmp_path / "bin/redis-server", version)
    private = program_of_version(tmp_path / "home/valkey/bin/valkey-server", "9.0.0")
    monkeypatch.setenv("PATH", str(on_path.parent))

    assert find_server(tmp_path / "home") == (on_path if is_used else private)


def test_when_none_can_be_installed_the_error_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(embedded_redis.sys, "executable", "/usr/bin/false")

    with pytest.raises(MaxgradError, match="apt install redis-server"):
        find_server(tmp_path)


def test_the_embedded_redis_is_durable_and_private(redis_server, tmp_path, caplog):
    warn_unless_durable(redis_server.client)

    assert caplog.records == []
    assert redis_server.client.config_get("port") == {"port": "0"}
    assert stat.S_IMODE((tmp_path / "redis-home/redis").stat().st_mode) == 0o700


def test_a_redis_that_may_lose_jobs_gets_a_warning(redis_server, caplog):
    redis_server.client.config_set("maxmemory-policy", "allkeys-lru")

    warn_unless_durable(redis_server.client)

    assert [record.levelno for record in caplog.records] == [logging.WARNING]
    assert "noeviction" in caplog.text


def test_up_gives_the_command_that_mends_a_damaged_log(redis_server, tmp_path):
    home = tmp_path / "redis-home"
    redis_server.client.set("kept", 1)
    redis_server.kill()
    with max(home.rglob("*.aof")).open("ab") as log:
        log.write(bytes(100))

    up = [*MAXGRAD, "up", "--port", "0", "--workers", "0"]
    failed = subprocess.run(up, env=environment(home), capture_output=True, text=True)
    [remedy] = (line for line in failed.stderr.splitlines() if "--fix" in line)
    subprocess.run(remedy, shell=True, input=b"y\n", check=True)

    assert failed.returncode != 0
    redis_server.start()
    assert redis_server.client.get("kept") == b"1"

"""Real processes on loopback, for tests and benchmarks. Each is ended by its own id."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import httpx
import psutil

from maxgrad.jobs.connection import connect
from maxgrad.launcher.embedded_redis import find_server, server_command
from maxgrad.settings import Settings

MAXGRAD = [sys.executable, "-m", "maxgrad"]
PATIENCE = 240  # seconds; it only bounds a test that has already gone wrong


@cache
def path_with_redis():
    """One Redis for all test homes: the PATH's, or a copy that is installed once."""
    server = find_server(Path(__file__).resolve().parents[1] / ".cache" / "redis")
    return f"{os.environ['PATH']}{os.pathsep}{server.parent}"


def environment(home, env=None):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("MAXGRAD_")}
    return {**inherited, "PATH": path_with_redis(), "MAXGRAD_HOME": str(home), **(env or {})}


def eventually(condition, seconds=PATIENCE):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def running(command, log, env, **more):
    with log.open("a") as file:
        process = psutil.Popen(command, env=env, stderr=file, text=True, **more)
    try:
        yield process
    finally:
        family = []
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            process.send_signal(signal.SIGCONT)
            process.terminate()
            process.wait(20)
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        if process.stdout:
            process.stdout.close()


class RedisServer:
    """As `maxgrad up` runs it. It can be killed, and started again on the same data."""

    def __init__(self, home):
        with_redis = os.environ["PATH"]
        os.environ["PATH"] = path_with_redis()
        try:
            self._command = server_command(home)
        finally:
            os.environ["PATH"] = with_redis
        self.client = connect(Settings(home=home, redis_url=None), timeout=10)
        self.url = f"unix://{self.client.connection_pool.connection_kwargs['path']}"

    def start(self):
        self.process = psutil.Popen(self._command)

        def answers():
            with suppress(Exception):
                return self.client.dbsize() >= 0

        eventually(answers)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        with suppress(psutil.NoSuchProcess):
            self.kill()


@dataclass
class Service:
    url: str
    data_root: Path
    home: Path
    log: Path
    process: psutil.Popen

    def children(self, role):
        """The live processes of "redis", "api" or "worker", as the launcher logged them."""
        started = {line["child_pid"] for line in self.log_lines() if line.get("role") == role}
        return [c for c in self.process.children() if c.pid in started and not is_gone(c)]

    def log_lines(self):
        text = self.log.read_text()
        lines = text[: text.rfind("\n") + 1].splitlines()
        return [json.loads(line) for line in lines if line.startswith("{")]

    def is_ready(self):
        assert not is_gone(self.process), self.log.read_text()
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/readyz").status_code == 200


@contextmanager
def run_service(folder, env=None, workers=1, data_root=None, inside=()):
    """`maxgrad up` on a free port, ready for jobs. `inside` is a command that becomes it."""
    home, log, data_root = folder / "home", folder / "log", data_root or folder / "data"
    data_root.mkdir(parents=True, exist_ok=True)
    command = [*MAXGRAD, "up", "--port", "0", "--data-root", data_root, "--workers", str(workers)]
    with running(
        [*inside, *command], log, environment(home, env), stdout=subprocess.PIPE
    ) as process:
        banner = process.stdout.readline()
        assert banner.startswith("maxgrad is at "), log.read_text()
        service = Service(banner.split()[3], data_root, home, log, process)
        if workers:
            eventually(service.is_ready)
        yield service

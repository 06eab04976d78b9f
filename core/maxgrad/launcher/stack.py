"""Everything that `maxgrad up` runs, for as long as it runs."""

import fcntl
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from joblib import cpu_count
from redis import RedisError

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.jobs.connection import connect
from maxgrad.launcher.children import Child, python_module, stop_all
from maxgrad.launcher.embedded_redis import explain_failed_start, server_command
from maxgrad.launcher.listener import listen, url_of
from maxgrad.settings import Settings
from maxgrad.support.ballast import tend_ballast

_STOP_SECONDS = 8.5
_REDIS_STOP_SECONDS = 1.0  # it has written everything already


@dataclass(frozen=True)
class Stack:
    url: str
    children: list[Child]
    home: Path

    def revive(self) -> None:
        """Call often, from the thread that made the stack."""
        tend_ballast(self.home)
        for child in self.children:
            child.revive()

    def await_api(self, give_up: Callable[[], bool] = lambda: False) -> None:
        """Raises if the API exits before its first answer: a restart would not help."""
        while not give_up():
            if any(child.role == "api" and child.has_exited for child in self.children):
                raise MaxgradError(Code.CANNOT_START, "The API did not start; see above.")
            with (
                suppress(OSError),
                closing(HTTPConnection(urlsplit(self.url).netloc, timeout=1)) as api,
            ):
                api.request("GET", "/healthz")
                api.getresponse()
                return
            time.sleep(0.05)


@contextmanager
def running_stack(settings: Settings, host: str, port: int, workers: int | None) -> Iterator[Stack]:
    """The children read the same environment as `settings` came from."""
    with ExitStack() as cleanup:
        lock = cleanup.enter_context(locked_home(settings.home))
        tend_ballast(settings.home)
        # Opened here, so that callers wait instead of being refused while gunicorn restarts.
        listener = cleanup.enter_context(listen(host, port, settings))
        redis: list[Child] = []
        roles: list[Child] = []
        cleanup.callback(stop_all, redis, _REDIS_STOP_SECONDS)  # last: workers hand jobs back
        cleanup.callback(stop_all, roles, _STOP_SECONDS)

        if settings.redis_url is None:
            # It shares the lock, so that two servers never write the same files.
            redis.append(Child("redis", server_command(settings.home), os.environ, [lock]))
            _wait_for_redis(redis[0], settings)
        api = python_module("maxgrad_service", str(listener.fileno()))
        roles.append(Child("api", api, os.environ, [listener.fileno()]))
        for share in _worker_shares(settings, workers):
            roles.append(Child("worker", python_module("maxgrad_worker"), {**os.environ, **share}))
        yield Stack(url_of(listener), redis + roles, settings.home)


@contextmanager
def locked_home(home: Path) -> Iterator[int]:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = (home / "lock").open("a")
    except OSError as error:
        detail = f"Cannot write to {home}: {error.strerror}. Set another MAXGRAD_HOME."
        raise MaxgradError(Code.BAD_SETTING, detail) from None
    with file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            detail = f"Another 'maxgrad up' is using {home}. Stop it, or set another MAXGRAD_HOME."
            raise MaxgradError(Code.HOME_IN_USE, detail) from None
        yield file.fileno()


def _wait_for_redis(server: Child, settings: Settings) -> None:
    with connect(settings, timeout=1) as redis:
        while not server.has_exited:
            with suppress(RedisError):
                redis.dbsize()  # unlike a ping, it fails while the data is still loading
                return
            time.sleep(0.05)
    raise explain_failed_start(settings.home)


def _worker_shares(settings: Settings, workers: int | None) -> list[dict[str, str]]:
    """Each worker's part of the machine: its share of the cores, and a GPU of its own."""
    gpus = _visible_gpus() if settings.device in ("auto", "cuda") else []
    count = max(len(gpus), 1) if workers is None else workers
    threads = str(settings.threads or max(cpu_count() // max(count, 1), 1))
    shares = [{"MAXGRAD_THREADS": threads} for _ in range(count)]
    for place, share in enumerate(shares if gpus else []):
        share["CUDA_VISIBLE_DEVICES"] = gpus[place % len(gpus)]
    return shares


def _visible_gpus() -> list[str]:
    if "CUDA_VISIBLE_DEVICES" in os.environ:
        return [gpu for gpu in os.environ["CUDA_VISIBLE_DEVICES"].split(",") if gpu]
    if not shutil.which("nvidia-smi"):
        return []
    query = ["nvidia-smi", "--query-gpu=index", "--format=csv,noheader"]
    listed = subprocess.run(query, capture_output=True, text=True)
    return listed.stdout.split() if listed.returncode == 0 else []

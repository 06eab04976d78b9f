"""gunicorn around the app."""

import logging
import os
import resource
import threading
from pathlib import Path
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from maxgrad.jobs.chores import Chore
from maxgrad.jobs.connection import connect, warn_unless_durable
from maxgrad.outgoing.rules import check_listed
from maxgrad.settings import Settings
from maxgrad.storage.database import Database
from maxgrad.storage.store import Store
from maxgrad.support.ballast import tend_ballast
from maxgrad.support.logs import log_as_json
from maxgrad.support.scratch import check_home, remove_abandoned, scratch_folder
from maxgrad_service.connections import CONNECTIONS, THREADS
from maxgrad_service.gate import Gate

_COUNTS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_COUNTS_BYTES = 1 << 20  # twice what every route's series take


class _JsonLogger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        self.loglevel = logging.getLogger().level
        self.error_log.propagate = True  # to our handler, with none of gunicorn's own


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, listener: int) -> None:
        self.settings = settings
        self._options = {
            "bind": f"fd://{listener}",
            "workers": settings.api_processes,
            "worker_class": "maxgrad_service.connections.DeadlineWorker",
            "worker_connections": CONNECTIONS,
            "sendfile": False,  # it would bypass the socket's deadline
            "limit_request_line": 8190,  # the most; a query may hold an image's id
            "threads": THREADS,
            "graceful_timeout": 5,
            "keepalive": 75,  # longer than a load balancer's, so that it is the one to close
            "logger_class": _JsonLogger,
            "control_socket_disable": True,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        Chore(lambda: tend_ballast(self.settings.home), 0.25).start(threading.Event())
        _allocate_counts()
        # Only now: prometheus_client reads its folder's name as it is imported.
        from maxgrad_service.app import create_app

        return create_app(self.settings, chores=True)


def serve(settings: Settings, listener: int) -> None:
    """Answer on an open socket until told to stop."""
    log_as_json(settings.log_level)
    Gate(settings), Store(settings.store_url)  # a faulty setting stops us here, in plain words
    Database(settings)
    check_listed(settings.fetch_hosts)
    tend_ballast(settings.home)
    check_home(settings.home)
    if settings.redis_url:
        warn_unless_durable(connect(settings, timeout=2))
    _allow_many_open_files()
    remove_abandoned(settings.home)  # an earlier run's counts
    with scratch_folder(settings.home) as counts:
        os.environ[_COUNTS_FOLDER] = str(counts)
        _Gunicorn(settings, listener).run()


def _allocate_counts() -> None:
    """prometheus_client maps sparse files, and on a full disk touching a hole kills the process."""
    folder = Path(os.environ[_COUNTS_FOLDER])
    files = [folder / f"{kind}_{os.getpid()}.db" for kind in ("counter", "histogram")]
    try:
        for file in files:
            if not file.exists():  # or it is from an earlier process with this id
                file.with_suffix(".new").write_bytes(bytes(_COUNTS_BYTES))
                file.with_suffix(".new").rename(file)
    except OSError:
        del os.environ[_COUNTS_FOLDER]  # this process then counts in its own memory
        for file in files:
            file.with_suffix(".new").unlink(missing_ok=True)


def _allow_many_open_files() -> None:
    """The usual soft limit is 1,024, and a connection may need a file and a Redis socket too."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 4 * CONNECTIONS if hard == resource.RLIM_INFINITY else min(4 * CONNECTIONS, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))

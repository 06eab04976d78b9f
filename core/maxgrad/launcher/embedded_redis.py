"""The Redis that `maxgrad up` runs when it is given none: always a real server."""

import fcntl
import os
import re
import shlex
import shutil
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.jobs.connection import DURABLE, embedded_socket

_OLDEST = (6, 2)  # the first with BLMOVE, which RQ's reliable pop needs
_INSTALL_SECONDS = 600


def find_server(home: Path) -> Path:
    """From the PATH, else a private copy under `home`, which is installed if need be."""
    for candidate in map(shutil.which, ("redis-server", "valkey-server")):
        if candidate and _is_usable(Path(candidate)):
            return Path(candidate)
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (home / "valkey.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # another process may be half-way through installing it
        return _private_server(home.resolve() / "valkey")


def _private_server(prefix: Path) -> Path:
    private = prefix / "bin" / "valkey-server"
    if _is_usable(private):
        return private
    print(f"No Redis found. Installing conda-forge's valkey-server in {prefix}", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)
    command = [sys.executable, "-P", "-m", "maxgrad.launcher.install_valkey", str(prefix)]
    complaint = "it timed out"
    with suppress(subprocess.TimeoutExpired):
        output = subprocess.run(command, capture_output=True, text=True, timeout=_INSTALL_SECONDS)
        complaint = (
            output.stderr.strip().rpartition("\n")[2] or "the installed program does not run"
        )
    shutil.rmtree(f"{prefix}-downloads", ignore_errors=True)
    if _is_usable(private):  # not the exit status, which can be bad after a good install
        return private
    detail = (
        f"No Redis 6.2 or later was found, and installing one failed ({complaint}). Install one "
        "('apt install redis-server' or 'brew install valkey'), or set MAXGRAD_REDIS_URL."
    )
    raise MaxgradError(Code.NO_REDIS, detail)


def server_command(home: Path) -> list[str]:
    """Durable, with TCP off, on a socket that only this user can reach."""
    folder, socket = home.resolve() / "redis", embedded_socket(home)
    _make_private(folder)
    _make_private(socket.parent)
    options = {
        **DURABLE,
        "dir": str(folder),
        "port": "0",
        "unixsocket": str(socket),
        "unixsocketperm": "700",
        "save": "",
        "logfile": str(folder / "redis.log"),
    }
    flags = [part for name, value in options.items() for part in (f"--{name}", value)]
    return [str(find_server(home)), *flags]


def explain_failed_start(home: Path) -> MaxgradError:
    folder = home.resolve() / "redis"
    log = folder / "redis.log"
    lines = log.read_text(errors="replace").splitlines() if log.exists() else []
    last_run = [line for line in lines if line.startswith(lines[-1].partition(":")[0] + ":")]
    if not any("check-aof" in line for line in last_run):
        return MaxgradError(Code.NO_REDIS, f"The embedded Redis did not start. {log} says why.")
    server = find_server(home)
    checker = server.with_name(server.name.replace("server", "check-aof"))
    # The newest part, and not the manifest: Valkey 9's checker refuses its own base file.
    parts = folder.glob("*/*.incr.aof")
    data = max(parts, key=os.path.getmtime, default=folder / "appendonly.aof")  # Redis 6 has one
    detail = (
        "The embedded Redis's data file is damaged, as after a power cut. "
        f"Make a copy of {folder}, then run this, which cuts the file off at the damage and first "
        f"says how much that loses:\n  {shlex.join([str(checker), '--fix', str(data)])}\n"
        "Then run 'maxgrad up' again."
    )
    return MaxgradError(Code.NO_REDIS, detail)


def _is_usable(server: Path) -> bool:
    try:
        banner = subprocess.run([server, "--version"], capture_output=True, text=True).stdout
    except OSError:
        return False
    version = re.search(r"v=(\d+)\.(\d+)", banner)
    return version is not None and (int(version[1]), int(version[2])) >= _OLDEST


def _make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    found = folder.lstat()
    if found.st_uid != os.getuid() or not stat.S_ISDIR(found.st_mode):
        detail = f"{folder} is not this user's own folder. Remove it, or set another MAXGRAD_HOME."
        raise MaxgradError(Code.BAD_SETTING, detail)
    folder.chmod(0o700)

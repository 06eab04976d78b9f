"""wrk against a running job and against a bare Flask route, in turns, while a worker embeds."""

import re
import shutil
import socket
import subprocess
import sys
from statistics import median

import maxgrad
from maxgrad.settings import Settings
from maxgrad_service.connections import CONNECTIONS as SERVER_CONNECTIONS
from maxgrad_service.connections import THREADS
from rigs.pictures import write_classes
from rigs.processes import environment, eventually, run_service, running

ROUNDS, SECONDS, CONNECTIONS = 5, 4, 16


def measure(folder):
    if not shutil.which("wrk"):
        sys.exit("This needs wrk: apt install wrk")
    env = {"MAXGRAD_SHARD_IMAGES": "100000", "MAXGRAD_API_KEYS": "bench:secret"}
    with (
        run_service(folder, env) as service,
        maxgrad.Client(service.url, "secret") as client,
        socket.create_server(("127.0.0.1", 0)) as listener,
        running(
            gunicorn(listener, "benchmarks.service.bare_app:app"),
            folder / "bare.log",
            environment(folder),
            pass_fds=[listener.fileno()],
        ),
    ):
        job_id = client.submit(write_classes(service.data_root / "set", 5000), upload=False).id
        eventually(lambda: (now := client.job(job_id).progress) and now.stage == "embedding")
        urls = (service.url, f"http://127.0.0.1:{listener.getsockname()[1]}")
        runs = [[_wrk(f"{url}/jobs/{job_id}") for url in urls] for _ in range(ROUNDS)]
        if client.job(job_id).status != "running":
            sys.exit("The job ended before the measurement did; give it more images.")
    ours, bare = ([run[side][0] for run in runs] for side in (0, 1))
    ratios = sorted(mine / theirs for mine, theirs in zip(ours, bare, strict=True))
    yield "polling a running job", f"{median(ours):.0f} requests/s"
    yield "a bare Flask route", f"{median(bare):.0f} requests/s"
    yield "their ratio", f"{median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    yield "errors while polling", sum(run[0][1] for run in runs)


def gunicorn(listener, app):
    """The command for a baseline, served as the API is."""
    return [
        *(sys.executable, "-m", "gunicorn", app),
        *("--bind", f"fd://{listener.fileno()}", "--worker-class", "gthread"),
        *("--workers", str(Settings().api_processes), "--threads", str(THREADS)),
        *("--worker-connections", str(SERVER_CONNECTIONS)),
    ]


def _wrk(url):
    """Requests a second, and errors."""
    command = [
        "wrk",
        "-t1",
        f"-c{CONNECTIONS}",
        f"-d{SECONDS}s",
        "-H",
        "Authorization: Bearer secret",
    ]
    output = subprocess.run([*command, url], capture_output=True, text=True, check=True).stdout
    faults = "".join(re.findall(r"(?:Socket errors|Non-2xx or 3xx responses):(.*)", output))
    rate = float(re.search(r"Requests/sec:\s+([\d.]+)", output)[1])
    return rate, sum(map(int, re.findall(r"\d+", faults)))

"""The API's memory while it builds and sends every export of a large lesson, all at once."""

import io
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
from PIL import Image

from benchmarks.service.watching import api_memory
from rigs.bundles import make_bundle
from rigs.processes import RedisServer, run_service
from rigs.service import Rig
from rigs.stalling import stall

FORMATS = ("csv", "sheet", "zip", "label-studio", "moodle", "anki", "scorm", "html")


def measure(folder, images=2000):
    with RedisServer(folder / "redis") as redis:
        rig = Rig(folder, redis.url)
        job_id = rig.succeed(rig.submit(), _large_bundle(folder / "bundle", images))
        path = f"/jobs/{job_id}/export?format="
        with (
            run_service(folder, {"MAXGRAD_REDIS_URL": redis.url}, workers=0) as service,
            api_memory(service) as memory,
            ThreadPoolExecutor(len(FORMATS)) as threads,
            ExitStack() as stalled,
        ):
            seconds = []
            for _ in range(2):
                for _ in range(3):  # readers that stop
                    stalled.enter_context(
                        stall(service, f"GET {path}html HTTP/1.0\r\n\r\n".encode())
                    )
                started = time.monotonic()
                sizes = list(
                    threads.map(_download, [service.url + path + name for name in FORMATS])
                )
                seconds.append(time.monotonic() - started)
    yield f"the eight exports of a {images:,}-image lesson", f"{sum(sizes) / 1e6:,.0f} MB"
    yield "building and sending them; sending them again", "{:.0f} s; {:.1f} s".format(*seconds)
    yield "the most that this added to an API process", f"{memory.added(memory.peak):.0f} MB"
    yield "the largest process that built one", f"{memory.builder_peak:.0f} MB"


def _large_bundle(folder, images):
    """With pictures of a display copy's size: 1,024 × 768, and about 150 kB."""
    make_bundle(folder, taught=images, quizzed=20, explained=False)
    grain = Image.frombytes("RGB", (128, 96), random.Random(0).randbytes(128 * 96 * 3))
    photo = io.BytesIO()
    grain.resize((1024, 768)).save(photo, "JPEG", quality=60)
    for path in folder.glob("images/*.jpg"):
        path.write_bytes(photo.getvalue() + path.name.encode())  # no two files are the same
    return folder


def _download(url):
    with httpx.stream("GET", url, timeout=None) as response:
        return sum(map(len, response.raise_for_status().iter_raw()))

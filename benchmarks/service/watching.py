"""The resident memory of the API's processes, sampled while something else goes on."""

import threading
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import httpx
import psutil

from maxgrad.settings import Settings
from rigs.processes import eventually


@dataclass
class Megabytes:
    before: dict
    peak: Counter = field(default_factory=Counter)
    after: dict = field(default_factory=dict)
    builder_peak: float = 0
    """The largest of the processes that the API started."""

    def added(self, when):
        return max(when[api] - before for api, before in self.before.items())


@contextmanager
def api_memory(service):
    [gunicorn] = service.children("api")
    eventually(lambda: len(gunicorn.children()) == Settings().api_processes)
    for _ in range(20):  # so that every process has loaded the app
        httpx.get(f"{service.url}/openapi.yaml", timeout=60)
    apis, ended = gunicorn.children(), threading.Event()
    seen = Megabytes(before={api: _resident(api) for api in apis})

    def sample():
        while not ended.wait(0.05):
            for api in apis:
                seen.peak[api] = max(seen.peak[api], _resident(api))
                with suppress(psutil.Error):
                    seen.builder_peak = max([seen.builder_peak, *map(_resident, api.children())])

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield seen
    finally:
        ended.set()
        sampler.join()
    seen.after = {api: _resident(api) for api in apis}


def _resident(process):
    return process.memory_info().rss / 1e6

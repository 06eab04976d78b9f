"""Builds one export and puts it in the store. The API starts one such process for each.

It reads an `Order` from standard input, and prints a problem document if it fails. A process of
its own gives its memory back when it ends, and does not slow the API's threads.
"""

import os
import sys
import tempfile
import threading
from pathlib import Path

from pydantic import BaseModel

from maxgrad.contract.errors import MaxgradError
from maxgrad.exports import write_export
from maxgrad.jobs.files import load_bundle
from maxgrad.storage.store import Store
from maxgrad.support.disk import disk_full

_NICENESS = 5  # learners' answers come first


class Order(BaseModel):
    store_url: str
    bundle: str
    format: str
    language: str | None
    target: str
    scratch: Path


def build(order: Order) -> None:
    store, path = Store(order.store_url), order.scratch / "export"
    tempfile.tempdir = str(order.scratch)  # so that a writer's own files go even after a kill
    try:
        with path.open("w+b") as file:
            write_export(load_bundle(store, order.bundle), order.format, file, order.language)
    except OSError as error:
        raise disk_full(error) or error from None
    store.put(order.target, path)


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # returns when the parent's end of the pipe closes
    os._exit(1)


def main() -> None:
    os.nice(_NICENESS)
    order = Order.model_validate_json(sys.stdin.readline())
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        build(order)
    except MaxgradError as error:
        print(error.problem.model_dump_json())
        sys.exit(1)


if __name__ == "__main__":
    main()

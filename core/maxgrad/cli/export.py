"""`maxgrad export`"""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING

import click

from maxgrad import exports
from maxgrad.cli.options import job_named

if TYPE_CHECKING:
    from maxgrad.bundle import Bundle

server_option = click.option(
    "--server",
    metavar="URL",
    default="http://127.0.0.1:8000",
    show_default=True,
    help="Where the job is. The key is read from MAXGRAD_API_KEY.",
)


@click.command()
@click.argument("job", metavar="JOB_OR_BUNDLE")
@click.option("--format", required=True, help=f"One of: {', '.join(exports.FORMATS)}.")
@click.option("--out", "-o", metavar="FILE", help="Default: a name for the format; - to print it.")
@click.option("--language", metavar="TAG", help="Of the learner's words, such as es or ar.")
@server_option
def export(job: str, format: str, out: str | None, language: str | None, server: str) -> None:
    """Write a lesson as one file.

    JOB_OR_BUNDLE is a job's id or URL, or a folder from 'maxgrad teach --out'.
    """
    # The file is finished before it replaces anything, so that a failed export loses nothing.
    with bundle_of(job, server) as bundle, TemporaryFile() as finished:
        exports.write_export(bundle, format, finished, language)
        finished.seek(0)
        if out == "-":
            shutil.copyfileobj(finished, sys.stdout.buffer)
            return
        path = Path(out or ".")
        if path.is_dir():
            path /= exports.FORMATS[format].filename
        with path.open("wb") as file:
            shutil.copyfileobj(finished, file)
    click.echo(f"Wrote {path}")


@contextmanager
def bundle_of(job: str, server: str) -> Iterator["Bundle"]:
    from maxgrad.bundle import RESULT_FILE, open_bundle

    if remote := job_named(job, server):
        from maxgrad.client import Client

        with Client(remote[0]) as client:
            yield client.bundle(remote[1])
    else:
        yield open_bundle(Path(job).parent if Path(job).name == RESULT_FILE else Path(job))

"""`maxgrad up`, `serve` and `worker`, and the secret that they share."""

import json
import os
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from maxgrad.cli.options import data_root_option, listening_options

if TYPE_CHECKING:
    from maxgrad.settings import Settings


@click.command()
@listening_options
@data_root_option
@click.option("--workers", type=click.IntRange(0), help="Default: one, or one for each GPU.")
def up(
    host: str, port: int, allow_no_keys: bool, data_roots: list[str] | None, workers: int | None
) -> None:
    """Run Redis, the API and workers, until Ctrl-C."""
    from maxgrad.launcher.stack import running_stack
    from maxgrad.support.logs import log_as_json

    settings = settings_for_children(data_roots, allow_no_keys)
    log_as_json(settings.log_level)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with running_stack(settings, host, port, workers) as stack:
        is_stopping = _watch_for_stop()  # from here on, a second Ctrl-C cannot cut the stop short
        stack.await_api(is_stopping)
        click.echo(f"maxgrad is at {stack.url} (its API at {stack.url}/docs). Ctrl-C stops it.")
        while not is_stopping():
            stack.revive()
            time.sleep(0.1)


@click.command()
@listening_options
@data_root_option
def serve(host: str, port: int, allow_no_keys: bool, data_roots: list[str] | None) -> None:
    """Run the API alone."""
    from maxgrad.launcher.listener import listen

    settings = settings_for_children(data_roots, allow_no_keys)
    _require_redis(settings)
    listener = listen(host, port, settings)
    listener.set_inheritable(True)
    _become("maxgrad_service", str(listener.fileno()))


@click.command()
@data_root_option
def worker(data_roots: list[str] | None) -> None:
    """Run one worker alone."""
    _require_redis(settings_for_children(data_roots))
    _become("maxgrad_worker")


@click.command()
def webhook_secret() -> None:
    """Print the secret that signs callbacks."""
    from redis import RedisError

    from maxgrad.courses.upkeep.kept_secrets import KeptSecrets
    from maxgrad.jobs import signing_keys
    from maxgrad.jobs.connection import connect, explain_redis_error
    from maxgrad.settings import load_settings
    from maxgrad.storage.database import Database

    settings = load_settings()
    database, redis = Database(settings), connect(settings, timeout=5)
    try:
        if database.exists:
            click.echo(KeptSecrets(database, redis, settings).for_webhooks())
        else:
            click.echo(signing_keys.webhook_secret(redis, settings))
    except RedisError as error:
        _require_redis(settings)
        raise explain_redis_error(error, settings) from None


def settings_for_children(data_roots: list[str] | None, allow_no_keys: bool = False) -> "Settings":
    """Fold the flags into the environment, which is all that a child process reads."""
    from maxgrad.settings import load_settings

    for root in data_roots or []:
        if "://" not in root and not Path(root).expanduser().is_dir():
            raise click.BadParameter(f"{root} is not a folder.", param_hint="--data-root")
    roots = [
        root if "://" in root else str(Path(root).expanduser().absolute())
        for root in (*load_settings().data_roots, *(data_roots or []))
    ]
    os.environ["MAXGRAD_DATA_ROOTS"] = json.dumps(roots)
    if allow_no_keys:
        os.environ["MAXGRAD_ALLOW_NO_KEYS"] = "true"
    return load_settings()


def _watch_for_stop() -> Callable[[], bool]:
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, lambda received, _: signals.append(received))
    return lambda: bool(signals)


def _require_redis(settings: "Settings") -> None:
    from maxgrad.jobs.connection import embedded_socket

    if settings.redis_url is None and not embedded_socket(settings.home).exists():
        raise click.ClickException(
            "There is no Redis to use. Set MAXGRAD_REDIS_URL, or run 'maxgrad up', which has one."
        )


def _become(module: str, *arguments: str) -> NoReturn:
    from maxgrad.launcher.children import python_module

    os.execv(sys.executable, python_module(module, *arguments))

"""Options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def list_or_none(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> list[str] | None:
    return list(given) or None


def _names_by_code(
    _: click.Context, __: click.Parameter, given: tuple[str, ...]
) -> dict[str, str] | None:
    if not all("=" in pair for pair in given):
        raise click.BadParameter("give each as CODE=NAME.")
    return dict(pair.split("=", 1) for pair in given) or None


def repeated(flag: str, name: str, metavar: str, meaning: str) -> Callable[[Command], Command]:
    return click.option(
        flag, name, metavar=metavar, multiple=True, callback=list_or_none, help=f"{meaning} Repeat."
    )


# Each is named as its field of the request's `dataset`.
dataset_options = _together(
    click.argument("dataset"),
    click.option("--labels", metavar="FILE", help="A label file that goes with DATASET."),
    click.option("--format", help="The dataset's layout, where it cannot be detected."),
    click.option("--image-column", metavar="NAME", help="The table's column of images."),
    click.option("--label-column", metavar="NAME", help="The table's column of labels."),
    repeated("--class", "classes", "NAME", "Use only this class."),
    click.option(
        "--class-name",
        "class_names",
        metavar="CODE=NAME",
        multiple=True,
        callback=_names_by_code,
        help="The name that a learner sees for a code. Repeat.",
    ),
    repeated("--exclude", "exclude", "ID", "Leave this image out."),
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")

listening_options = _together(
    click.option("--host", default="127.0.0.1", show_default=True),
    click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True),
    click.option("--allow-no-keys", is_flag=True, help="Listen beyond loopback without API keys."),
)

data_root_option = repeated("--data-root", "data_roots", "DIR", "A folder that requests may name.")

"""Options that several commands share."""

import re
from collections.abc import Callable
from pathlib import Path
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


def _pairs(
    flag: str,
    name: str,
    metavar: str,
    split: Callable[[str], tuple[str, str, str]],
    meaning: str,
    read: Callable[[str], Any] = str.strip,
) -> Callable[[Command], Command]:
    """A repeated option whose values make up a dict."""

    def to_dict(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> Any:
        parts = [split(pair) for pair in given]
        if not all(separator for _, separator, _ in parts):
            raise click.BadParameter(f"give each as {metavar}.")
        return {key: read(value) for key, _, value in parts} or None

    return click.option(
        flag, name, metavar=metavar, multiple=True, callback=to_dict, help=f"{meaning} Repeat."
    )


def repeated(flag: str, name: str, metavar: str, meaning: str) -> Callable[[Command], Command]:
    return click.option(
        flag, name, metavar=metavar, multiple=True, callback=list_or_none, help=f"{meaning} Repeat."
    )


# Each is named as its field of the request, or of its `dataset`.
dataset_options = _together(
    click.argument("dataset"),
    click.option("--task", help="name (one class an image), all (every class in it) or find."),
    click.option("--labels", metavar="FILE", help="A label file that goes with DATASET."),
    click.option("--format", help="The dataset's layout, where it cannot be detected."),
    click.option("--image-column", metavar="NAME", help="The table's column of images."),
    click.option("--label-column", metavar="NAME", help="The table's column of labels."),
    click.option("--label-separator", metavar="TEXT", help="Between several labels in one cell."),
    click.option("--group-column", metavar="NAME", help="The column that ties related images."),
    repeated("--label-file", "label_files", "NAME", "Read only this label file inside DATASET."),
    click.option("--image-folder", metavar="NAME", help="Use only this folder inside DATASET."),
    click.option("--encoding", help="Of label files and a ZIP's names, such as cp1251."),
    _pairs(
        "--header",
        "headers",
        "NAME:VALUE",
        lambda pair: pair.partition(":"),
        "Sent with downloads, to the dataset's host alone.",
    ),
    click.option("--token", help="For a Label Studio project. Default: LABEL_STUDIO_API_KEY."),
    repeated("--class", "classes", "NAME", "Use only this class."),
    _pairs(
        "--class-name",
        "class_names",
        "CODE=NAME",
        lambda pair: pair.partition("="),
        "The name that a learner sees for a code.",
    ),
    _pairs(
        "--class-group",
        "class_groups",
        "NAME=A,B",
        lambda pair: pair.partition("="),
        "Classes that are taught together.",
        lambda names: [name.strip() for name in names.split(",")],
    ),
    repeated("--exclude", "exclude", "ID", "Leave this image out."),
    # An id may hold a '=', as in `site=3/1.jpg`.
    _pairs(
        "--relabel",
        "relabel",
        "ID=CLASS",
        lambda pair: pair.rpartition("="),
        "Correct this image's label.",
    ),
    repeated("--confirm", "confirm", "ID", "This image's label is right."),
    click.option("--scale", nargs=2, type=float, metavar="BLACK WHITE", help="For over 8 bits."),
    click.option(
        "--band",
        "bands",
        type=int,
        metavar="N",
        multiple=True,
        callback=list_or_none,
        help="Show this band of each TIFF: once for grey, or for red, green and blue.",
    ),
    click.option(
        "--allow-burned-in-text",
        is_flag=True,
        default=None,
        help="You have looked at the DICOM images that may show text, and learners may see them.",
    ),
    click.option("--sample", type=int, metavar="N", help="Use at most N images of each class."),
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")

listening_options = _together(
    click.option("--host", default="127.0.0.1", show_default=True),
    click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True),
    click.option("--allow-no-keys", is_flag=True, help="Listen beyond loopback without API keys."),
)

data_root_option = repeated("--data-root", "data_roots", "DIR", "A folder that requests may name.")


def job_named(text: str, server: str) -> tuple[str, str] | None:
    """The server and the id, for a job's id or its URL in the API or on the page."""
    found = re.fullmatch(r"(?:(https?://[^#]+?)(?:/?#)?/jobs/)?([0-9a-f]{32})", text)
    return (found[1] or server, found[2]) if found and not Path(text).exists() else None

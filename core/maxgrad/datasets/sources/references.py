"""The checks on a request's `dataset` that need neither the network nor any reading."""

import os
from collections.abc import Iterable

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec, InlineItem
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.formats import FOLDER_FORMATS, FORMATS
from maxgrad.datasets.sources.access import Access, scheme_of, shown
from maxgrad.datasets.text import listed, quoted
from maxgrad.outgoing import check_url
from maxgrad.outgoing.urls import parse


def check_references(spec: DatasetSpec, access: Access) -> None:
    check_dataset(spec, access)
    check_items(spec.items or (), access)


def check_dataset(spec: DatasetSpec, access: Access) -> None:
    if spec.format is not None and spec.format not in FORMATS:
        raise MaxgradError(
            Code.UNKNOWN_FORMAT,
            f"There is no format {quoted(spec.format)}. Leave 'dataset.format' out to have it "
            f"detected, or give one of {listed(FORMATS, len(FORMATS))}.",
        )
    if spec.labels and (spec.items is not None or spec.format in FOLDER_FORMATS):
        other = "inline 'items'" if spec.uri is None else f"the format {spec.format!r}"
        raise MaxgradError(
            Code.INVALID_REQUEST, f"'dataset.labels' cannot go with {other}. Leave one of them out."
        )
    for uri in filter(None, (spec.uri, spec.labels)):
        _check(uri, access)


def check_items(items: Iterable[InlineItem], access: Access) -> None:
    """An image that is gone is skipped and named later, unless they all are."""
    first_missing, any_found = None, False
    allowed_folders: set[str] = set()
    for item in items:
        folder, _, name = item.uri.rpartition("/")
        # Resolving a path costs a system call for each of its parts, so it is done once a folder.
        if folder in allowed_folders and name != ".." and not os.path.islink(item.uri):  # noqa: PTH114
            continue
        try:
            _check(item.uri, access)
        except MaxgradError as error:
            if error.code != Code.PATH_NOT_FOUND:
                raise
            first_missing = first_missing or error
        else:
            any_found = True
            if item.uri.startswith("/") and access.allows(os.path.realpath(folder + "/")):
                allowed_folders.add(folder)
    if first_missing and not any_found:
        raise first_missing


def upload_ids(spec: DatasetSpec) -> set[str]:
    uris = [spec.uri or "", spec.labels or "", *(item.uri for item in spec.items or ())]
    return {uri[len("upload:") :] for uri in uris if uri[:7].lower() == "upload:"}


def _check(uri: str, access: Access) -> None:
    match scheme_of(uri):
        case "file":
            access.local_path(uri)
        case "s3":
            access.s3_key(uri)
        case "web" if access.confined:
            check_url(uri, access.settings)
        case "web":
            parse(uri)
        case "demo" if uri != "demo:moths":
            raise MaxgradError(Code.BAD_URI, f"There is no demo {shown(uri)}. Try 'demo:moths'.")

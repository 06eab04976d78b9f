"""What a request's `dataset` itself names: checks that need no reading, and its inline items."""

import os
from collections.abc import Iterable, Sequence

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec, InlineItem
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.demo import DEMOS
from maxgrad.datasets.formats import FORMATS, IN_PATHS
from maxgrad.datasets.formats.reading import Reading
from maxgrad.datasets.formats.tables.plan import unknown_splits
from maxgrad.datasets.items import Entry
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.paths import split_mentioned
from maxgrad.datasets.sources.access import Access, scheme_of, shown
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.text import as_typed, clean_label, listed, quoted
from maxgrad.datasets.workspace import Workspace
from maxgrad.outgoing import check_url
from maxgrad.outgoing.label_studio import is_project
from maxgrad.outgoing.urls import parse
from maxgrad.support.redaction import redact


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
    if spec.items is not None or spec.format in IN_PATHS:
        other = "inline 'items'" if spec.uri is None else f"the format {spec.format!r}"
        unused = ["labels", "label_files", "label_column", "image_column", "label_separator"]
        for name in unused + ["format", "image_folder", "group_column"] * (spec.uri is None):
            if getattr(spec, name):
                detail = f"'dataset.{name}' cannot go with {other}. Leave one of them out."
                raise MaxgradError(Code.INVALID_REQUEST, detail)
    if spec.token and not is_project(spec.uri or ""):
        detail = "'dataset.token' goes with a Label Studio project's address, ending /projects/7."
        raise MaxgradError(Code.INVALID_REQUEST, detail)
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
        case "demo" if uri not in DEMOS:
            raise MaxgradError(Code.BAD_URI, f"There is no demo {shown(uri)}. Try {listed(DEMOS)}.")


def read_inline_items(items: Sequence[InlineItem], source: UriSource, work: Workspace) -> Reading:
    check_image_count(len(items), work.settings)
    check_items(items, work.access)
    entries = []
    uris: dict[str, str] = {}
    for item in items:
        if item.id and uris.setdefault(item.id, item.uri) != item.uri:
            detail = f"Two items have the id {quoted(item.id)}. Give each image an id of its own."
            raise MaxgradError(Code.DUPLICATE_ID, detail)
        id = item.id or as_typed(redact(item.uri))
        if label := clean_label(item.label):
            split = split_mentioned(item.split or "")
            entries.append(Entry(id, label, source, item.uri, split, group=item.group or None))
        else:
            work.skip_log.skip(id, "unlabelled", "Its label is blank.")
    work.skip_log.warnings += unknown_splits([item.split for item in items if item.split])
    return Reading(format="items", entries=entries)

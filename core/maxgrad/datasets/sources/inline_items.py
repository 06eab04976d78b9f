"""A dataset that the request itself lists, in `dataset.items`."""

from collections.abc import Sequence

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import InlineItem
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.entries import Entry, Labelled
from maxgrad.datasets.formats.table import unknown_splits
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.paths import split_mentioned
from maxgrad.datasets.sources.references import check_items
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.text import as_typed, clean_label, quoted
from maxgrad.datasets.workspace import Workspace
from maxgrad.support.redaction import redact


def read_inline_items(items: Sequence[InlineItem], source: UriSource, work: Workspace) -> Labelled:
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
    return Labelled("items", entries)

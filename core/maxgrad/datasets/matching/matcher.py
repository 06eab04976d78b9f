"""From a label file's rows to files. A name that could mean two is reported, never guessed."""

import base64
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import urljoin

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.entries import Entry, Source
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import LabelRow, SkipReason
from maxgrad.datasets.matching.finder import Finder, NameMatch, climbs, path_of
from maxgrad.datasets.matching.name_patterns import NamePatterns
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.sources.access import has_scheme, scheme_of
from maxgrad.datasets.sources.embedded import EmbeddedImage
from maxgrad.datasets.sources.opening import Opened
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.text import as_typed, listed
from maxgrad.support.redaction import redact

MISSING = SkipReason("missing", "No file of the dataset has this name.")
_OUTSIDE = SkipReason(
    "outside_dataset",
    "The path leads out of the dataset. To follow such paths, give the label file alone as 'uri'.",
)
_FETCHABLE = re.compile(r"(?:https?|s3)://", re.IGNORECASE)
_LABEL_STUDIO_PATH = re.compile(r"(?:https?://[^/]+)?/data/(?:upload/\d+/|local-files/?\?d=)")

Embedded = Callable[[], Mapping[str, Source]]
"""Gives the images that lie inside the dataset's own label files, by id."""


@dataclass(frozen=True, slots=True)
class _Location:
    source: Source
    name: str
    id: str


@dataclass
class Matched:
    entries: list[Entry] = field(default_factory=list)
    named: set[str] = field(default_factory=set)
    """The files of the tree that the rows name, with a usable label or without."""
    skip_log: SkipLog = field(default_factory=SkipLog)
    found: int = 0
    """How many rows found their image."""
    namesakes: Sequence[str] = ()
    """The files that the first ambiguous name fits."""


class Matcher:
    def __init__(
        self, opened: Opened, finder: Finder, uri_source: UriSource, embedded: Embedded = dict
    ) -> None:
        self.finder = finder
        self._embedded = cache(embedded)
        self._tree = opened.tree
        self._work = opened.tree.work
        self._lone_file = opened.lone_file
        self._uri_source = uri_source

    def match(self, rows: Sequence[LabelRow], file: LabelFile) -> Matched:
        located: dict[str, _Location | NameMatch | SkipReason] = {}
        for number, row in enumerate(rows, 1):
            if row.content is None and row.reference not in located:
                located[row.reference] = self._locate(row.reference, file, number)
        matches = (place for place in located.values() if isinstance(place, NameMatch))
        patterns = NamePatterns(rows, matches, self.finder, file.split)

        matched = Matched()
        for row in rows:
            place = located.get(row.reference, MISSING)
            if row.content:
                place = _Location(row.content, row.reference, row.reference)
            elif isinstance(place, NameMatch):
                names = patterns.narrow(place, row)
                matched.named.update(names)
                if len(names) > 1:
                    matched.namesakes = matched.namesakes or names
                place = self._one_of(names, row.reference, file)
            _record(row, place, file, matched)
        return matched

    def _locate(
        self, reference: str, file: LabelFile, number: int
    ) -> _Location | NameMatch | SkipReason:
        if reference[:5].lower() == "data:":
            return self._decoded(reference, file, number)
        if self._lone_file and (place := self._from_lone_file(reference, self._lone_file)):
            return place
        return self.finder.find(reference, file.folder)

    def _one_of(
        self, names: Sequence[str], reference: str, file: LabelFile
    ) -> _Location | SkipReason:
        if len(names) == 1:
            return _Location(self._tree, names[0], names[0])
        if names:
            return SkipReason("ambiguous_name", f"The name fits several files: {listed(names, 3)}.")
        if source := self._embedded().get(reference):
            return _Location(source, reference, reference)
        if _LABEL_STUDIO_PATH.match(reference):
            return MISSING
        if _FETCHABLE.match(reference):
            return self._by_uri(reference)
        leads_out = path_of(f"{file.folder or '.'}/{reference}").startswith("../")
        return _OUTSIDE if leads_out and self._lone_file is None else MISSING

    def _from_lone_file(self, reference: str, uri: str) -> _Location | SkipReason | None:
        """A label file given alone may name whatever the caller could have named."""
        if _LABEL_STUDIO_PATH.match(reference):
            return None
        if _FETCHABLE.match(reference):
            return self._by_uri(reference)
        path, scheme = path_of(reference), scheme_of(uri)
        if scheme == "web" and not has_scheme(reference):
            relative = as_typed(reference).replace("\\", "/").replace("#", "%23")
            try:
                return _Location(self._uri_source, urljoin(uri, relative), path.partition("?")[0])
            except ValueError:
                return MISSING
        if scheme in ("web", "s3") or not climbs(path) or self.finder.exactly(reference, ""):
            return None
        if has_scheme(reference) and not reference.lower().startswith("file:"):
            return None
        whole = path if scheme == "upload" else os.path.join(self._tree.shown, path)  # noqa: PTH118
        try:
            self._work.access.local_path(whole)
        except MaxgradError as error:
            # The path may be from another machine, with the images lying beside the file.
            if error.code == Code.OUTSIDE_DATA_ROOTS and not self.finder.find(reference, "").names:
                return SkipReason(error.code, "The path is outside the data roots.")
            return None
        return _Location(self._uri_source, whole, path)

    def _by_uri(self, uri: str) -> _Location:
        return _Location(self._uri_source, uri, as_typed(redact(uri)))

    def _decoded(self, uri: str, file: LabelFile, number: int) -> _Location | SkipReason:
        try:
            content = base64.b64decode(uri.partition(";base64,")[2])
        except ValueError:
            return SkipReason("unreadable", "The data URI is not valid base64.")
        id = f"{file.name}#{number}"
        return _Location(EmbeddedImage(self._work.keep(content), f"{file.uri}#{number}"), id, id)


def _record(
    row: LabelRow, place: _Location | SkipReason, file: LabelFile, matched: Matched
) -> None:
    if isinstance(place, SkipReason):
        reason = row.label if isinstance(row.label, SkipReason) else place
        matched.skip_log.skip(redact(row.reference), reason.code, reason.detail)
        return
    matched.found += 1
    if isinstance(row.label, SkipReason):
        matched.skip_log.skip(place.id, row.label.code, row.label.detail)
        return
    split = row.split or file.split
    matched.entries.append(
        Entry(place.id, row.label, place.source, place.name, split, row.box, row.frame, row.group)
    )

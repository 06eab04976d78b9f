"""From a label file's claims to files. A name that could mean two is reported, never guessed."""

import base64
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import urljoin

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.entries import Entry, Source
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import Fault, LabelRow
from maxgrad.datasets.matching.finder import Finder, Fit, climbs, path_of
from maxgrad.datasets.matching.name_patterns import NamePatterns
from maxgrad.datasets.names import as_typed, listed
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.sources.access import has_scheme, scheme_of
from maxgrad.datasets.sources.embedded import EmbeddedImage
from maxgrad.datasets.sources.opening import Opened
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.support.redaction import redact

MISSING = Fault("missing", "No file of the dataset has this name.")
_OUTSIDE = Fault(
    "outside_dataset",
    "The path leads out of the dataset. To follow such paths, give the label file alone as 'uri'.",
)
_FETCHABLE = re.compile(r"(?:https?|s3)://", re.IGNORECASE)
_LABEL_STUDIO_PATH = re.compile(r"(?:https?://[^/]+)?/data/(?:upload/\d+/|local-files/?\?d=)")


@dataclass(frozen=True, slots=True)
class _Place:
    source: Source
    name: str
    id: str


@dataclass
class Matched:
    entries: list[Entry] = field(default_factory=list)
    named: set[str] = field(default_factory=set)
    """The files of the tree that the claims speak of, with a usable label or without."""
    skip_log: SkipLog = field(default_factory=SkipLog)
    found: int = 0


class Matcher:
    def __init__(self, opened: Opened, uri_source: UriSource) -> None:
        self.finder = Finder(opened.tree)
        self._tree = opened.tree
        self._work = opened.tree.work
        self._lone_file = opened.lone_file
        self._uri_source = uri_source

    def match(self, claims: Sequence[LabelRow], file: LabelFile) -> Matched:
        located: dict[str, _Place | Fit | Fault] = {}
        for number, claim in enumerate(claims, 1):
            if claim.content is None and claim.reference not in located:
                located[claim.reference] = self._locate(claim.reference, file, number)
        fits = (fit for fit in located.values() if isinstance(fit, Fit))
        habits = NamePatterns(claims, fits, self.finder, file.split)

        matched = Matched()
        for claim in claims:
            place = located.get(claim.reference, MISSING)
            if claim.content:
                place = _Place(claim.content, claim.reference, claim.reference)
            elif isinstance(place, Fit):
                place = self._settle(claim, habits.narrow(place, claim), file, matched)
            if isinstance(place, Fault):
                fault = claim.label if isinstance(claim.label, Fault) else place
                matched.skip_log.skip(redact(claim.reference), fault.code, fault.detail)
                continue
            matched.found += 1
            if isinstance(claim.label, Fault):
                matched.skip_log.skip(place.id, claim.label.code, claim.label.detail)
            else:
                split = claim.split or file.split
                matched.entries.append(
                    Entry(
                        place.id,
                        claim.label,
                        place.source,
                        place.name,
                        split,
                        claim.box,
                        claim.frame,
                    )
                )
        return matched

    def _locate(self, reference: str, file: LabelFile, number: int) -> _Place | Fit | Fault:
        if reference[:5].lower() == "data:":
            return self._decoded(reference, file, number)
        if self._lone_file and (place := self._from_lone_file(reference, self._lone_file)):
            return place
        return self.finder.find(reference, file.folder)

    def _settle(
        self, claim: LabelRow, names: Sequence[str], file: LabelFile, matched: Matched
    ) -> _Place | Fault:
        matched.named.update(names)
        if len(names) == 1:
            return _Place(self._tree, names[0], names[0])
        if names:
            return Fault("ambiguous_name", f"The name fits several files: {listed(names, 3)}.")
        reference = claim.reference
        if _LABEL_STUDIO_PATH.match(reference):
            return MISSING
        if _FETCHABLE.match(reference):
            return self._by_uri(reference)
        if self._lone_file is None and path_of(f"{file.folder or '.'}/{reference}").startswith(
            "../"
        ):
            return _OUTSIDE
        return MISSING

    def _from_lone_file(self, reference: str, uri: str) -> _Place | Fault | None:
        """A label file given alone may name whatever the caller could have named."""
        if _LABEL_STUDIO_PATH.match(reference):
            return None
        if _FETCHABLE.match(reference):
            return self._by_uri(reference)
        path, scheme = path_of(reference), scheme_of(uri)
        if scheme == "web" and not has_scheme(reference):
            relative = as_typed(reference).replace("\\", "/").replace("#", "%23")
            try:
                return _Place(self._uri_source, urljoin(uri, relative), path.partition("?")[0])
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
                return Fault(error.code, "The path is outside the data roots.")
            return None
        return _Place(self._uri_source, whole, path)

    def _by_uri(self, uri: str) -> _Place:
        return _Place(self._uri_source, uri, as_typed(redact(uri)))

    def _decoded(self, uri: str, file: LabelFile, number: int) -> _Place | Fault:
        try:
            content = base64.b64decode(uri.partition(";base64,")[2])
        except ValueError:
            return Fault("unreadable", "The data URI is not valid base64.")
        id = f"{file.name}#{number}"
        return _Place(EmbeddedImage(self._work.keep(content), f"{file.uri}#{number}"), id, id)

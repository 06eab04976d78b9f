"""From a label file's rows to files. A name that could mean two is reported, never guessed."""

import base64
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from urllib.parse import urljoin

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.reading import Ambiguous, NotLabels, Reading, SkipReason, offer
from maxgrad.datasets.items import Entry, Source
from maxgrad.datasets.matching.finder import Finder, NameMatch, climbs, path_of
from maxgrad.datasets.matching.name_patterns import NamePatterns
from maxgrad.datasets.paths import shared_folder
from maxgrad.datasets.sources.access import has_scheme, scheme_of
from maxgrad.datasets.sources.opening import Opened
from maxgrad.datasets.sources.tree import EmbeddedImage
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.text import as_typed, listed, quoted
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

    def match(self, reading: Reading, file: LabelFile, must_find: bool = False) -> Reading:
        """The reading with an entry for each label in place of its rows."""
        rows, located = reading.rows, dict[str, _Location | NameMatch | SkipReason]()
        for number, row in enumerate(rows, 1):
            if row.content is None and row.reference not in located:
                located[row.reference] = self._locate(row.reference, file, number)
        matches = [found for found in located.values() if isinstance(found, NameMatch)]
        # `7` does not mean `007.png` if that file has a row of its own.
        spelt = {name for found in matches if not found.is_renumbered for name in found.names}
        flawed: set[str] = set()
        patterns = NamePatterns(rows, matches, self.finder, file.split)

        matched, hits, namesakes = (
            replace(reading, rows=(), entries=[], named=set()),
            0,
            list[str](),
        )
        for row in rows:
            at, labels = located.get(row.reference, MISSING), row.labels
            if row.content:
                at = _Location(row.content, row.reference, row.reference)
            elif isinstance(at, NameMatch):
                is_taken = at.is_renumbered and not spelt.isdisjoint(at.names)
                names = () if is_taken else patterns.narrow(at, row)
                matched.named.update(names)
                namesakes = namesakes or list(names if len(names) > 1 else ())
                at = self._one_of(names, row.reference, file)
            if isinstance(at, SkipReason):
                reason = labels if isinstance(labels, SkipReason) else at
                matched.log.skip(redact(row.reference), reason.code, reason.detail)
                continue
            hits += 1
            if isinstance(at.source, EmbeddedImage):
                matched.named.add(at.id)
            if isinstance(labels, SkipReason) and labels.labels and self._work.task == "all":
                labels = labels.labels
            if isinstance(labels, SkipReason):
                flawed.add(at.id)
                matched.log.skip(at.id, labels.code, labels.detail)
                continue
            rest = at.source, at.name, row.split or file.split, row.box, row.frame, row.group
            matched.entries += (Entry(at.id, label, *rest) for label in labels or ("",))
        if self._work.task != "name":  # A learner would be marked wrong for what was skipped.
            matched.entries = [entry for entry in matched.entries if entry.id not in flawed]
        if must_find:
            _refuse_few_matches(reading, hits, namesakes, file)
        return matched

    def _locate(
        self, reference: str, file: LabelFile, number: int
    ) -> _Location | NameMatch | SkipReason:
        if reference[:5].lower() == "data:":
            return self._decoded(reference, file, number)
        if self._lone_file and (found := self._from_lone_file(reference, self._lone_file)):
            return found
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


def _refuse_few_matches(reading: Reading, hits: int, namesakes: list[str], file: LabelFile) -> None:
    skipped, name = reading.log.skipped(), quoted(file.name)
    if skipped.by_code.get("ambiguous_name", 0) > hits:
        example = next(item for item in skipped.items if item.code == "ambiguous_name")
        start = shared_folder(namesakes)
        rests = (namesake[len(start) :].partition("/") for namesake in namesakes)
        folders = dict.fromkeys(start + top for top, slash, _ in rests if slash)
        raise Ambiguous(
            f"Most names in {name} are ambiguous, such as {quoted(example.id)}. {example.detail} "
            "Set 'dataset.image_folder' to the folder that it describes, or give that folder as "
            "'uri', and the file as 'labels'.",
            [offer(f"The images in {quoted(folder)}", image_folder=folder) for folder in folders],
        )
    if hits:
        return
    row = next((row for row in reading.rows if not isinstance(row.labels, SkipReason)), None)
    if row is None:
        why = f" {skipped.items[0].detail}" if skipped.items else ""
        raise NotLabels(f"No row of {name} has both an image and a label.{why}")
    cause = "Some tools' exports hold no images."
    if "outside_data_roots" in skipped.by_code:
        cause = "They lie outside the data roots."
    raise MaxgradError(
        Code.NO_IMAGES,
        f"None of the images that {name} names were found, such as "
        f"{quoted(redact(row.reference))}. {cause} Give the folder or archive of images as "
        "'dataset.uri', and the label file as 'dataset.labels'.",
    )

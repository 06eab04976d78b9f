"""Images that lie inside a dataset's own label files, so that another file can label them."""

import hashlib
from collections import Counter
from typing import cast

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.detection.candidates import parse_label_files
from maxgrad.datasets.entries import Source
from maxgrad.datasets.formats.label_file import label_files_in
from maxgrad.datasets.matching.matcher import Matcher
from maxgrad.datasets.paths import suffix_of
from maxgrad.datasets.sources.embedded import EmbeddedImage


def embedded_images(matcher: Matcher) -> dict[str, Source]:
    """By the ids that results give them, such as `train.parquet#12`."""
    tree = matcher.finder.tree
    files = [f for f in label_files_in(tree) if not tree.images or suffix_of(f.name) == ".parquet"]
    spec = DatasetSpec(uri=tree.shown)
    parsed = parse_label_files(files, spec, matcher)
    # Where the label column is in question, any answer gives the same images.
    if question := next((error for error in parsed.errors.values() if error.choices), None):
        answer = cast(dict[str, str], question.choices[0].fields["dataset"])
        parsed = parse_label_files(files, spec.model_copy(update=answer), matcher)
    entries = [entry for found in parsed.candidates for entry in found.matched.entries]
    sources = {(e.id, e.source) for e in entries if isinstance(e.source, EmbeddedImage)}
    counts = Counter(id for id, _ in sources)
    # Two images of one name are told apart by the start of their digests.
    return {id if counts[id] == 1 else f"{id}#{_digest(s)[:12]}": s for id, s in sources}


def _digest(source: Source) -> str:
    return hashlib.sha256(source.fetch("").read_bytes()).hexdigest()

"""From an opened dataset to its labelled images.

1. `candidates` parses each label file, and matches its names to the images.
2. `choice` picks the source of the labels: some of those files, or the folders.
3. `outcome` makes the entries, and counts whatever was left out.
"""

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.detection.candidates import parse_label_files
from maxgrad.datasets.detection.choice import choose_source
from maxgrad.datasets.detection.outcome import labelled_by
from maxgrad.datasets.entries import Labelled
from maxgrad.datasets.sources.opening import Opened
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.workspace import Workspace


def detect(opened: Opened, spec: DatasetSpec, uri_source: UriSource, work: Workspace) -> Labelled:
    parsed = parse_label_files(opened, spec, uri_source)
    source = choose_source(parsed, opened, spec, work.skip_log)
    return labelled_by(source, opened)

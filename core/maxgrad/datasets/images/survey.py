"""What holds for a dataset's pictures as a whole: one scale, and what their owner should know."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.pictures import ALL_VALUES, BurnedInText, PictureOptions, PictureReport
from maxgrad.datasets.images.opening import may_be_raster, open_file
from maxgrad.datasets.images.rasters import Raster
from maxgrad.datasets.images.scales import Ends, scale_for
from maxgrad.datasets.items import Dataset, Item, UnreadableImage, View
from maxgrad.datasets.signatures import HEAD_BYTES, image_format
from maxgrad.datasets.text import listed
from maxgrad.settings import Settings
from maxgrad.support.progress import Progress

_FILES_MEASURED, _FEWEST_OF_A_CLASS = 120, 3
_MOST_IDS = 100

Scale = Mapping[str, Sequence[float]]


@dataclass(frozen=True, slots=True)
class _Header:
    kinds: tuple[str, ...] = ()
    """Those of its values that need the dataset's scale."""
    bands: tuple[int, ...] = ()
    """The request's, if they are for this kind of file."""
    left_out: str | None = None
    may_show_text: bool = False
    fault: UnreadableImage | None = None


def survey_pictures(
    dataset: Dataset,
    options: PictureOptions,
    settings: Settings,
    progress: Progress,
    earlier_scale: Scale | None = None,
) -> Dataset:
    """The dataset with its report on the pictures, and a `View` on each item that needs one.

    The request's scale comes first, then `earlier_scale`. Other kinds of values are measured.
    """
    headers: dict[Path, _Header] = {}
    for path in dict.fromkeys(item.path for item in (*dataset.items, *dataset.other_items)):
        if header := _header(path, tuple(options.bands), settings):
            headers[path] = header
        progress.check()
    found = [(item, headers[item.path]) for item in dataset.items if item.path in headers]
    kinds = sorted({kind for _, header in found for kind in header.kinds})
    _check_options(options, kinds, [header for _, header in found])

    scale: dict[str, Ends] = {}
    for given in (earlier_scale or {}, options.scale):
        for kind in kinds:
            if ends := given.get(kind, given.get(ALL_VALUES)):
                scale[kind] = (ends[0], ends[1])
    scale |= _measure(found, set(kinds) - scale.keys(), settings, progress)

    def with_view(item: Item) -> Item:
        if not (header := headers.get(item.path)) or not (header.kinds or header.bands):
            return item
        own = tuple((kind, scale[kind]) for kind in header.kinds if kind in scale)
        return replace(item, view=View(header.bands, own))

    with_text = sorted(item.id for item, header in found if header.may_show_text)
    text = BurnedInText(
        count=len(with_text), ids=with_text[:_MOST_IDS], allowed=options.allow_burned_in_text
    )
    report = PictureReport(
        scale={kind: list(scale[kind]) for kind in sorted(scale)},
        burned_in_text=text if with_text else None,
    )
    return replace(
        dataset,
        items=tuple(map(with_view, dataset.items)),
        other_items=tuple(map(with_view, dataset.other_items)),
        pictures=report,
        warnings=(*dataset.warnings, *_warnings(found, report)),
    )


def _header(path: Path, bands: tuple[int, ...], settings: Settings) -> _Header | None:
    """None for an ordinary photo. A file that cannot be read is reported when it is decoded."""
    try:
        with path.open("rb", buffering=0) as file:
            head = file.read(HEAD_BYTES)
    except OSError:
        return None
    if not may_be_raster(head):
        return None
    bands = bands if image_format(head) == "TIFF" else ()
    try:
        with open_file(path, settings, bands) as opened:
            if isinstance(opened, Raster):
                return _Header(tuple(opened.kinds), bands, opened.left_out, opened.may_show_text)
            return _Header(left_out=opened.info.get("left_out"))
    except UnreadableImage as fault:
        return _Header(bands=bands, fault=UnreadableImage(fault.code, fault.detail))


def _check_options(options: PictureOptions, kinds: list[str], headers: list[_Header]) -> None:
    if options.bands and not any(header.bands and not header.fault for header in headers):
        faults = (header.fault.detail for header in headers if header.fault and header.bands)
        cause = next(faults, "It is for grey and RGB TIFF files, and the dataset has none.")
        detail = f"'dataset.bands' fits no image. {cause} Change it, or leave it out."
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    if options.scale and not kinds:
        detail = (
            "'dataset.scale' fits no image: each has 8 bits or a DICOM window of its own. "
            "Leave it out."
        )
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    if unknown := sorted(options.scale.keys() - {ALL_VALUES, *kinds}):
        detail = f"'dataset.scale' names {listed(unknown)}. The dataset has {listed(kinds)}."
        raise MaxgradError(Code.INVALID_REQUEST, detail)


def _measure(
    found: Sequence[tuple[Item, _Header]], kinds: set[str], settings: Settings, progress: Progress
) -> dict[str, Ends]:
    """On the first files of each class. Items lie in the order of their digests: a fair sample."""
    each = max(
        _FILES_MEASURED // max(1, len({item.classes[:1] for item, _ in found})), _FEWEST_OF_A_CLASS
    )
    samples: dict[str, dict[tuple[str, ...], list[Ends]]] = {
        kind: defaultdict(list) for kind in kinds
    }
    measured: dict[Path, dict[str, Ends]] = {}
    for item, header in found:
        wanted = [kind for kind in header.kinds if kind in kinds]
        if not (wanted := [kind for kind in wanted if len(samples[kind][item.classes[:1]]) < each]):
            continue
        if item.path not in measured:
            measured[item.path] = {}
            with suppress(UnreadableImage), open_file(item.path, settings, header.bands) as raster:
                if isinstance(raster, Raster):
                    measured[item.path] = raster.measure(raster.read())
            progress.check()
        for kind in measured[item.path].keys() & wanted:
            samples[kind][item.classes[:1]].append(measured[item.path][kind])
    by_kind = {kind: [it for it in sample.values() if it] for kind, sample in samples.items()}
    return {kind: scale_for(classes) for kind, classes in by_kind.items() if classes}


def _warnings(found: Sequence[tuple[Item, _Header]], report: PictureReport) -> Iterator[Notice]:
    partial: dict[str, list[str]] = defaultdict(list)
    for item, header in found:
        if header.left_out:
            partial[header.left_out].append(item.id)
    for what, ids in partial.items():
        remedy = " 'dataset.bands' chooses which to show." if "frames" not in what else ""
        detail = f"{what.capitalize()} are left out of {listed(sorted(ids), 3)}.{remedy}"
        yield Notice(code="layers_left_out", detail=detail)
    try:
        report.check_learners_may_see()
    except MaxgradError as refusal:
        yield Notice(code=refusal.code, detail=refusal.detail)

"""A DICOM file's first frame, as a viewer shows it. Only pixels come out: no tag is kept."""

from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from maxgrad.contract.codes import Code
from maxgrad.datasets.images.rasters import EIGHT_BITS, Raster, with_gaps
from maxgrad.datasets.images.scales import Ends, Values
from maxgrad.datasets.items import UnreadableImage
from maxgrad.datasets.limits import check_pixels
from maxgrad.settings import Settings

if TYPE_CHECKING:
    from pydicom import Dataset

# Ultrasound (multi-frame and single), and secondary capture, each with its variants.
_CLASSES_WITH_TEXT = tuple(f"1.2.840.10008.5.1.4.1.1.{number}." for number in (3, 6, 7))
_MODALITIES_WITH_TEXT = ("US", "IVUS", "SC", "DOC")
_SPACINGS = ("PixelSpacing", "ImagerPixelSpacing", "NominalScannedPixelSpacing", "PixelAspectRatio")
_MOST_OBLONG = 20  # beyond this, the tags are at fault


def check_dicom_extra() -> None:
    if find_spec("pydicom") is None:
        detail = "Reading DICOM needs the dicom extra: pip install '.[dicom]'."
        raise UnreadableImage(Code.MISSING_EXTRA, detail)


def dicom_raster(file: BinaryIO, settings: Settings) -> Raster:
    check_dicom_extra()
    from pydicom import dcmread

    tags = dcmread(file, force=True)
    if not any(name in tags for name in ("PixelData", "FloatPixelData", "DoubleFloatPixelData")):
        detail = "The DICOM file holds no picture. It may be a report or an index, or be cut short."
        raise UnreadableImage("not_an_image", detail)
    check_pixels(int(tags.Columns), int(tags.Rows), settings)
    return Raster(
        read=lambda: _values(tags),
        ends=_ends(tags),
        is_inverted=tags.PhotometricInterpretation == "MONOCHROME1",
        profile=tags.get("ICCProfile"),
        pixel_height=_pixel_height(tags),
        left_out="further frames" if (tags.get("NumberOfFrames") or 1) > 1 else None,
        may_show_text=_may_show_text(tags),
    )


def _ends(tags: "Dataset") -> list[Ends | str]:
    if tags.PhotometricInterpretation == "PALETTE COLOR":
        return [EIGHT_BITS] * 3
    if tags.SamplesPerPixel == 3:
        return [(0, 2**tags.BitsStored - 1)] * 3
    if window := _window(tags):
        return [window]
    if tables := tags.get("VOILUTSequence"):
        return [(0, 2 ** tables[0].LUTDescriptor[2] - 1)]
    if tags.get("BitsStored") == 8 and not tags.PixelRepresentation and not _is_rescaled(tags):
        return [EIGHT_BITS]
    return [f"DICOM {str(tags.get('Modality') or '')[:16]}".strip()]


def _values(tags: "Dataset") -> Values:
    """Grey values are in the units of the window, such as Hounsfield's."""
    from pydicom.pixels import apply_color_lut, apply_modality_lut, apply_voi_lut

    pixels = _first_frame(tags)
    if tags.PhotometricInterpretation == "PALETTE COLOR":
        colours = apply_color_lut(pixels, tags)[..., :3]
        return with_gaps(colours / (257 if colours.itemsize > 1 else 1))
    if pixels.ndim == 3:
        return with_gaps(pixels)
    values = apply_modality_lut(pixels, _holder(tags, "PixelValueTransformationSequence"))
    if tags.get("VOILUTSequence") and not _window(tags):
        values = apply_voi_lut(values.round().astype(int), tags)
    return with_gaps(values, _padding(pixels, tags))[..., None]


def _first_frame(tags: "Dataset") -> NDArray[Any]:
    from pydicom.pixels import pixel_array
    from pydicom.uid import ExplicitVRLittleEndian

    if "TransferSyntaxUID" not in tags.file_meta:  # such a file is never compressed
        tags.file_meta.TransferSyntaxUID = ExplicitVRLittleEndian
    syntax = tags.file_meta.TransferSyntaxUID
    try:
        return pixel_array(tags, index=0)
    except RuntimeError:
        raise UnreadableImage(
            "unreadable",
            f"The DICOM file is stored as '{syntax.name}', and no installed decoder reads it. "
            "Install python-gdcm or pylibjpeg[all], or export it uncompressed.",
        ) from None


def _padding(pixels: NDArray[Any], tags: "Dataset") -> NDArray[np.bool_] | bool:
    """Where the scanner filled in what it did not see."""
    declared = [tags.get("PixelPaddingValue"), tags.get("PixelPaddingRangeLimit")]
    if not (numbers := [number for number in declared if isinstance(number, int)]):
        return False
    ends = np.array(numbers).astype(pixels.dtype)  # some files write -2000 as 63536
    is_padding: NDArray[np.bool_] = (pixels >= ends.min()) & (pixels <= ends.max())
    return is_padding


def _window(tags: "Dataset") -> Ends | None:
    holder = _holder(tags, "FrameVOILUTSequence")
    centre, width = (_first(holder.get(name)) for name in ("WindowCenter", "WindowWidth"))
    if centre is None or width is None or width <= 1:
        return None
    return centre - width / 2, centre + width / 2 - 1


def _is_rescaled(tags: "Dataset") -> bool:
    holder = _holder(tags, "PixelValueTransformationSequence")
    rescale = (holder.get("RescaleSlope") or 1, holder.get("RescaleIntercept") or 0)
    return rescale != (1, 0) or "ModalityLUTSequence" in holder


def _pixel_height(tags: "Dataset") -> float:
    holder = _holder(tags, "PixelMeasuresSequence")
    for name in _SPACINGS:
        with suppress(TypeError, ValueError, ZeroDivisionError):
            height, width = map(float, holder.get(name))
            if 1 / _MOST_OBLONG <= height / width <= _MOST_OBLONG:
                return height / width
    return 1


def _may_show_text(tags: "Dataset") -> bool:
    declared = str(tags.get("BurnedInAnnotation") or "").strip().upper()
    if declared:
        return declared != "NO"
    kind = tags.get("SOPClassUID") or tags.file_meta.get("MediaStorageSOPClassUID")
    return (
        f"{kind}.".startswith(_CLASSES_WITH_TEXT)
        or tags.get("Modality") in _MODALITIES_WITH_TEXT
        or "SCREEN SAVE" in (tags.get("ImageType") or ())
    )


def _holder(tags: "Dataset", sequence: str) -> Any:
    """Where a frame's settings lie: enhanced CT and MR files keep them in nested sequences."""
    for name in ("PerFrameFunctionalGroupsSequence", "SharedFunctionalGroupsSequence"):
        if (groups := tags.get(name)) and (found := groups[0].get(sequence)):
            return found[0]
    return tags


def _first(value: Any) -> float | None:
    """A file may offer several windows. Viewers start with the first."""
    if isinstance(value, int | float):
        return float(value)
    return float(value[0]) if value else None

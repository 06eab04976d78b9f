"""A DICOM file's first frame, as a viewer shows it. Only pixels come out: no tag is kept."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, BinaryIO

from PIL import Image

from maxgrad.contract.codes import Code
from maxgrad.datasets.items import UnreadableImage
from maxgrad.datasets.limits import check_pixels
from maxgrad.settings import Settings

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from pydicom import Dataset

    Pixels = NDArray[Any]


def check_dicom_extra() -> None:
    if find_spec("pydicom") is None:
        detail = "Reading DICOM needs the dicom extra: pip install '.[dicom]'."
        raise UnreadableImage(Code.MISSING_EXTRA, detail)


def read_dicom(file: BinaryIO, settings: Settings) -> Image.Image:
    check_dicom_extra()
    from pydicom import dcmread
    from pydicom.pixels import apply_color_lut

    tags = dcmread(file, force=True)
    if not any(name in tags for name in ("PixelData", "FloatPixelData", "DoubleFloatPixelData")):
        detail = "The DICOM file holds no picture. It may be a report or an index, or be cut short."
        raise UnreadableImage("not_an_image", detail)
    check_pixels(int(tags.Columns), int(tags.Rows), settings)
    pixels = _first_frame(tags)
    if tags.PhotometricInterpretation == "PALETTE COLOR":
        colours = apply_color_lut(pixels, tags)
        return _eight_bits(colours, 0, 256**colours.itemsize - 1)
    if pixels.ndim == 3:
        return _eight_bits(pixels, 0, 2**tags.BitsStored - 1)
    values, low, high = _windowed(pixels, tags)
    if tags.PhotometricInterpretation == "MONOCHROME1":  # the lowest value is white
        low, high = high, low
    return _eight_bits(values, low, high)


def _first_frame(tags: "Dataset") -> "Pixels":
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


def _windowed(pixels: "Pixels", tags: "Dataset") -> tuple["Pixels", float, float]:
    """Grey values in the units of the window, and those that are shown as black and as white."""
    from pydicom.pixels import apply_modality_lut, apply_voi_lut

    values = apply_modality_lut(pixels, _holder(tags, "PixelValueTransformationSequence"))
    window = _holder(tags, "FrameVOILUTSequence")
    centre, width = (_first(window.get(name)) for name in ("WindowCenter", "WindowWidth"))
    if centre is not None and width is not None and width > 1:
        return values, centre - width / 2, centre + width / 2 - 1
    if tags.get("VOILUTSequence"):
        values = apply_voi_lut(values.round().astype(int), tags)
    elif values.dtype == "uint8" and tags.BitsStored == 8:
        return values, 0, 255
    return values, float(values.min()), float(values.max())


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


def _eight_bits(values: "Pixels", black: float, white: float) -> Image.Image:
    scaled = (values.astype("float32") - black) * (255 / ((white - black) or 1))
    return Image.fromarray(scaled.round().clip(0, 255).astype("uint8"))

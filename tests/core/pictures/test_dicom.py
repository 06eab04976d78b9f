"""DICOM files, written by pydicom, as a viewer would show them."""

import io
import sys

import numpy as np
import pytest
from pydicom import Dataset, uid
from pydicom.encaps import encapsulate
from pydicom.uid import JPEGLSLossless, RLELossless, SecondaryCaptureImageStorage

from maxgrad import MaxgradError
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets import display_copy, inspect_dataset, load_image
from maxgrad.settings import Settings
from maxgrad.support.progress import Progress
from tests.core.datasets.samples import as_user, labels, read, refusal, skips, write
from tests.core.pictures.files import Shown, square

RAMP = np.array([[0, 1000, 1100, 1200, 4000]], dtype=np.uint16)


def scan(pixels=RAMP, colours="MONOCHROME2", **tags):
    dataset = Dataset()
    dataset.set_pixel_data(pixels, colours, 8 * pixels.itemsize)
    dataset.SOPClassUID, dataset.PatientName = SecondaryCaptureImageStorage, "PRIVATE^NAME"
    dataset.update(tags)
    return dataset


def saved(dataset):
    dataset.save_as(content := io.BytesIO(), enforce_file_format=True)
    return content.getvalue()


def item_of(dataset, folder):
    write(folder, {"a/IM0001": saved(dataset)}, "b/1.png")
    return next(item for item in read(folder).items if item.label == "a")


def nested(**tags):
    (dataset := Dataset()).update(tags)
    return [dataset]


WINDOW = {"WindowCenter": [76.5, 500], "WindowWidth": [201, 2000]}
RESCALE = {"RescaleSlope": 1, "RescaleIntercept": -1024}
ENHANCED = nested(
    FrameVOILUTSequence=nested(**WINDOW), PixelValueTransformationSequence=nested(**RESCALE)
)


@pytest.mark.parametrize(
    ("dataset", "greys"),
    [
        (scan(**WINDOW, **RESCALE), [0, 0, 128, 255, 255]),
        (scan(colours="MONOCHROME1", **WINDOW, **RESCALE), [255, 255, 128, 0, 0]),
        (scan(SharedFunctionalGroupsSequence=ENHANCED), [0, 0, 128, 255, 255]),
        (scan(), [0, 64, 70, 76, 255]),
        (scan(np.stack([RAMP, RAMP[:, ::-1]])), [0, 64, 70, 76, 255]),
        (scan(np.array([[-1000, 0, 1000]], dtype=np.int16)), [0, 128, 255]),
        (scan(np.array([[10, 20, 30]], dtype=np.uint8)), [10, 20, 30]),
    ],
    ids=["window", "inverted", "enhanced", "no window", "frames", "signed", "8 bits"],
)
def test_grey_values_go_through_the_files_window(dataset, greys, tmp_path):
    shown = np.asarray(load_image(item_of(dataset, tmp_path), Settings()))
    assert shown[0, :, 0].tolist() == pytest.approx(greys, abs=1)


@pytest.mark.parametrize("start", [b"II*\0", None], ids=["like a TIFF", "no preamble"])
def test_a_file_is_known_whatever_its_start(start, tmp_path):
    if start:
        content = start + saved(scan())[len(start) :]
    else:
        del (dataset := scan()).file_meta
        dataset.save_as(file := io.BytesIO(), implicit_vr=True)
        content = file.getvalue()
    items = read(write(tmp_path, {"a/IM0001": content}, "b/1.png")).items
    assert {load_image(item, Settings()).size for item in items} == {(5, 1), (16, 16)}


def test_a_compressed_colour_file_keeps_its_colours(tmp_path):
    pixels = np.array([[[200, 10, 30], [0, 90, 250]]], dtype=np.uint8)
    (dataset := scan(pixels, "RGB")).compress(RLELossless)
    assert np.array_equal(load_image(item_of(dataset, tmp_path), Settings()), pixels)


def test_a_learners_copy_holds_no_tag(tmp_path):
    content, _ = display_copy(item := item_of(scan(), tmp_path), Settings())
    assert (b"PRIVATE" in item.path.read_bytes(), b"PRIVATE" in content) == (True, False)


def test_files_that_cannot_be_shown_are_skipped_with_their_cause(tmp_path):
    packed, report = scan(PixelData=encapsulate([b"no picture"])), scan()
    packed.file_meta.TransferSyntaxUID = JPEGLSLossless
    del report.PixelData
    files = {"a/packed.dcm": saved(packed), "a/report.dcm": saved(report)}
    write(tmp_path, "a/1.png b/2.png", files, {"a/half.dcm": saved(scan())[:-4]})
    found = inspect_dataset(DatasetSpec(uri=str(tmp_path)), as_user(), Progress())
    causes = {item.id: item.detail for item in found.skipped.items}
    assert "JPEG-LS Lossless" in causes["a/packed.dcm"]
    assert "no picture" in causes["a/report.dcm"]
    assert "cut short" in causes["a/half.dcm"]


def test_without_pydicom_the_error_names_the_extra(tmp_path, monkeypatch):
    write(tmp_path, {"a/1.dcm": saved(scan()), "b/2.dcm": saved(scan(RAMP + 1))})
    monkeypatch.setitem(sys.modules, "pydicom", None)
    assert "[dicom]" in refusal("missing_extra", tmp_path)
    dataset = read(write(tmp_path, "a/3.png b/4.png"))
    assert (len(labels(dataset)), set(skips(dataset).values())) == (2, {"missing_extra"})


@pytest.mark.parametrize(
    ("tags", "size"),
    [
        ({"PixelSpacing": [1, 0.5]}, (32, 64)),
        ({"ImagerPixelSpacing": [0.1, 0.15]}, (48, 32)),
        ({"PixelAspectRatio": [2, 1]}, (32, 64)),
        (
            {
                "SharedFunctionalGroupsSequence": nested(
                    PixelMeasuresSequence=nested(PixelSpacing=[1, 2])
                )
            },
            (64, 32),
        ),
        ({"PixelSpacing": [0, 0]}, (32, 32)),
        ({"PixelSpacing": [1e6, 1]}, (32, 32)),
    ],
)
def test_oblong_pixels_are_shown_in_true_proportions(tags, size, tmp_path):
    shown = Shown(tmp_path, {"a/1.dcm": saved(scan(square(0, 900), **tags))})
    assert shown.picture("a/1.dcm").size == size


@pytest.mark.parametrize(
    ("tags", "may_show_text"),
    [
        ({"SOPClassUID": uid.CTImageStorage}, False),
        ({"SOPClassUID": uid.CTImageStorage, "BurnedInAnnotation": "YES"}, True),
        ({"SOPClassUID": uid.CTImageStorage, "ImageType": ["DERIVED", "SCREEN SAVE"]}, True),
        ({"SOPClassUID": uid.CTImageStorage, "Modality": "US"}, True),
        ({"SOPClassUID": uid.UltrasoundImageStorage}, True),
        ({"SOPClassUID": uid.UltrasoundMultiFrameImageStorage, "BurnedInAnnotation": ""}, True),
        ({"SOPClassUID": uid.UltrasoundImageStorage, "BurnedInAnnotation": "NO"}, False),
        ({"SOPClassUID": uid.MultiFrameTrueColorSecondaryCaptureImageStorage}, True),
        ({"SOPClassUID": uid.VLPhotographicImageStorage}, False),
    ],
)
def test_files_that_may_show_a_name_are_known_by_their_tags(tags, may_show_text, tmp_path):
    found = Shown(tmp_path, {"a/1.dcm": saved(scan(**tags))}).report.burned_in_text
    assert (found and found.ids) == (["a/1.dcm"] if may_show_text else None)


def test_learners_may_see_such_files_once_they_are_allowed_or_left_out(tmp_path):
    shown = Shown(tmp_path, {"a/1.dcm": saved(scan())})
    assert "'a/1.dcm'" in shown.warnings["burned_in_text"]
    with pytest.raises(MaxgradError, match="allow_burned_in_text"):
        shown.report.check_learners_may_see()
    for options in ({"allow_burned_in_text": True}, {"exclude": ["a/1.dcm"]}):
        assert "burned_in_text" not in Shown(tmp_path, {}, **options).warnings

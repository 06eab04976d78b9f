import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets import Item, UnreadableImage, display_copy, inspect_dataset, load_image
from maxgrad.settings import Settings
from maxgrad.support.progress import Progress
from tests.core.datasets.samples import as_user, encoded, picture, write


def item_at(path, box=None):
    return Item(path.name, "a", str(path), path, "0" * 64, box=box)


@pytest.fixture
def item(tmp_path):
    return lambda content, box=None: item_at(write(tmp_path, {"image": content}) / "image", box)


def distance(one, other):
    return np.abs(np.asarray(one, float) - np.asarray(other, float)).mean()


def flag(size=(64, 32)):
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1] // 2))
    return image


def exif(orientation):
    tags = Image.Exif()
    tags[0x0112] = orientation
    return tags


def test_every_public_sample_loads(shared_data):
    paths = [path for path in (shared_data / "formats").rglob("*") if path.is_file()]
    assert len(paths) > 100
    assert {load_image(item_at(path), Settings()).mode for path in paths} == {"RGB"}


@pytest.mark.parametrize("pattern", ["exif/Landscape_*.jpg", "avif/kimono*.avif"])
def test_the_rotated_public_samples_are_one_upright_picture(pattern, shared_data):
    paths = sorted((shared_data / "formats").glob(pattern))
    first, *others = (load_image(item_at(path), Settings(), 100) for path in paths)
    assert others
    assert all(distance(first, other) < 4 for other in others)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF"])
def test_the_model_and_the_learner_see_the_same_upright_picture(format, item):
    stored = item(encoded(flag().transpose(Image.Transpose.ROTATE_90), format, exif=exif(6)))
    assert distance(load_image(stored, Settings()), flag()) < 12
    shown = Image.open(io.BytesIO(display_copy(stored, Settings())[0]))
    assert distance(shown, load_image(stored, Settings())) == 0


def test_heic_is_turned_once(item):
    import pillow_heif

    content = io.BytesIO()
    sideways = flag().transpose(Image.Transpose.ROTATE_90)
    pillow_heif.from_pillow(sideways).save(content, exif=exif(6).tobytes())
    assert distance(load_image(item(content.getvalue()), Settings()), flag()) < 12


@pytest.mark.parametrize("size", [(64, 32), (3000, 1500)])
def test_a_display_copy_is_bounded_and_carries_no_metadata(size, item):
    tags = exif(1)
    tags[0x8825] = {1: "N", 2: (48.0, 51.0, 30.0)}
    tags[0x010E] = "secret place"
    original = encoded(flag(size), "JPEG", exif=tags, comment="secret", xmp=b"<x>secret</x>")
    content, suffix = display_copy(item(original), Settings())
    shown = Image.open(io.BytesIO(content))
    assert (dict(shown.getexif()), shown.width) == ({}, min(size[0], 1024))
    assert b"secret" not in content
    assert Image.registered_extensions()[suffix] == shown.format


@pytest.mark.parametrize(
    ("size", "shown"),
    [((4032, 3024), (1008, 756)), ((3024, 4032), (756, 1008)), ((3800, 1900), (1024, 512))],
)
def test_a_large_jpeg_is_shown_at_nearly_the_full_display_size(size, shown, item):
    content, _ = display_copy(item(encoded(flag(size), "JPEG")), Settings())
    assert Image.open(io.BytesIO(content)).size == shown


def test_a_narrow_16_bit_range_is_visible(item):
    ramp = np.linspace(1000, 4000, 256).astype(np.uint16).reshape(16, 16)
    seen = np.asarray(load_image(item(encoded(Image.fromarray(ramp))), Settings()))
    assert (seen.min(), seen.max(), round(seen.mean())) == (0, 255, 128)


def test_a_wide_16_bit_range_keeps_its_tones(item):
    tones = np.arange(40, 200, dtype=np.uint16).reshape(10, 16)
    seen = load_image(item(encoded(Image.fromarray(tones * 257))), Settings())
    assert (np.asarray(seen)[..., 0] == tones).all()


def test_a_narrow_16_bit_range_in_colour_is_visible(item):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    ramp = np.linspace(1000, 4000, 256).astype(">u2").reshape(16, 16, 1).repeat(3, 2)
    rows = b"".join(b"\0" + row.tobytes() for row in ramp)
    png = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">2I5B", 16, 16, 16, 2, 0, 0, 0))
    png += chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    seen = np.asarray(load_image(item(png), Settings()))
    assert seen.max() - seen.min() > 180


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
@pytest.mark.parametrize(("ink", "paper"), [(0, 255), (255, 0)])
def test_a_drawing_on_transparency_stays_visible(mode, ink, paper, item):
    drawing = Image.new("RGBA", (8, 8), (ink, ink, ink, 0))
    drawing.putpixel((4, 4), (ink, ink, ink, 255))
    seen = load_image(item(encoded(drawing.convert(mode))), Settings())
    assert (seen.getpixel((4, 4)), seen.getpixel((0, 0))) == ((ink,) * 3, (paper,) * 3)


@pytest.mark.parametrize("format", ["JPEG", "TIFF"])
def test_cmyk_keeps_its_colours(format, item):
    assert (
        distance(load_image(item(encoded(flag().convert("CMYK"), format)), Settings()), flag()) < 12
    )


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP", "TIFF"])
def test_an_animation_gives_its_first_frame(format, item):
    content = encoded(flag(), format, save_all=True, append_images=[Image.new("RGB", (64, 32))])
    assert distance(load_image(item(content), Settings()), flag()) < 12


def test_reduced_decoding_keeps_a_crop_in_place_and_large_enough(item):
    crop = load_image(item(encoded(flag((1600, 800)), "JPEG"), (0, 0, 800, 400)), Settings(), 90)
    assert crop.size == (200, 100)
    assert distance(crop, Image.new("RGB", crop.size, "red")) < 6


def test_too_many_pixels_names_the_limit(item):
    with pytest.raises(UnreadableImage, match="MAXGRAD_MAX_IMAGE_PIXELS"):
        load_image(item(picture(1)), Settings(max_image_pixels=255))


def test_broken_files_are_each_skipped_and_named(tmp_path):
    whole = picture(1, "JPEG", 64)
    broken = {"a/half.jpg": whole[: len(whole) // 2], "a/empty.jpg": b"", "c/page.jpg": "<html>"}
    spec = DatasetSpec(uri=str(write(tmp_path, "a/1.png b/1.png", broken)))
    found = inspect_dataset(spec, as_user(), Progress())
    assert (found.classes, found.skipped.by_code) == ({"a": 1, "b": 1}, {"unreadable": 3})
    why = {item.id: item.detail for item in found.skipped.items}
    assert [
        "cut short" in why["a/half.jpg"],
        "empty" in why["a/empty.jpg"],
        "web page" in why["c/page.jpg"],
    ] == [True] * 3
    assert "'c'" in found.warnings[0].detail

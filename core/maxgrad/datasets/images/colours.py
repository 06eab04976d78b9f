"""Any kind of 8-bit pixel as the sRGB that a person would see in a viewer."""

from contextlib import suppress
from functools import cache, lru_cache
from io import BytesIO
from itertools import product

from PIL import ExifTags, Image, ImageChops, ImageCms

_D65 = (0.3127, 0.329)
_ADOBE_RGB = (0.64, 0.33, 0.21, 0.71, 0.15, 0.06)  # x and y of red, green and blue
_PRIMARIES = {  # by HEIF's codes for BT.2020 and Display P3
    9: (0.708, 0.292, 0.17, 0.797, 0.131, 0.046),
    12: (0.68, 0.32, 0.265, 0.69, 0.15, 0.06),
}
_PROBE = bytes(level for colour in product((0, 40, 128, 200, 255), repeat=3) for level in colour)


def profile_of(image: Image.Image) -> bytes | None:
    """Its ICC profile, or one for the colour space that a camera only names."""
    if isinstance(profile := image.info.get("icc_profile"), bytes) and profile:
        return profile
    if primaries := _PRIMARIES.get(image.info.get("nclx_profile", {}).get("color_primaries")):
        return _profile_with(primaries)
    with suppress(Exception):  # damaged EXIF data does not spoil a good picture
        if b"R03\0" in image.info.get("exif", b""):
            index = image.getexif().get_ifd(ExifTags.IFD.Interop)[ExifTags.Interop.InteropIndex]
            return _profile_with(_ADOBE_RGB) if index == "R03" else None
    return None


@cache
def _profile_with(primaries: tuple[float, ...]) -> bytes:
    from imagecodecs import cms_profile

    return bytes(cms_profile("rgb", whitepoint=_D65, primaries=primaries, gamma=2.2))


def to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """`image` has no palette, and any transparency as a band: see `with_plain_bands`."""
    opacity = image.getchannel("A") if image.mode in ("LA", "RGBA") else None
    if opacity:
        image = image.convert(image.mode[:-1])
    if profile and (transform := srgb_transform(profile, image.mode)):
        image = transform.apply(image)
    if image.mode != "RGB":
        image = image.convert("RGB")
    return _flattened(image, opacity) if opacity else image


def with_plain_bands(image: Image.Image) -> Image.Image:
    """In a mode that can be resized smoothly."""
    is_grey = image.mode in ("1", "L", "LA", "La")
    mode = image.mode if image.mode in ("CMYK", "LAB") else "L" if is_grey else "RGB"
    if image.has_transparency_data:
        mode = "LA" if is_grey else "RGBA"
    return image if image.mode == mode else image.convert(mode)


@lru_cache(maxsize=16)
def srgb_transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None for a profile that changes nothing, is broken, or is for another kind of pixel."""
    try:
        source = ImageCms.ImageCmsProfile(BytesIO(profile))
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    except (ImageCms.PyCMSError, OSError):
        return None
    if mode != "RGB":
        return transform
    probe = Image.frombytes("RGB", (len(_PROBE) // 3, 1), _PROBE)
    change = max(ImageChops.difference(transform.apply(probe), probe).tobytes())
    return transform if change > 1 else None


def _flattened(image: Image.Image, opacity: Image.Image) -> Image.Image:
    """On white, unless the drawing is itself white and would vanish."""

    def over(colour: str) -> Image.Image:
        return Image.composite(image, Image.new("RGB", image.size, colour), opacity)

    flat = over("white")
    return flat if any(flat.convert("L").histogram()[:250]) else over("black")

"""Any kind of 8-bit pixel as the sRGB that a person would see in a viewer."""

from functools import lru_cache
from io import BytesIO
from itertools import product

from PIL import Image, ImageChops, ImageCms

_PROBE = bytes(level for colour in product((0, 40, 128, 200, 255), repeat=3) for level in colour)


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

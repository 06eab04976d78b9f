"""Any kind of pixel as the 8-bit RGB that a person would expect to see."""

from io import BytesIO

from PIL import Image

_DEEP_MODES = ("I", "F", "I;16", "I;16L", "I;16B", "I;16N")


def to_rgb(image: Image.Image) -> Image.Image:
    if image.mode in _DEEP_MODES:
        image = _stretched(image)
    elif image.mode in ("CMYK", "LAB"):
        image = _through_profile(image)
    if image.has_transparency_data:
        return _flattened(image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def _stretched(image: Image.Image) -> Image.Image:
    """Instruments use a small part of 16 bits: clipping gives white, and shifting gives black."""
    import numpy as np

    values = np.array(image, dtype=np.float32)
    known = np.isfinite(values)
    if isinstance(clear := image.info.get("transparency"), int):
        known &= values != clear
    low = float(values.min(where=known, initial=np.inf))
    high = float(values.max(where=known, initial=-np.inf))
    if not low < high:
        low, high = 0.0, 1.0 if image.mode == "F" else 65535.0
    values[~known] = high
    with np.errstate(all="ignore"):
        values -= low
        values *= np.float32(255 / (high - low))
        return Image.fromarray(values.round(out=values).clip(0, 255, out=values).astype(np.uint8))


def _through_profile(image: Image.Image) -> Image.Image:
    from PIL import ImageCms

    if profile := image.info.get("icc_profile"):
        try:
            source, screen = (
                ImageCms.ImageCmsProfile(BytesIO(profile)),
                ImageCms.createProfile("sRGB"),
            )
            return ImageCms.profileToProfile(image, source, screen, outputMode="RGB") or image
        except (ImageCms.PyCMSError, OSError):
            pass  # A broken profile: Pillow's plain formula is near enough.
    return image


def _flattened(image: Image.Image) -> Image.Image:
    """On white, unless the drawing is itself white and would vanish."""
    flat = _over(image, "white")
    return _over(image, "black") if flat.convert("L").histogram()[:250] == [0] * 250 else flat


def _over(image: Image.Image, colour: str) -> Image.Image:
    flat = Image.new("RGB", image.size, colour)
    flat.paste(image, mask=image)
    return flat

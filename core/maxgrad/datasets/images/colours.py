"""Any kind of pixel as the 8-bit RGB that a person would expect to see."""

from io import BytesIO

from PIL import Image, ImageFile

_DEEP_MODES = ("I", "F", "I;16", "I;16L", "I;16B", "I;16N")
# Values that span less than this share of the range are stretched, or the picture would be black.
_NARROW_RANGE = 1 / 4


def has_deep_colour(image: Image.Image) -> bool:
    """Has it 16 bits a colour, of which Pillow keeps the top 8? Ask before it is loaded."""
    deep = image.format in ("PNG", "TIFF") and image.mode in ("RGB", "RGBA")
    tiles = image.tile[:1] if isinstance(image, ImageFile.ImageFile) else []
    return deep and any(";16" in str(tile.args) for tile in tiles)


def to_rgb(image: Image.Image, deep_colour: bool) -> Image.Image:
    if image.mode in _DEEP_MODES:
        image = _eight_bit_grey(image)
    elif image.mode in ("CMYK", "LAB"):
        image = _through_profile(image)
    elif deep_colour:
        image = _widened(image)
    if image.has_transparency_data:
        return _flattened(image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def _eight_bit_grey(image: Image.Image) -> Image.Image:
    import numpy as np

    values = np.array(image, dtype=np.float32)
    known = np.isfinite(values)
    if isinstance(clear := image.info.get("transparency"), int):
        known &= values != clear
    low = float(values.min(where=known, initial=np.inf))
    high = float(values.max(where=known, initial=-np.inf))
    white = 1.0 if image.mode == "F" else 65535.0
    if not low < high or (low >= 0 and low + _NARROW_RANGE * white <= high <= white):
        low, high = 0.0, white
    values[~known] = high
    with np.errstate(all="ignore"):
        values -= low
        values *= np.float32(255 / (high - low))
        return Image.fromarray(values.round(out=values).clip(0, 255, out=values).astype(np.uint8))


def _widened(image: Image.Image) -> Image.Image:
    """One scale for all three colours, so that hues stay."""
    counts = image.histogram()[: 3 * 256]
    levels = [place % 256 for place, count in enumerate(counts) if count]
    low, high = min(levels), max(levels)
    if not 0 < high - low < _NARROW_RANGE * 255:
        return image
    scale = [min(255, max(0, (level - low) * 255 // (high - low))) for level in range(256)]
    return image.point(3 * scale + list(range(256)) * (image.mode == "RGBA"))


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

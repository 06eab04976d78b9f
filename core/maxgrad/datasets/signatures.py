"""What a file is, told by its first bytes."""

import re

HEAD_BYTES = 512  # a TAR header, the longest signature that is checked

IMAGE_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".apng", ".webp", ".tif", ".tiff", ".bmp"}
    | {".gif", ".avif", ".heic", ".heif", ".hif", ".ppm", ".pgm", ".pbm", ".pnm"}
    | {".dcm", ".dicom"}
)

SUFFIX_PATTERN = "(?i:{})".format("|".join(map(re.escape, sorted(IMAGE_SUFFIXES))))

_IMAGES = re.compile(
    # First, since its preamble may look like a TIFF. Old files begin straight with a tag.
    rb"(?P<DICOM>.{128}DICM\x02\0|\x08\0[\0\x01\x05\x08\x16]\0(?:UL|CS|UI|.\0\0\0))"
    rb"|(?P<JPEG>\xff\xd8\xff)"
    rb"|(?P<PNG>\x89PNG\r\n\x1a\n)"
    rb"|(?P<WEBP>RIFF....WEBP)"
    rb"|(?P<TIFF>II[*+]\0|MM\0[*+])"
    rb"|(?P<BMP>BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0)"
    rb"|(?P<GIF>GIF8[79]a)"
    rb"|(?P<AVIF>....ftyp(?:avi[fs]|m[is]f1(?:....){1,6}avi[fs]))"
    rb"|(?P<HEIF>....ftyp(?:he[iv][cxms]|m[is]f1))"
    rb"|(?P<PPM>P[1-6]\s+(?:#|\d+\s+\d+\s))",
    re.DOTALL,
)


def image_format(head: bytes) -> str | None:
    """The format, by Pillow's name for it, if it is one that we read."""
    match = _IMAGES.match(head)
    return match.lastgroup if match else None


def has_image_suffix(name: str) -> bool:
    return name[name.rfind(".") :].lower() in IMAGE_SUFFIXES


def why_no_image(head: bytes) -> str:
    if not head:
        return "The file is empty."
    if head.startswith(b"version https://git-lfs"):
        return "The file is a Git LFS pointer. Run `git lfs pull` to get the image."
    if head.lstrip(b"\xef\xbb\xbf \t\r\n").lower().startswith((b"<!doctype html", b"<html")):
        return "The file is a web page, not an image."
    return "The file is not a JPEG, PNG, WebP, TIFF, BMP, GIF, AVIF, HEIC, PNM or DICOM image."

"""A JPEG file without its metadata, so that a photo that needs no change is not encoded again."""

import re

_MARKER = re.compile(rb"\xff[^\0\xd0-\xd7\xff]")  # the others lie inside a scan's data
_START, _END, _SCAN, _COMMENT = 0xD8, 0xD9, 0xDA, 0xFE
_APPLICATION = range(0xE0, 0xF0)
_PICTURE = (0xC0, 0xC1, 0xC2, 0xC4, 0xDB, 0xDD, _SCAN)  # what every browser decodes
_JFIF = b"\xff\xe0\0\x10JFIF\0\x01\x01\0\0\x01\0\x01\0\0"


def without_metadata(content: bytes) -> bytes | None:
    """Its tables and scans, up to the first picture's end. None if it is unusual or cut short."""
    kept, at = [bytes((0xFF, _START)), _JFIF], 2
    while (marker := _MARKER.search(content, at)) and (kind := marker[0][1]) != _END:
        at = marker.end() + int.from_bytes(content[marker.end() : marker.end() + 2])
        if kind == _SCAN and (following := _MARKER.search(content, at)):
            at = following.start()
        if kind in _PICTURE:
            kept.append(content[marker.start() : at])
        elif kind != _COMMENT and kind not in _APPLICATION:
            return None
    return b"".join([*kept, marker[0]]) if marker else None

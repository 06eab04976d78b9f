"""ZIP and JSON, written a piece at a time, so that a long lesson needs little memory."""

import json
from collections.abc import Iterable, Mapping
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

_ALREADY_COMPRESSED = (".jpg", ".png", ".webp", ".gif")


def add_to_zip(archive: ZipFile, name: str, content: bytes, compress: bool = True) -> None:
    """Add a file with no date, so that the same lesson gives the same bytes."""
    member = ZipInfo(name)
    member.external_attr = 0o100644 << 16  # a plain file that anyone may read
    compress = compress and not name.endswith(_ALREADY_COMPRESSED)
    archive.writestr(member, content, ZIP_DEFLATED if compress else ZIP_STORED)


def write_json(
    file: IO[bytes], fields: Mapping[str, object], list_name: str, items: Iterable[object]
) -> None:
    """Write an object with `fields`, and then the long list. It is safe inside a <script>."""
    file.write(_encoded({**fields, list_name: []}).removesuffix(b"]}"))
    for index, item in enumerate(items):
        file.write((b",\n" if index else b"\n") + _encoded(item))
    file.write(b"]}")


def _encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).replace("<", "\\u003c").encode()

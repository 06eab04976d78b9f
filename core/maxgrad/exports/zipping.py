"""A ZIP whose bytes depend only on its files."""

import io
import zipfile
from collections.abc import Mapping

_ALREADY_COMPRESSED = (".jpg", ".png", ".webp", ".gif")


def zipped(files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16  # a plain file that anyone may read
            stored = name.endswith(_ALREADY_COMPRESSED)
            archive.writestr(member, data, zipfile.ZIP_STORED if stored else zipfile.ZIP_DEFLATED)
    return content.getvalue()

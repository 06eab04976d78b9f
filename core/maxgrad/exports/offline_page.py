"""`html`: the lesson player and its pictures in one file that asks the network for nothing."""

import base64
import hashlib
from typing import IO

from maxgrad.exports.lesson import ExportedLesson
from maxgrad.exports.pictures import Picture
from maxgrad.exports.player_page import write_page
from maxgrad.player import packing


def write(lesson: ExportedLesson, file: IO[bytes]) -> None:
    style, script = packing.stylesheet(), packing.script("start-offline.js")
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    head = f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<style>{style}</style>'
    write_page(file, lesson, Picture.data_uri, head, f"<script>{script}</script>")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"

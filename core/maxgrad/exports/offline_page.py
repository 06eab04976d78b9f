"""`html`: the lesson player and its pictures in one file that asks the network for nothing."""

import base64
import hashlib

from maxgrad.bundle import Bundle
from maxgrad.exports import player_page
from maxgrad.exports.lesson import read_lesson
from maxgrad.player import packing


def write(bundle: Bundle) -> bytes:
    style, script = packing.stylesheet(), packing.script("start-offline.js")
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    head = f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<style>{style}</style>'
    return player_page.page(
        read_lesson(bundle), lambda picture: picture.data_uri, head, f"<script>{script}</script>"
    )


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"

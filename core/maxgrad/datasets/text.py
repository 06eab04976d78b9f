"""A user's text: cleaned as a label, put in order, and quoted in a message."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_INVISIBLE = re.compile(r"[\ufeff\u200b\ufffe\uffff]")


def as_typed(text: str) -> str:
    """Text in NFC. Bytes of a file name that are not UTF-8 are read as Windows wrote them."""
    if text.isascii():
        return text
    try:
        text.encode()
    except UnicodeEncodeError:
        try:
            text = text.encode(errors="surrogateescape").decode("cp1252", errors="replace")
        except UnicodeEncodeError:
            text = text.encode(errors="replace").decode()
    return unicodedata.normalize("NFC", text)


def clean_label(label: str) -> str:
    return _CONTROLS.sub(" ", _INVISIBLE.sub("", as_typed(label))).replace("\xa0", " ").strip()


def means_unlabelled(name: str) -> bool:
    """CVAT and Roboflow file what nobody has labelled under a class of its own."""
    return name.lower() in ("no_label", "unlabeled", "unlabelled")


def natural_key(name: str) -> tuple[list[tuple[int, str]], str]:
    """Sorts `2` before `10`, and ignores letter case."""
    runs = re.split(r"([0-9]+)", name.casefold())
    numbers_by_length = [
        (len(run.lstrip("0")), run.lstrip("0")) if at % 2 else (0, run)
        for at, run in enumerate(runs)
    ]
    return numbers_by_length, name


def quoted(text: str, most: int = 120) -> str:
    """A user's text, short enough for a message."""
    text = as_typed(text)
    return repr(text if len(text) <= most else f"{text[: most // 2]}…{text[-most // 2 :]}")


def listed(names: Iterable[str], most: int = 10) -> str:
    first = [quoted(name) for name in islice(names, most + 1)]
    return ", ".join(first[:most]) + (" and more" if len(first) > most else "")

"""Which encoding some bytes are in, when nothing says so."""

import codecs
import re
from collections.abc import Sequence

# What Excel and Notepad write on Western Windows, then on older Macs, then under "MS-DOS".
TEXT_PAGES = ("cp1252", "mac_roman", "cp850")
# Windows writes a ZIP's names in its DOS code page.
ZIP_PAGES = ("cp437", "cp850", "cp1252")
_OTHER_PAGES = ["cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp852", "cp866"]
_OTHER_PAGES += ["cp932", "cp949", "cp950", "gb18030"]

# Text is UTF-16 if an eighth of its bytes are zero, four times as many in odd places as in even.
_ZERO_SHARE, _ZERO_IMBALANCE = 1 / 8, 4
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
# A likely page is taken if it gives at most so many oddities for each byte beyond ASCII.
_MOST_ODDITIES = 0.1
_LETTERS = "À-ÖØ-öø-ÿŒœŠšŽžŸ"
_UNLIKELY = re.compile(
    rf"[^\x00-\x7f{_LETTERS}\xa0‘’“”„–—…«»°±×µ²³½¼¾€£©®™§¿¡ºª·•]"  # a rare sign
    r"|[^\x00-\x7f]{3}"  # a run of accents
    r"|[a-z][À-ÖØ-ÞŒŠŽŸ]"  # a capital inside a word
    rf"|[a-zA-Z][‘“”„…«»°±µ²³½¼¾€£©®™§¿¡ºª•][a-z{_LETTERS}]"  # a sign inside a word
)
_CYRILLIC_WORD = re.compile(r"(?<![^\W\d_])[А-ЯЁ]?[а-яё]+(?![^\W\d_])")


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, by the byte-order mark or by where the zero bytes fall."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(_ZERO_SHARE * len(head), _ZERO_IMBALANCE * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def legacy_encoding(sample: bytes, likely: Sequence[str]) -> str:
    """The first likely code page under which the bytes spell words, else a statistical guess."""
    oddities = {page: len(_UNLIKELY.findall(sample.decode(page, "replace"))) for page in likely}
    best = min(likely, key=oddities.__getitem__)
    foreign = sum(byte > 127 for byte in sample)
    if oddities[best] <= _MOST_ODDITIES * foreign:
        return best
    # A few class names are too little for statistics, but Cyrillic words have a telling shape.
    for page in ("cp1251", "cp866"):
        if sum(map(len, _CYRILLIC_WORD.findall(sample.decode(page, "replace")))) == foreign:
            return page

    from charset_normalizer import from_bytes

    guess = from_bytes(sample, cp_isolation=_OTHER_PAGES).best()
    return guess.encoding if guess else best

"""The names that people and tools give to columns, and which of a table's rows holds them."""

import re

from maxgrad.datasets.items import Split
from maxgrad.datasets.signatures import has_image_suffix


def heading_key(heading: str) -> str:
    """`File Name`, `file_name` and `fileName` are one heading."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FILE_HEADINGS = frozenset(
    subject + part + plural
    for subject in ("image", "img", "file", "imagefile", "photo", "picture")
    for part in ("", "name", "path", "url", "uri")
    for plural in ("", "s")
) | _words("path paths fname url uri")
ID_HEADINGS = _words("id imageid imgid fileid photoid idcode name")
IMAGE_HEADINGS = FILE_HEADINGS | ID_HEADINGS

LABEL_HEADINGS = frozenset(
    subject + part
    for subject in ("label", "class", "category", "target")
    for part in ("", "name", "id", "idx", "index")
) | _words("labels classes cls")
# These are the labels if no other column could be. Beside one that could, the caller is asked.
LIKELY_LABEL_HEADINGS = _words(
    "species breed diagnosis dx choice tag type kind variety y answer vote response tags"
)

NESTED_LABEL_HEADINGS = LABEL_HEADINGS | _words("displayname species breed diagnosis dx")

# Columns that tie related images together. The widest comes first: a patient has many lesions.
GROUP_HEADINGS = (
    *("patientid", "patient", "patientname", "subjectid", "participantid", "caseid", "studyid"),
    *("lesionid", "specimenid", "slideid", "observationid", "videoid", "seqid", "sequenceid"),
    *("burstid", "trackid", "groupid"),
)

# Who gave a row's label, where several people labelled each image.
VOTER_HEADINGS = frozenset(
    who + part
    for who in _words(
        "annotator worker rater labeler labeller coder judge voter reader grader reviewer user "
        "expert observer volunteer"
    )
    for part in ("", "id", "name")
)
# How a photo was taken, which is seldom what is to be learned.
CIRCUMSTANCE = re.compile(
    r"cam(era)?(?![a-z])|camera|device|sensor|scanner|site|location|station|batch|session"
)

SPLIT_HEADINGS = _words("split set subset partition usage mluse")
# Columns of 0 and 1 that give the split: what a 0 means, and what a 1 means.
SPLIT_FLAGS: dict[str, tuple[Split, Split]] = {
    "istrain": ("validation", "train"),
    "istraining": ("validation", "train"),
    "isval": ("train", "validation"),
    "isvalid": ("train", "validation"),
    "isvalidation": ("train", "validation"),
    "istest": ("train", "test"),
    "istesting": ("train", "test"),
}

CORNER_HEADINGS = ("xmin", "ymin", "xmax", "ymax")
# The ways to state a box. Any of them may have a word in front, as in `bbox_x`.
BOX_HEADINGS = (
    CORNER_HEADINGS,
    ("x1", "y1", "x2", "y2"),
    ("x", "y", "w", "h"),
    ("x", "y", "width", "height"),
    ("left", "top", "right", "bottom"),
    ("left", "top", "width", "height"),
    ("bbox",),
    ("bboxes",),
    ("boundingbox",),
)

NEVER_LABELS = (
    IMAGE_HEADINGS - {"name"}
    | {*GROUP_HEADINGS, *VOTER_HEADINGS}
    | _words(
        "unnamed0 index idx row no width height size fold kfold date time timestamp created "
        "createdat updatedat note notes comment comments description caption text prompt "
        "license licence author photographer credit copyright source md5 sha1 sha256 hash "
        "confidence score weight xmin ymin xmax ymax"
    )
)

KNOWN_HEADINGS = IMAGE_HEADINGS | LABEL_HEADINGS | LIKELY_LABEL_HEADINGS | SPLIT_HEADINGS


def header_and_start(top: list[list[str]]) -> tuple[int | None, int]:
    """The header's row, if there is one, and the first row of data."""
    widths = [sum(map(bool, row)) for row in top]
    wide = [at for at, width in enumerate(widths) if width >= 2]
    if not wide:
        return (0, 1) if top else (None, 0)
    first_image = next((at for at in wide if any(map(has_image_suffix, top[at]))), None)
    above = [at for at in wide if first_image is None or at < first_image]
    known = {at: _known_headings(top, at) for at in wide}

    def likeness(at: int) -> tuple[int, int]:
        return len(known[at]), widths[at]

    possible = [
        at
        for at in wide
        if at in above or (len(known[at]) > 1 and not any(map(has_image_suffix, top[at])))
    ]
    if named := [at for at in possible if IMAGE_HEADINGS.intersection(known[at])]:
        header = max(named, key=likeness)
    elif first_image is None:
        usual = sorted(widths[at] for at in wide)[len(wide) // 2]
        full = [at for at in wide if widths[at] >= usual - (not top[at][0])]
        header = next((at for at in full if not _is_form_field(top[at])), full[0])
    elif above:
        header = max(reversed(above), key=likeness)
    else:
        return None, next(at for at, row in enumerate(top) if any(map(has_image_suffix, row)))
    return header, header + 1


def _known_headings(top: list[list[str]], at: int) -> list[str]:
    """The row's known headings. One alone may be part of a title, or a class such as `photo`."""
    row = top[at]
    columns = [column for column, cell in enumerate(row) if heading_key(cell) in KNOWN_HEADINGS]
    if len(columns) == 1 and (_is_title(top, at) or _is_data(top, at, columns[0])):
        return []
    return [heading_key(row[column]) for column in columns]


def _is_title(top: list[list[str]], at: int) -> bool:
    below = top[at + 1 :]
    longer = sum(any(row[_length(top[at]) :]) for row in below)
    return _is_form_field(top[at]) or 2 * longer > len(below)


def _is_form_field(row: list[str]) -> bool:
    """As in `Name:,Jo Smith`."""
    cells = list(filter(None, row))
    return cells[0].endswith(":") and not cells[1].endswith(":")


def _is_data(top: list[list[str]], at: int, column: int) -> bool:
    """Does the word come again in its column, or does the row follow on, as `img2` on `img1`?"""
    row = top[at]
    if any(other != row and other[column : column + 1] == [row[column]] for other in top):
        return True
    return at > 0 and any(
        cell != earlier and re.sub(r"\d+", "0", cell) == re.sub(r"\d+", "0", earlier)
        for cell, earlier in zip(row, top[at - 1], strict=False)
    )


def _length(row: list[str]) -> int:
    return max(column for column, cell in enumerate(row, 1) if cell)

"""The names that people and tools give to columns."""

import re

from maxgrad.datasets.items import Split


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
LIKELY_LABEL_HEADINGS = _words("species breed diagnosis dx choice tag type kind variety y")

NESTED_LABEL_HEADINGS = LABEL_HEADINGS | _words("displayname species breed diagnosis dx")

# Columns that tie related images together. The widest comes first: a patient has many lesions.
GROUP_HEADINGS = (
    *("patientid", "patient", "patientname", "subjectid", "participantid", "caseid", "studyid"),
    *("lesionid", "specimenid", "slideid", "observationid", "videoid", "seqid", "sequenceid"),
    *("burstid", "groupid"),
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

NEVER_LABELS = IMAGE_HEADINGS - {"name"} | _words(
    "unnamed0 index idx row no width height size fold kfold date time timestamp created "
    "createdat updatedat note notes comment comments description caption text prompt "
    "license licence author photographer credit copyright source md5 sha1 sha256 hash "
    "confidence score weight xmin ymin xmax ymax"
)

KNOWN_HEADINGS = IMAGE_HEADINGS | LABEL_HEADINGS | LIKELY_LABEL_HEADINGS | SPLIT_HEADINGS

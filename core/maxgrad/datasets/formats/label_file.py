"""A file that may hold labels. Its content says what kind it is; nothing is parsed twice."""

import codecs
import copy
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Literal

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.formats.tables.binary import parquet_table, workbook_tables
from maxgrad.datasets.formats.tables.delimited import delimited_table
from maxgrad.datasets.formats.tables.rows import Table, bad_file, from_records
from maxgrad.datasets.items import Split
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.paths import base_of, folder_of, split_of_file, suffix_of
from maxgrad.datasets.signatures import has_image_suffix
from maxgrad.datasets.sources.charsets import TEXT_PAGES, legacy_encoding, wide_encoding
from maxgrad.datasets.sources.tree import Tree
from maxgrad.datasets.text import quoted
from maxgrad.datasets.workspace import Workspace

Kind = Literal["parquet", "workbook", "xml", "json", "text"]

# JSON is parsed whole, and takes several times its size in memory.
LARGEST_JSON_BYTES = 2 * 10**9
_LONGEST_LINE = 1 << 26
_LARGEST_TEXT_BYTES = 1 << 26
CLASS_LIST = re.compile(r"class|categor|(label_?)?(names|map)|id2|idx", re.I)
_BLANK = "\ufeff \t\r\n"
_XML_ENCODING = re.compile(rb"""<\?xml[^>]*encoding=["'](?!utf)([\w-]+)""", re.I)
_SUFFIXES = {".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".xml"}
_SUFFIXES |= {".json", ".jsonl", ".ndjson", ".manifest", ".cls", ".parquet", ".lst", ".list"}
_NOT_LABELS = re.compile(
    r"submission|submit(?![a-z])|prediction|^(readme|licen[cs]e|notice|citation)", re.I
)
_REFUSED = {
    b"\xd0\xcf\x11\xe0": "it is an old or password-protected Excel file. Save it as XLSX or CSV",
    b"version https://git-lfs": "it is a Git LFS pointer. Run `git lfs pull` to get the file",
}


@dataclass(eq=False)
class LabelFile:
    name: str
    uri: str
    fetch: Callable[[], Path]
    work: Workspace
    folder: str = ""
    """Where in the dataset its relative paths start."""
    tree: Tree[Any] | None = None
    """The folder or archive that holds it, unless it was given alone."""
    encoding_warning: str | None = None
    finder: Finder = field(init=False)

    def about(self, finder: Finder) -> "LabelFile":
        """A copy to read as labels of these images. What it parses is freed with it."""
        file = copy.copy(self)
        file.finder = finder
        return file

    @property
    def spec(self) -> DatasetSpec:
        return self.finder.spec

    def find(self, reference: str) -> tuple[str, ...]:
        return self.finder.find(reference, self.folder).names

    @cached_property
    def path(self) -> Path:
        return self.fetch()

    @cached_property
    def size(self) -> int:
        return self.path.stat().st_size

    @property
    def start(self) -> str:
        """The first few thousand characters, to tell the format by. Empty if it cannot be read."""
        try:
            return self._head.decode(wide_encoding(self._head) or "utf-8", "replace").lstrip(_BLANK)
        except MaxgradError:
            return ""

    @cached_property
    def split(self) -> Split | None:
        return split_of_file(self.name)

    @property
    def is_main(self) -> bool:
        """As `train.csv` and `my_labels.csv` are, and `test.csv` and `info.csv` are not."""
        return self.split == "train" or "label" in base_of(self.name).lower()

    @property
    def is_plain_text(self) -> bool:
        """Datasets keep all sorts of things in .txt files, so these are trusted least."""
        return suffix_of(self.name) in (".txt", ".lst", ".list") and "*" not in self.name

    @cached_property
    def kind(self) -> Kind:
        for mark, why in _REFUSED.items():
            if self._head.startswith(mark):
                raise bad_file(self.name, why)
        if self._head.startswith(b"PAR1"):
            return "parquet"
        if self._head.startswith(b"PK\3\4"):
            return "workbook"
        start = self.start
        if not start or "\0" in start:
            binary = "it holds binary data, and is not ZIP, TAR, XLSX or Parquet"
            raise bad_file(self.name, binary if start else "it is empty")
        if start.lower().startswith(("<!doctype html", "<html")):
            raise bad_file(self.name, "it is a web page. Give a link to the file itself")
        if re.match(r"<[?!]|<\w+[^>]*>\s*<", start):
            return "xml"
        # JSON under a comment or a code fence is faulty JSON, not an odd table.
        start = re.sub(r"\A(?://|```).*\s+", "", start)
        return "json" if re.match(r'\{\s*["}\']|\[\s*[{\[\]"]', start) else "text"

    @cached_property
    def json(self) -> Any:
        """The document; for JSON Lines, the list of its values."""
        if self.size > LARGEST_JSON_BYTES:
            detail = f"{quoted(self.name)} is over 2 GB, the limit for JSON. Split it, or use CSV."
            raise MaxgradError(Code.LIMIT_EXCEEDED, detail)
        text = self.path.read_bytes().decode(self._encoding, "replace")
        decoder = json.JSONDecoder(strict=False)
        gap = re.compile(r"[\s\ufeff\x1a,]*")
        values, at = [], 0
        try:
            while (between := gap.match(text, at)) and between.end() < len(text):
                value, at = decoder.raw_decode(text, between.end())
                values.append(value)
        except json.JSONDecodeError as error:
            where = f"line {error.lineno}, column {error.colno}"
            raise bad_file(self.name, f"it is not valid JSON at {where} ({error.msg})") from None
        except (RecursionError, ValueError):
            raise bad_file(self.name, "its JSON nests too deeply or has a huge number") from None
        return values[0] if len(values) == 1 else values

    @property
    def document(self) -> dict[str, Any]:
        """The file's JSON object. Empty for any other file."""
        return self.json if self.kind == "json" and isinstance(self.json, dict) else {}

    @cached_property
    def tables(self) -> list[Table]:
        match self.kind:
            case "parquet":
                return [parquet_table(self.name, self.path, self.work)]
            case "workbook":
                return workbook_tables(self.name, self.path, self.work)
            case "text":
                return [delimited_table(self.name, self.lines)]
            case "json" if self.records:
                return [from_records(self.name, self.records)]
        return []

    @cached_property
    def records(self) -> list[dict[str, Any]]:
        found = self.json if self.kind == "json" else []
        found = _records_in(found) if isinstance(found, dict) else found
        found = [record for record in found if record is not None]
        return found if all(isinstance(record, dict) for record in found) else []

    def text(self) -> str:
        """All of a small file."""
        if self._head and self.size > _LARGEST_TEXT_BYTES:
            raise bad_file(self.name, "it is over 64 MB, too large for the labels of one image")
        content = self._head if self.size == len(self._head) else self.path.read_bytes()
        encoding = "utf-8" if content.isascii() and b"\0" not in content else self._encoding
        return content.decode(encoding, "replace").lstrip("\ufeff").rstrip("\x1a")

    def lines(self) -> Iterator[str]:
        with self.path.open(encoding=self._encoding, errors="replace", newline="") as file:
            for line in iter(partial(file.readline, _LONGEST_LINE), ""):
                if len(line) == _LONGEST_LINE:
                    raise bad_file(self.name, "it has a line of more than 64 MB")
                yield line.lstrip("\ufeff").rstrip("\x1a")

    @cached_property
    def _head(self) -> bytes:
        try:
            with self.path.open("rb") as file:
                return file.read(4096)
        except OSError as error:
            raise bad_file(self.name, str(error.strerror)) from None

    @cached_property
    def _encoding(self) -> str:
        if encoding := wide_encoding(self._head):
            return encoding
        if self.work.encoding and not self._head.startswith(codecs.BOM_UTF8):
            if not self._undecodable(self.work.encoding):
                return self.work.encoding
            if self._undecodable("utf-8"):
                why = f"it is not in {self.work.encoding}. Change or leave out 'dataset.encoding'"
                raise bad_file(self.name, why)
        if declared := _XML_ENCODING.match(self._head):
            with suppress(LookupError, ValueError):
                self._head.decode(declared[1].decode(), "replace")
                return declared[1].decode()
        chunk = self._undecodable("utf-8")
        return self._guessed_encoding(chunk) if chunk else "utf-8"

    def _undecodable(self, encoding: str) -> bytes:
        """The first piece of the file that is not in this encoding, if there is one."""
        decoder = codecs.getincrementaldecoder(encoding)()
        with self.path.open("rb") as file:
            try:
                while chunk := file.read(1 << 20):
                    decoder.decode(chunk)
                    self.work.progress.check()
                decoder.decode(b"", final=True)
            except UnicodeError as error:
                return getattr(error, "object", self._head)
        return b""

    def _guessed_encoding(self, chunk: bytes) -> str:
        cells = [c for c in dict.fromkeys(re.split(rb'[\r\n\t,;"]', chunk)) if not c.isascii()]
        page = legacy_encoding(b"\n".join(cells[:1000]), TEXT_PAGES)
        self.encoding_warning = (
            f"{quoted(self.name)} is not UTF-8, and was read as {page}, which gives "
            f"{quoted(cells[0].decode(page, 'replace'))}. If that is wrong, set "
            "'dataset.encoding', or save it as UTF-8."
        )
        return page


def _records_in(document: dict[str, Any]) -> list[Any]:
    """A lone task, a map from image to label, or a wrapper around one list of objects."""
    if isinstance(document.get("data"), dict):
        return [document]
    if document and all(map(has_image_suffix, document)):
        fields = (v if isinstance(v, dict) else {"label": v} for v in document.values())
        return [own | {"image": image} for image, own in zip(document, fields, strict=True)]
    lists = [v for key, v in document.items() if isinstance(v, list) and not CLASS_LIST.match(key)]
    lists = lists or [value for value in document.values() if isinstance(value, list)]
    tables = [rows for rows in lists if rows and isinstance(rows[0], dict)]
    return tables[0] if len(tables) == 1 else [] if lists else [document]


def label_file(tree: Tree[Any], name: str, apart: bool = False) -> LabelFile:
    """`apart`: the images lie in another tree."""
    folder = "" if apart else folder_of(name)
    return LabelFile(name, tree.uri(name), partial(tree.fetch, name), tree.work, folder, tree)


def label_files_in(tree: Tree[Any], apart: bool = False) -> list[LabelFile]:
    """The files that could hold labels."""
    names = (name for name in tree.files.keys() - tree.images if suffix_of(name) in _SUFFIXES)
    return [label_file(tree, n, apart) for n in sorted(names) if not _NOT_LABELS.search(base_of(n))]

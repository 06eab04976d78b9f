"""Tiny datasets on disk, and short ways to read them."""

import hashlib
import io
import json
import tarfile
import zipfile
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

import pytest
from PIL import Image

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets import Access, read_dataset
from maxgrad.settings import Settings
from maxgrad.support.progress import Progress


@cache
def picture(seed, format="PNG", side=16):
    """Noise that differs with the seed."""
    pixels = hashlib.shake_128(str(seed).encode()).digest(3 * side * side)
    return encoded(Image.frombytes("RGB", (side, side), pixels), format)


def encoded(image, format="PNG", **options):
    content = io.BytesIO()
    image.save(content, format, **options)
    return content.getvalue()


def contents(files):
    """Names alone, or a value of None, stand for pictures. A dict or a list stands for JSON."""
    files = dict.fromkeys(files.split()) if isinstance(files, str) else files
    for name, content in files.items():
        if content is None:
            content = b"" if name.endswith("/") else picture(name)
        elif isinstance(content, dict | list):
            content = json.dumps(content)
        yield name, content.encode() if isinstance(content, str) else content


def write(folder, *groups):
    folder.mkdir(parents=True, exist_ok=True)
    for files in groups:
        for name, content in contents(files):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if name.endswith("/"):
                (folder / name).mkdir(exist_ok=True)
            else:
                (folder / name).write_bytes(content)
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in contents(files):
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(files, compression="", extra=()):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=f"w:{compression}") as archive:
        for name, content in contents(files):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
        for member in extra:
            archive.addfile(member)
    return packed.getvalue()


def csv(header, rows):
    return "\n".join(filter(None, [header, *(",".join(map(str, row)) for row in rows)]))


def numbered(count, folder=""):
    return " ".join(f"{folder}{number}.png" for number in range(count))


def workbook(**sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def parquet(columns, **class_names):
    import pyarrow
    import pyarrow.parquet

    table = pyarrow.table(columns)
    if class_names:
        features = {c: {"names": names, "_type": "ClassLabel"} for c, names in class_names.items()}
        about = json.dumps({"info": {"features": features}})
        table = table.replace_schema_metadata({"huggingface": about})
    content = io.BytesIO()
    pyarrow.parquet.write_table(table, content)
    return content.getvalue()


def choice(*labels, tag="choice", **fields):
    """A Label Studio annotation."""
    result = {"from_name": tag, "type": "choices", "value": {"choices": list(labels)}}
    return {"result": [result], "was_cancelled": False, "ground_truth": False, **fields}


def as_user(**settings):
    return Access(Settings(**settings), confined=False)


def as_service(*roots, fetch_upload=None, **settings):
    return Access(Settings(data_roots=list(map(str, roots)), **settings), True, fetch_upload)


def read(uri=None, access=None, report=None, required=(), seed=0, task="name", **fields):
    access = access or as_user()
    fields = {k: str(v) if isinstance(v, Path) else v for k, v in {"uri": uri, **fields}.items()}
    scratch = Path(mkdtemp(dir=access.settings.home))
    spec = DatasetSpec(**fields)
    return read_dataset(
        spec, access, scratch, Progress(report), required=required, seed=seed, task=task
    )


def refusal(code, *arguments, **fields):
    """The detail of the error that reading must end in."""
    with pytest.raises(MaxgradError) as caught:
        read(*arguments, **fields)
    assert caught.value.code == code, caught.value.detail
    return caught.value.detail


def labels(dataset):
    return {item.id: item.label for item in dataset.items}


def splits(dataset):
    return {item.id: item.split for item in dataset.items}


def skips(dataset):
    return {item.id: item.code for item in dataset.skipped.items}


def warnings(dataset):
    return {notice.code: notice.detail for notice in dataset.warnings}

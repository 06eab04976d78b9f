import bz2
import gzip
import json
import lzma
import os
import struct
import subprocess
import sys
import tarfile
import zipfile
import zlib

import pytest

from tests.core.datasets.samples import (
    as_user,
    parquet,
    picture,
    read,
    refusal,
    skips,
    tarred,
    write,
    zipped,
)

IMAGES = "a/1.png a/2.png b/1.png c/1.png"
MEGABYTE = 1 << 20
INSPECT_UNDER_2_GB = """
import json, resource, sys, time
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets import Access, inspect_dataset
from maxgrad.support.progress import Progress
from maxgrad.settings import Settings
for uri in sys.argv[1:]:
    start, cpu = time.perf_counter(), time.process_time()
    try:
        found = inspect_dataset(DatasetSpec(uri=uri), Access(Settings(), False), Progress())
        said = found.skipped.items[0].detail
    except MaxgradError as error:
        said = error.detail
    print(json.dumps([uri, said, time.perf_counter() - start, time.process_time() - cpu]))
"""


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize(
    ("setting", "enough"),
    [("max_images", 4), ("max_classes", 3), ("max_unpacked_bytes", 4 * len(picture(0)))],
)
def test_passing_a_limit_names_it(setting, enough, pack, tmp_path):
    archive = write(tmp_path, {"d": pack(IMAGES)}) / "d"
    assert len(read(archive, as_user(**{setting: enough})).items) == 4
    detail = refusal("limit_exceeded", archive, as_user(**{setting: enough - 1}))
    assert f"MAXGRAD_{setting.upper()}" in detail


def tar_header(size, kind=tarfile.REGTYPE):
    member = tarfile.TarInfo("a/big.png")
    member.size, member.type = size, kind
    return member.tobuf(tarfile.GNU_FORMAT)


def zip_of(data, method, size, copies=1):
    """An archive whose members all share one stream, and claim `size` bytes each."""
    fields = struct.pack("<5H3I2H", 20, 0, method, 0, 33, 0, len(data), size, 9, 0)
    body = b"PK\3\4" + fields + b"a/big.png" + data
    directory = (b"PK\1\2\24\0" + fields + bytes(14) + b"a/big.png") * copies
    end = struct.pack("<4H2IH", 0, 0, copies, copies, len(directory), len(body), 0)
    return body + directory + b"PK\5\6" + end


def giant_png(side):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    packer = zlib.compressobj()
    rows = bytes(1 + side // 8) * 1000
    first, again = (packer.compress(rows) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    header = chunk(b"IHDR", struct.pack(">2I5B", side, side, 1, 0, 0, 0, 0))
    data = chunk(b"IDAT", first + again * (side // 1000 - 1))
    return b"\x89PNG\r\n\x1a\n" + header + data + chunk(b"IEND", b"")


def bombs():
    """For each: its content, and what the refusal must say."""
    zeros = bytes(16 * MEGABYTE)
    gz, bz = (pack(tar_header(len(zeros)) + zeros) for pack in (gzip.compress, bz2.compress))
    return {
        "zip of 100 GB": (zip_of(b"x", zipfile.ZIP_DEFLATED, 4 * 10**9, 25), "MAX_UNPACKED_BYTES"),
        "zip of 4 GB": (zip_of(b"x", zipfile.ZIP_DEFLATED, 4 * 10**9), "200 times"),
        "zip that understates": (
            zip_of(bz2.compress(zeros) * 6400, zipfile.ZIP_BZIP2, 900),
            "not a JPEG",
        ),
        "tar of one 100 GB file": (gzip.compress(tar_header(10**11) + zeros), "MAX_UNPACKED_BYTES"),
        "tar.gz of 100 GB": (gz * 6400, "200 times"),
        "tar.bz2 of 100 GB": (bz * 6400, "200 times"),
        "tar with an endless name": (
            gzip.compress(tar_header(10**11, tarfile.GNUTYPE_LONGNAME)) + gz * 64,
            "damaged",
        ),
        "png": (
            zipped({"a/1.png": None, "b/1.png": None, "b/2.png": giant_png(50_000)}),
            "MAX_IMAGE_PIXELS",
        ),
    }


def test_bombs_are_refused_under_a_2_gb_memory_cap(tmp_path):
    cases = bombs()
    write(tmp_path, {name: content for name, (content, _) in cases.items()})
    env = os.environ | {"MAXGRAD_HOME": str(tmp_path / "home")}
    command = [sys.executable, "-c", INSPECT_UNDER_2_GB, *cases]
    output = subprocess.run(command, cwd=tmp_path, env=env, check=True, capture_output=True).stdout
    for line, (_, cause) in zip(output.splitlines(), cases.values(), strict=True):
        name, said, seconds, cpu = json.loads(line)
        print(f"{name}: {seconds:.2f} s, {cpu:.2f} s of CPU")
        assert cause in said, name
        (tmp_path / name).unlink()
    assert not list((tmp_path / "home/scratch").iterdir())


def test_parquet_rows_that_share_one_stored_image_count_in_full(tmp_path):
    write(tmp_path, {"d.parquet": parquet({"image": [picture(1)] * 500, "label": [0, 1] * 250})})
    assert "MAX_UNPACKED" in refusal("limit_exceeded", tmp_path, as_user(max_unpacked_bytes=50_000))


@pytest.mark.parametrize(
    "content",
    [
        zipped(IMAGES)[:-30],
        tarred(IMAGES)[:3072],
        tarred(IMAGES)[:4608] + b"garbage" * 900,
        tarred(IMAGES, "gz")[:-4],
        tarred(IMAGES, "xz")[:2000],
    ],
    ids=["zip", "tar cut between files", "tar with a bad header", "gz without its end", "xz"],
)
def test_a_damaged_archive_is_never_read_as_a_smaller_dataset(content, tmp_path):
    assert "damaged or cut short" in refusal("bad_archive", write(tmp_path, {"d": content}) / "d")


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_a_compressed_table_is_not_called_damaged(module, tmp_path):
    write(tmp_path, {"l": module.compress(b"image,label\n1.png,a\n")})
    assert "Unpack it" in refusal("unknown_format", tmp_path / "l")


def test_deflate64_is_named_with_a_remedy(tmp_path):
    content = bytearray(zipped(IMAGES))
    content[content.index(b"PK\1\2") + 10] = 9
    detail = refusal("bad_archive", write(tmp_path, {"d": bytes(content)}) / "d")
    assert "Deflate64" in detail
    assert "Unpack it" in detail


def test_one_damaged_zip_member_is_skipped(tmp_path):
    content = zipped(IMAGES, zipfile.ZIP_STORED).replace(picture("a/2.png")[100:110], bytes(10))
    assert skips(read(write(tmp_path, {"d": content}) / "d")) == {"a/2.png": "unreadable"}


def test_what_cannot_be_opened_says_what_it_is(tmp_path):
    locked = zipped(IMAGES).replace(b"PK\1\2\x14\3\x14\0\0", b"PK\1\2\x14\3\x14\0\1")
    write(tmp_path, {"locked": locked, "rar": b"Rar!\x1a\7\0", "1.png": None})
    assert "has a password" in refusal("bad_archive", tmp_path / "locked")
    assert "RAR" in refusal("unknown_format", tmp_path / "rar")
    assert "single image" in refusal("unknown_format", tmp_path / "1.png")

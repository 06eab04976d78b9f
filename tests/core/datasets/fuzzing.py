"""One target for the seeded tests and for atheris: any bytes give a dataset or a clear error.

python -m tests.core.datasets.fuzzing [seconds]
"""

import re
import shutil
import sys
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory


def seeds():
    """Good files of every kind, to be damaged."""
    from tests.core.datasets import samples
    from tests.core.datasets.every_layout import layouts

    found = [
        content
        for _, files in layouts().values()
        for name, content in samples.contents(files)
        if not name.endswith(".png") and ("img_" not in name or "img_00" in name)
    ]
    found += [b"images/img_00.png\nimg_01", b'{"train": ["img_00"], "test": ["img_01"]}']
    small = "a/1.png b/2.png"
    found += [samples.zipped(small, method) for method in (0, 8, 12, 14)]
    found += [samples.tarred(small, compression)[:4096] for compression in ("", "gz", "bz2", "xz")]
    kinds = ("PNG", "JPEG", "GIF", "TIFF", "WEBP", "BMP", "AVIF", "PPM")
    return found + [samples.picture(0, kind) for kind in kinds]


# The bytes are also tried under one of these names, beside good files for each image.
OTHER_NAMES = {
    "yolo": ("labels/img_00.txt", "data.yaml", "classes.txt", "test.txt", "splits.json"),
    "voc": ("Annotations/img_00.xml",),
    "labelme shapes": ("images/img_00.json",),
    "webdataset": ("images/img_00.cls",),
    "webdataset json": ("images/img_00.json",),
}


def likely_names(content):
    """The layouts and names under which these bytes could get past the first check."""
    suffixes = {b"<": ".xml", b"{": ".json", b"n": ".yaml"}.get(content[:1], (".txt", ".cls"))
    return [(kind, n) for kind, names in OTHER_NAMES.items() for n in names if n.endswith(suffixes)]


class Target:
    def __init__(self, folder):
        from maxgrad.datasets import Access
        from maxgrad.settings import Settings
        from tests.core.datasets.every_layout import images, layouts
        from tests.core.datasets.samples import write

        self.folder = write(folder, images("data/images/"))
        for kind in OTHER_NAMES:
            files = layouts()[kind][1].items()
            write(
                folder / "sets" / kind, {n: c for n, c in files if not re.search(r"_(1|0[3-9])", n)}
            )
        limits = {"max_image_pixels": 10**6, "max_unpacked_bytes": 10**7, "max_images": 10**4}
        self.access = Access(
            Settings(data_roots=[str(folder / "data"), str(folder / "sets")], **limits),
            confined=True,
        )

    def __call__(self, content):
        from unittest.mock import patch

        from maxgrad.contract.errors import MaxgradError

        path = self.folder / "data" / ("_classes.csv" if content[:9] == b"filename," else "l.csv")
        path.write_bytes(content)
        # Made-up URLs must never be asked for, so there is no network in here.
        offline = MaxgradError("download_failed", "There is no network.")
        with (
            patch("maxgrad.outgoing.downloads.Downloader.download", side_effect=offline),
            warnings.catch_warnings(),
        ):
            warnings.simplefilter("ignore")
            self._read(str(path if len(content) % 4 else path.parent))
            self._decode(path)
            for kind, name in likely_names(content):
                self._read_among_good_files(self.folder / "sets" / kind, name, content)
        path.unlink()
        shutil.rmtree(self.folder / "scratch", ignore_errors=True)

    def _read_among_good_files(self, folder, name, content):
        path = folder / name
        good = path.read_bytes() if path.exists() else None
        path.write_bytes(content)
        try:
            self._read(str(folder))
        finally:
            path.write_bytes(good) if good else path.unlink()

    def _read(self, uri):
        from maxgrad.contract.dataset import DatasetSpec
        from maxgrad.contract.errors import MaxgradError
        from maxgrad.datasets import describe, read_dataset, split_dataset
        from maxgrad.support.progress import Progress

        try:
            dataset = read_dataset(
                DatasetSpec(uri=uri), self.access, self.folder / "scratch", Progress()
            )
        except MaxgradError as error:
            assert error.status < 500 and len(error.problem.model_dump_json()) < 20_000
            assert error.detail.endswith(".") and "scratch" not in error.detail
            return
        assert len({item.id for item in dataset.items}) == len(dataset.items)
        assert all(
            item.label and (item.id + item.uri + item.label).encode() for item in dataset.items
        )
        assert describe(dataset).model_dump_json()
        assert split_dataset(dataset, 0.2, 0).pool

    def _decode(self, path):
        from maxgrad.datasets import Item, UnreadableImage, display_copy

        try:
            assert display_copy(Item("", "", "", path, ""), self.access.settings)[0]
        except UnreadableImage as fault:
            assert fault.code in ("unreadable", "too_many_pixels")


def main():
    import atheris

    with atheris.instrument_imports(include=["maxgrad.datasets"]):
        import maxgrad.datasets  # noqa: F401

    with TemporaryDirectory() as temporary:
        corpus = Path(temporary, "corpus")
        corpus.mkdir()
        for number, seed in enumerate(seeds()):
            (corpus / str(number)).write_bytes(seed)
        seconds = sys.argv[1] if len(sys.argv) > 1 else "600"
        options = [f"-max_total_time={seconds}", "-timeout=60", "-max_len=8192", *sys.argv[2:]]
        atheris.Setup([sys.argv[0], str(corpus), *options], Target(Path(temporary, "work")))
        atheris.Fuzz()


if __name__ == "__main__":
    main()

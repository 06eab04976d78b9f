"""Images that came inside a label file."""

from pathlib import Path


class EmbeddedImage:
    """A source of one image, already written to scratch space."""

    __slots__ = ("_path", "_uri")
    remote = False

    def __init__(self, path: Path, uri: str) -> None:
        self._path = path
        self._uri = uri

    def fetch(self, name: str) -> Path:
        return self._path

    def uri(self, name: str) -> str:
        return self._uri

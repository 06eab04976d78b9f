"""Single files, named by their own URIs."""

import threading
from collections.abc import Iterable
from functools import cached_property, partial
from pathlib import Path

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.items import UnreadableImage
from maxgrad.datasets.sources.access import scheme_of, shown
from maxgrad.datasets.sources.s3 import S3
from maxgrad.datasets.workspace import Workspace
from maxgrad.outgoing.downloads import Downloader
from maxgrad.outgoing.headers import HostHeaders
from maxgrad.support.redaction import redact


class UriSource:
    """A source whose names are URIs."""

    remote = True

    def __init__(self, work: Workspace, spec: DatasetSpec) -> None:
        self._work = work
        self.headers = HostHeaders(spec.headers)
        for uri in filter(None, (spec.uri, spec.labels)):
            self.headers.name_host([uri])
        self._downloader = Downloader(
            work.settings, work.access.confined, self.headers, work.downloaded, work.progress
        )
        work.resources.callback(self._downloader.close)
        self._uploads = threading.Lock()

    @cached_property
    def s3(self) -> S3:
        return S3(self._work)

    def expect_images(self, uris: Iterable[str]) -> None:
        """Where neither `uri` nor `labels` is a URL, the headers are meant for the images' host."""
        self.headers.name_host(uris)

    def uri(self, name: str) -> str:
        return redact(name)

    def fetch(self, name: str) -> Path:
        try:
            return self.local_copy(name)
        except MaxgradError as error:
            raise UnreadableImage.unless_fatal(error) from None

    def local_copy(self, uri: str) -> Path:
        work = self._work
        match scheme_of(uri):
            case "file":
                return work.access.local_path(uri)
            case "web":
                return work.download(uri, partial(self._downloader.download, uri))
            case "s3":
                key = work.access.s3_key(uri)
                if found := self.s3.find(key):
                    return self.s3.download(found)
            case "upload":
                return self._upload(uri)
        raise MaxgradError(Code.BAD_URI, f"{shown(uri)} is not a single file.")

    def _upload(self, uri: str) -> Path:
        if (fetch := self._work.access.fetch_upload) is None:
            detail = "Only the server that took an upload can read it. Give a path or a URL."
            raise MaxgradError(Code.UNKNOWN_UPLOAD, detail)
        with self._uploads:
            return fetch(uri[len("upload:") :], self._work.new_folder())

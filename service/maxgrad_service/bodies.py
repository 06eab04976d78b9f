"""Request bodies, read within their limits."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from tempfile import SpooledTemporaryFile

from flask import Request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.sansio.multipart import Data, Epilogue, Field, File, MultipartDecoder, NeedData

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.parsing import Model, parse_json
from maxgrad.settings import Settings
from maxgrad.storage.store import CHUNK_BYTES
from maxgrad.support.ballast import check_room
from maxgrad_service.skimming import skim

_LONGEST_NAME = 255
_READ_BYTES = 1 << 18  # what each stalled body keeps in memory
_LARGE_BODY_BYTES = 1 << 18
_LARGE_BODY_TURN = threading.RLock()


def json_body(
    request: Request, model: type[Model], settings: Settings, limit: int | None = None
) -> Model:
    """`limit` is for routes that never need as many bytes as the setting allows."""
    with parsed_body(request, model, settings, limit) as body:
        return body


@contextmanager
def parsed_body(
    request: Request, model: type[Model], settings: Settings, limit: int | None = None
) -> Iterator[Model]:
    """Only one large body at a time is inside this block: parsed, it takes ten times its size."""
    if not request.is_json:
        detail = "The body must be JSON, sent with 'Content-Type: application/json'."
        raise MaxgradError(Code.UNSUPPORTED_MEDIA_TYPE, detail)
    if settings.database_url is None or settings.redis_url is None:  # they write in the home
        check_room(settings.home)
    remedy = "(MAXGRAD_MAX_BODY_BYTES). Put the items in a label file and send it to POST /uploads"
    chunks = _chunks(
        request, limit or settings.max_body_bytes, "for this route" if limit else remedy
    )
    with SpooledTemporaryFile(_LARGE_BODY_BYTES) as file:
        for chunk in chunks:
            file.write(chunk)
        with _LARGE_BODY_TURN if file.tell() > _LARGE_BODY_BYTES else nullcontext():
            file.seek(0)
            yield _parsed(model, file.read(), settings)


def _parsed(model: type[Model], content: bytes, settings: Settings) -> Model:
    skim(model, content, settings.max_body_bytes)
    return parse_json(model, content)


class UploadedFile:
    """The raw body, or the one file of a form."""

    def __init__(self, request: Request, settings: Settings) -> None:
        self._request = request
        self._limit = settings.max_upload_bytes
        self.name = _file_name(request.args.get("name"))
        """From `?name=`, or else from the form, once `chunks` has been read."""

    def chunks(self) -> Iterator[bytes]:
        remedy = "(MAXGRAD_MAX_UPLOAD_BYTES). Put the dataset under a data root, or raise the limit"
        chunks = _chunks(self._request, self._limit, remedy)
        if self._request.mimetype == "multipart/form-data":
            chunks = self._file_in_form(chunks, self._request.mimetype_params.get("boundary", ""))
        size = 0
        for chunk in chunks:
            size += len(chunk)
            yield chunk
        if size == 0:
            detail = "The upload is empty. Send the archive as the body, or as a form's one file."
            raise MaxgradError(Code.EMPTY_UPLOAD, detail)

    def _file_in_form(self, chunks: Iterator[bytes], boundary: str) -> Iterator[bytes]:
        # Werkzeug's form parser would first copy the whole file to a temporary one.
        decoder = MultipartDecoder(boundary.encode(), max_form_memory_size=4 * CHUNK_BYTES)
        files, in_file = 0, False
        try:
            while not isinstance(event := decoder.next_event(), Epilogue):
                if isinstance(event, NeedData):
                    decoder.receive_data(next(chunks, None))
                elif isinstance(event, File | Field):
                    in_file = isinstance(event, File)
                    files += in_file
                    if isinstance(event, File):
                        self.name = self.name or _file_name(event.filename)
                elif isinstance(event, Data) and in_file:
                    if files > 1:
                        detail = "The form holds several files. Pack them into one archive."
                        raise MaxgradError(Code.INVALID_UPLOAD, detail)
                    yield event.data
        except (ValueError, RequestEntityTooLarge):
            detail = "The multipart form is malformed. Send the file itself as the body instead."
            raise MaxgradError(Code.INVALID_UPLOAD, detail, 400) from None


def _file_name(given: str | None) -> str | None:
    """Without its folders and control characters. It is only ever shown, never opened."""
    name = re.sub(r"(?s).*[/\\]|[\x00-\x1f\x7f]", "", (given or "")[-_LONGEST_NAME:])
    return name or None


def _chunks(request: Request, limit: int, remedy: str) -> Iterator[bytes]:
    too_large = MaxgradError(Code.BODY_TOO_LARGE, f"The body is over {limit:,} bytes {remedy}.")
    cut_short = MaxgradError(Code.INCOMPLETE_BODY, "The body broke off. Send it again.")
    declared = request.content_length or 0
    if declared > limit:
        raise too_large
    size = 0
    try:
        while chunk := request.stream.read(_READ_BYTES):
            size += len(chunk)
            if size > limit:
                raise too_large
            yield chunk
    except OSError:
        raise cut_short from None
    if size < declared:
        raise cut_short

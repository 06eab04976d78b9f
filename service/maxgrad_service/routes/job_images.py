"""Browsing all of a job's images, to correct any of them."""

import mimetypes
from collections.abc import Collection, Sequence
from functools import lru_cache, partial
from pathlib import PurePath

from flask import Blueprint, Response, request

from maxgrad.bundle import LabelEntry
from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.course_version import BrowsedImage, ImagePage, ImageUse
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.corrections import class_index
from maxgrad.jobs import thumbnails
from maxgrad.jobs.record import JobRecord
from maxgrad.jobs.thumbnails import BATCH, thumbnail_folder
from maxgrad_service.backend import Backend
from maxgrad_service.gate import Gate
from maxgrad_service.paging import numbered_page
from maxgrad_service.responses import as_json

USUAL_WAIT = "wait=20"

_USES: dict[str | None, ImageUse] = {"pool": "practice", "held_out": "exam", None: "unused"}
_BATCHES_IN_MEMORY = 8  # a few megabytes each


def job_image_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("job_images", __name__)
    load_batch = lru_cache(_BATCHES_IN_MEMORY)(partial(thumbnails.load_batch, backend.store))

    def thumbnail_urls(
        job: JobRecord, numbers: Sequence[int]
    ) -> tuple[dict[int, str], list[Notice]]:
        folder, batches = thumbnail_folder(job.id), sorted({it // BATCH for it in numbers})
        missing, warnings = _wait_for_thumbnails(backend, job, batches)
        names = [name for it in batches if it not in missing for name in load_batch(folder, it)]
        return {int(PurePath(name).stem): f"thumbnails/{name}" for name in names}, warnings

    @routes.get("/jobs/<job_id>/images")
    def images(job_id: str) -> Response:
        job, page = (
            backend.find(job_id, gate.owner(request)).record,
            numbered_page(request),
        )
        result = (bundle := backend.bundle(job)).result
        with backend.turn_with_labels(job.owner), backend.unless_deleted(job):
            found = list(enumerate(thumbnails.browsable(bundle)))
            if (label := request.args.get("label")) is not None:
                classes = list(result.dataset.classes)
                label = classes[class_index("label", label, classes)]
                found = [(number, it) for number, it in found if label in it.classes]
            if ids := request.args.getlist("id"):
                found = [(number, it) for number, it in found if it.id in ids]
            total, found = len(found), found[page]
        with backend.unless_deleted(job):
            urls, warnings = thumbnail_urls(job, [number for number, _ in found])
        own = {it.id: it for it in (*result.suspects, *result.quiz, *result.teaching_set)}
        taught, sign = {it.id for it in result.teaching_set}, backend.signer.for_job(job_id)

        def shown(number: int, entry: LabelEntry) -> BrowsedImage:
            image = own.get(entry.id)
            url = urls.get(number) or (image.image_url if image else None)
            return BrowsedImage(
                id=entry.id,
                label=entry.label,
                labels=None if result.task == "name" else list(entry.classes),
                objects=image.objects if image else None,
                image_url=url and sign(url),
                use="lesson" if entry.id in taught else _USES[entry.side],
            )

        return as_json(
            ImagePage(
                images=[shown(number, entry) for number, entry in found],
                total=total,
                next_cursor=str(page.stop) if page.stop < total else None,
                warnings=warnings,
            )
        )

    @routes.get("/jobs/<job_id>/thumbnails/<name>")
    def thumbnail(job_id: str, name: str) -> Response:
        if "signature" in request.args:
            expires = request.args.get("expires", "")
            backend.signer.verify(request.path, expires, request.args["signature"])
        job = backend.find(job_id, None if "signature" in request.args else gate.owner(request))
        try:
            content = load_batch(
                thumbnail_folder(job.record.id), int(name[:9].partition(".")[0]) // BATCH
            )[name]
        except (FileNotFoundError, KeyError, ValueError):
            detail = "This job has no such picture. Use an 'image_url' from its list of images."
            raise MaxgradError(Code.UNKNOWN_IMAGE, detail, 404) from None
        response = Response(content, content_type=mimetypes.guess_type(name)[0])
        response.headers["Cache-Control"] = "private, max-age=86400, immutable"
        return response

    return routes


def _wait_for_thumbnails(
    backend: Backend, job: JobRecord, batches: Collection[int]
) -> tuple[list[int], list[Notice]]:
    """The batches that are still missing, and why."""
    folder, missing = thumbnail_folder(job.id), list(batches)

    def ask() -> list[int]:
        missing[:] = [it for it in missing if not thumbnails.has_batch(backend.store, folder, it)]
        if missing:
            thumbnails.ask_for(backend.repository, backend.store, job, missing)
        return missing

    try:
        backend.waiting_room.hold(
            request.headers.get("Prefer", USUAL_WAIT),
            ask,
            lambda left: not (left and backend.leases.live_workers()),
        )
    except MaxgradError as error:
        detail = f"Pictures of most of the images cannot be made. The cause: {error.detail}"
        return missing, [Notice(code="no_pictures", detail=detail)]
    detail = "A worker has yet to make some of the pictures. Ask for this page again."
    return missing, [Notice(code="pictures_pending", detail=detail)] if missing else []

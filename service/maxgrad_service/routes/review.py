"""What an expert needs to correct a job: its suspects, images to swap in, and any image's label."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, Response, request

from maxgrad.bundle import (
    LABELS_FILE,
    REVIEW_FILE,
    Bundle,
    has_review,
    no_review,
    read_labels,
    read_review,
    read_suspects,
)
from maxgrad.contract.result import Alternatives, ImageLabel, LabelledImage, SuspectPage
from maxgrad.jobs.files import open_file
from maxgrad.jobs.image_ids import refuse_unknown
from maxgrad_service.backend import Backend
from maxgrad_service.gate import Gate
from maxgrad_service.paging import numbered_page
from maxgrad_service.responses import as_json

Read = TypeVar("Read")
Image = TypeVar("Image", bound=LabelledImage)


def review_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("review", __name__)

    def read(job_id: str, reader: Callable[[Bundle], Read]) -> Read:
        job = backend.find(job_id, gate.owner(request)).record
        with backend.unless_deleted(job):
            return reader(backend.bundle(job))

    @routes.get("/jobs/<job_id>/suspects")
    def suspects(job_id: str) -> Response:
        found, wanted = read(job_id, read_suspects), numbered_page(request)
        page = _signed(found[wanted], backend.signer.for_job(job_id))
        next_cursor = str(wanted.stop) if wanted.stop < len(found) else None
        return as_json(SuspectPage(suspects=page, total=len(found), next_cursor=next_cursor))

    @routes.get("/jobs/<job_id>/alternatives")
    def alternatives(job_id: str) -> Response:
        if (review := read(job_id, read_review)) is None:
            raise no_review("the next-best images")
        sign = backend.signer.for_job(job_id)
        by_class = {name: _signed(images, sign) for name, images in review.alternatives.items()}
        return as_json(Alternatives(alternatives=by_class))

    @routes.get("/jobs/<job_id>/label")
    def label(job_id: str) -> Response:
        id = request.args.get("id", "")
        with backend.turn_with_labels(gate.owner(request)):
            return as_json(read(job_id, lambda bundle: _label_of(id, bundle)))

    @routes.get(f"/jobs/<job_id>/{REVIEW_FILE}")
    @routes.get(f"/jobs/<job_id>/{LABELS_FILE}")
    def bundle_file(job_id: str) -> Response:
        job = backend.find(job_id, gate.owner(request)).record
        if not has_review(backend.bundle(job).result):
            raise no_review("this file")
        with backend.unless_deleted(job):
            chunks = open_file(backend.store, f"{job.bundle}/{request.path.rpartition('/')[2]}")
        return Response(chunks, content_type="application/json")

    return routes


def _label_of(id: str, bundle: Bundle) -> ImageLabel:
    if (entries := read_labels(bundle)) is None:
        raise no_review("the dataset's labels")
    labels = {entry.id: entry.label for entry in entries}
    refuse_unknown("id", [id], labels, "job's dataset", 404)
    resembles = next((it.resembles for it in read_suspects(bundle) if it.id == id), None)
    return ImageLabel(id=id, label=labels[id], resembles=resembles)


def _signed(images: list[Image], sign: Callable[[str], str]) -> list[Image]:
    return [
        it.model_copy(update={"image_url": it.image_url and sign(it.image_url)}) for it in images
    ]

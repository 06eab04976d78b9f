"""The task that prepares a course's bank, and then goes on to draw its heat maps."""

import shutil
from pathlib import Path

import numpy as np

from maxgrad.bundle import IMAGE_FOLDER, Bundle
from maxgrad.contract.codes import Code, Kind
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.corrections import renamed
from maxgrad.courses.authoring.preparation import BankOrder, Preparation
from maxgrad.courses.bank import Bank, BankContents, load_bank, save_bank
from maxgrad.jobs.files import load_bundle
from maxgrad.pipeline.bank import FEATURE_WIDTH, prepare_bank
from maxgrad.pipeline.bank_heatmaps import draw_heatmaps
from maxgrad.pipeline.bank_reading import Originals, read_originals
from maxgrad_worker.messages import Succeeded
from maxgrad_worker.side_job import SideJob


def prepare_course(job: SideJob) -> Succeeded:
    """Begun again, after a crash or after giving way, it goes on from what it has saved."""
    store, ticket = job.store, job.task.ticket
    preparation, out = Preparation(store, ticket.job_id, job.task.folder), job.task.scratch / "bank"
    order = preparation.load_order()
    bundles = {id: load_bundle(store, preparation.bundle_folder(id)) for id in order.jobs}
    order.suspects += [it.id for it in bundles[order.jobs[0]].result.suspects]  # version 1 has none
    models = job.models.for_backbones(job.request.teacher.backbones)
    folder = preparation.ready_bank()
    bank = load_bank(store, folder) if folder else _base(job, order, bundles)
    try:
        with job.access(order.jobs[0]) as access:
            originals: Originals | None = read_originals(
                job.request, order, bundles, bank, access, models, job.task.scratch, job.progress
            )
    except MaxgradError as error:
        is_gone = error.kind in (Kind.REQUEST, Kind.ACCESS) and error.code != Code.BURNED_IN_TEXT
        if order.include or not is_gone:
            raise
        originals, order.no_dataset = None, order.no_dataset or error.detail

    if folder is None:
        bank = prepare_bank(bank, job.request, order, bundles, originals, models, out, job.progress)
        folder = f"{preparation.folder}/bank-{ticket.task}-{ticket.number}"
        _store_pictures(job, bank, out)
        save_bank(store, folder, bank)
        preparation.announce(folder)
    if originals:
        drawn = preparation.heatmaps()
        lessons = {it.id for bundle in bundles.values() for it in bundle.result.teaching_set}
        skipped = lessons.union(drawn)
        for batch in draw_heatmaps(
            bank, originals, order.include, skipped, models, out, job.progress
        ):
            preparation.load_order()  # raises if the course was just deleted, so nothing is left
            _store_pictures(job, bank, out)
            preparation.save_heatmaps(drawn := drawn | batch)
            job.progress.update("evaluating", len(drawn))
    return Succeeded(bundle=folder)


def _base(job: SideJob, order: BankOrder, bundles: dict[str, Bundle]) -> Bank:
    if order.base:
        return renamed(load_bank(job.store, order.base), order.class_names)
    empty = BankContents(
        picture_folder=job.task.folder,
        task=bundles[order.jobs[0]].result.task,
        classes=(),
        images=(),
        lessons={},
        practice={},
        random_sample=(),
        exam=(),
        examples=(),
    )
    return Bank(empty, np.zeros((0, FEATURE_WIDTH), dtype=np.float32))


def _store_pictures(job: SideJob, bank: Bank, out: Path) -> None:
    if (pictures := out / IMAGE_FOLDER).is_dir():
        job.store.put_folder(f"{bank.contents.picture_folder}/{IMAGE_FOLDER}", pictures)
        shutil.rmtree(pictures)

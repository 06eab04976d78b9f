"""What a bank will hold once a worker has added a job's images, as far as the job's labels tell.

So a faulty revision is refused at once, and the owner sees beforehand whom it will affect.
"""

from dataclasses import replace

import numpy as np

from maxgrad.bundle import Bundle, no_review, read_labels
from maxgrad.contract.codes import Code
from maxgrad.contract.course_version import CourseRevision
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.bank_draft import BankDraft
from maxgrad.courses.bank import NO_CLASS, Bank, BankImage
from maxgrad.datasets.text import listed
from maxgrad.jobs.image_ids import refuse_unknown


def missing_images(bank: Bank, revision: CourseRevision) -> list[str]:
    """The ids that the revision puts in, and that the bank lacks."""
    wanted = {*revision.include, *revision.swap.values()}
    return sorted(wanted.difference(image.id for image in bank.images))


def forecast_bank(
    bank: Bank, revision: CourseRevision, bundle: Bundle, dataset: DatasetSpec
) -> Bank:
    """Its new images have no pictures. `dataset` is from the job's request."""
    draft, result = BankDraft(bank.contents), bundle.result
    result.dataset.check_learners_may_see()
    classes = {name: draft.class_for(name) for name in result.dataset.classes}
    if revision.job and (reused := classes.keys() & draft.aliases.keys() & set(bank.classes)):
        detail = (
            f"{listed(sorted(reused))} has been the name of two of this course's classes, so it is "
            "not known which the job means. Give that class a new name in the job's 'class_names', "
            "and the same name here."
        )
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    _check_same_subject(bank, bundle, classes)
    entries = [it for it in read_labels(bundle) or () if it.digest]
    if missing := missing_images(bank, revision):
        if not entries:
            raise no_review("which images it used")
        refuse_unknown("include", missing, {it.id for it in entries}, "course or its job")

    by_key = {key: it for it in entries for key in (it.id, it.digest)}
    for index, image in enumerate(bank.images):
        if entry := by_key.get(image.digest or image.id):
            draft.images[index] = replace(image, id=entry.id)
            is_same_picture = image.digest or entry.id in dataset.relabel
            # The labels have no boxes, which `find` would need.
            if is_same_picture and draft.task != "find" and not image.is_confirmed:
                draft.relabel(index, [classes[name] for name in entry.classes])

    labels = {it.id: it.classes for it in entries}
    labels |= {it.id: it.classes for it in result.teaching_set}
    taught = [it.id for it in result.teaching_set] if revision.job else []
    known = draft.indices()
    for id in (*taught, *missing):
        if id not in known:
            known[id] = draft.add(BankImage(id, NO_CLASS, ""))
            draft.relabel(known[id], [classes[name] for name in labels[id]])
    if revision.job:
        draft.lessons = {job: [known[id] for id in taught] for job in draft.lessons}
        draft.strike([known[id] for id in dataset.exclude if id in known])
    unknown = np.zeros((len(draft.images) - len(bank.images), bank.features.shape[1]), np.float32)
    return Bank(draft.finish(), np.concatenate([bank.features, unknown]))


def _check_same_subject(bank: Bank, bundle: Bundle, classes: dict[str, int]) -> None:
    if (task := bundle.result.task) != bank.contents.task:
        detail = (
            f"That job's task is '{task}', and the course's is '{bank.contents.task}'. "
            "Publish it as a course of its own."
        )
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    if lacking := [name for at, name in enumerate(bank.classes) if at not in classes.values()]:
        detail = (
            f"That job has no class {listed(lacking)}, and a course cannot lose a class. If the "
            "job only calls it otherwise, give the job's name in 'class_names'."
        )
        raise MaxgradError(Code.INVALID_REQUEST, detail)

"""Taking checks from a course's owner: in a call, or as one person's exported labels."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.work import Check, ChecksReceipt
from maxgrad.courses.authoring.catalog import Catalog
from maxgrad.courses.bank import Bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.learning.people import id_key
from maxgrad.courses.work.annotations import class_indices
from maxgrad.courses.work.saving import Given, save_checks
from maxgrad.courses.work.slipping import flag_slips
from maxgrad.datasets.text import clean_label, listed, quoted
from maxgrad.storage.database import Database


@dataclass(frozen=True)
class Checks:
    """`origin` is the address at which learners reach the service, for a slipped one's link."""

    database: Database
    catalog: Catalog

    def take(self, course: CourseRecord, sent: Sequence[Check], origin: str) -> ChecksReceipt:
        bank = self.bank(course)
        classes, images, given = class_indices(bank), _single_images(bank), []
        for check in sent:
            names = clean_label(check.label), check.answer and clean_label(check.answer)
            for name in names:
                if name is not None and name not in classes:
                    detail = (
                        f"The check {quoted(check.id)} names {quoted(name)}, which is none of "
                        f"{listed(bank.classes)}. An 'answer' of another class is sent as null."
                    )
                    raise MaxgradError(Code.UNKNOWN_CLASS, detail)
            label, image = classes[names[0]], images.get(check.image or "")
            known = None if image is None else bank.images[image]
            if known and known.label != label and not known.is_confirmed:
                image = None  # the caller's label stands, unless the owner has settled it
            answer = None if names[1] is None else classes[names[1]]
            at = check.at.timestamp() if check.at else None
            given.append(Given(check.id, check.learner, label, answer, at, image))
        return self._save(course, bank, given, origin)

    def take_labels(
        self, course: CourseRecord, learner: str, labels: Mapping[str, Sequence[str]], origin: str
    ) -> ChecksReceipt:
        """`labels` has the classes that this person gave, by the id of an image in the bank."""
        bank = self.bank(course)
        classes, images, given = class_indices(bank), _single_images(bank), []
        unknown = {name for names in labels.values() for name in names} - classes.keys()
        if not any(set(names) - unknown for names in labels.values()):
            detail = f"The file's classes, {listed(sorted(unknown))}, are not the course's."
            raise MaxgradError(Code.NO_LABELS, detail)
        ids = {
            hashlib.sha256(json.dumps([id_key(learner), id]).encode()).hexdigest(): id
            for id in labels
        }
        # By digest, which shuffles them: a file in order of class would leave one class as recent.
        for digest, id in sorted(ids.items()):
            [name, *more], image = set(labels[id]), images[id]
            answer = None if more else classes.get(name)
            given.append(
                Given(f"file#{digest}", learner, bank.images[image].label, answer, None, image)
            )
        receipt = self._save(course, bank, given, origin)
        if unknown:
            detail = f"The course has no class {listed(sorted(unknown))}, so those count as wrong."
            receipt.warnings.append(Notice(code="unknown_classes", detail=detail))
        return receipt

    def bank(self, course: CourseRecord) -> Bank:
        """Of a course that takes checks now."""
        course.check_open()
        if course.rules.study:
            detail = "A study takes no checks. Publish its job as a course of its own."
            raise MaxgradError(Code.STUDY_IS_FIXED, detail)
        return self.catalog.bank(course)

    def _save(
        self, course: CourseRecord, bank: Bank, given: Sequence[Given], origin: str
    ) -> ChecksReceipt:
        with self.database.write() as connection:
            saved = save_checks(connection, course, given)
            slipped = flag_slips(connection, course, bank, saved.learners, origin)
        return ChecksReceipt(saved=saved.checks, enrolled=saved.enrolled, slipped=slipped)


def _single_images(bank: Bank) -> dict[str, int]:
    """By id, those that hold one class."""
    return {it.id: index for index, it in enumerate(bank.images) if len(it.labels) == 1}

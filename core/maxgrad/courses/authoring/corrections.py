"""What a revision does to a bank, as pure functions. Each refuses what it cannot do."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from maxgrad.contract.codes import Code
from maxgrad.contract.course_version import CorrectedObject, CourseRevision, RightLabel
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.bank_draft import BankDraft
from maxgrad.courses.bank import Bank, BankImage, BankObject
from maxgrad.datasets.text import as_typed, clean_label, listed, quoted
from maxgrad.jobs.image_ids import refuse_unknown


def renamed(bank: Bank, class_names: Mapping[str, str]) -> Bank:
    names, aliases = list(bank.classes), dict(bank.contents.aliases)
    for old, new in class_names.items():
        label = class_index("class_names", old, bank.classes)
        names[label] = clean_label(new)
        aliases.setdefault(bank.classes[label], label)
    if not all(names):
        raise _refusal("'class_names' gives a class a blank name. Write one.")
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise _refusal(
            f"Two classes would be called {quoted(twice[0])}, and a course's classes cannot be "
            "joined. Choose another name, or join them in a job and publish that."
        )
    aliases = {name: label for name, label in aliases.items() if name != names[label]}
    changes = {"classes": tuple(names), "aliases": aliases}
    return Bank(bank.contents.model_copy(update=changes), bank.features)


def corrected(bank: Bank, revision: CourseRevision) -> Bank:
    """All but `class_names` and `job`. The bank must hold every image that the revision names."""
    draft = BankDraft(bank.contents)
    index = draft.indices()
    _check_ids(revision, index)
    for id in revision.restore:
        draft.restore(index[id])
    for id, right in revision.relabel.items():
        draft.relabel(index[id], *_labels_and_objects(draft, draft.images[index[id]], right))
    for id in (*revision.relabel, *revision.confirm):
        draft.images[index[id]] = replace(draft.images[index[id]], is_confirmed=True)
    _swap(draft, {index[old]: index[new] for old, new in revision.swap.items()})
    included = [index[id] for id in revision.include]
    draft.free_for_teaching(included)
    for images in draft.teaching_lists:
        images += included
    draft.strike([index[id] for id in revision.exclude])
    result = Bank(draft.finish(), bank.features)
    if lost := sorted(_taught_classes(bank) - _taught_classes(result)):
        raise _refusal(
            f"No image would be left to teach {listed(bank.classes[it] for it in lost)}. "
            "Add one with 'include' in the same revision."
        )
    return result


def named_ids(revision: CourseRevision) -> dict[str, Sequence[str]]:
    """By field."""
    return {
        "relabel": list(revision.relabel),
        "confirm": revision.confirm,
        "exclude": revision.exclude,
        "restore": revision.restore,
        "include": revision.include,
        "swap": [*revision.swap, *revision.swap.values()],
    }


def class_index(field: str, name: str, classes: Sequence[str]) -> int:
    for spelling in (name, as_typed(name).strip()):
        if spelling in classes:
            return classes.index(spelling)
    raise _refusal(f"'{field}' names {quoted(name)}, and the classes are {listed(classes)}.")


def _check_ids(revision: CourseRevision, known: Mapping[str, int]) -> None:
    for field, ids in named_ids(revision).items():
        refuse_unknown(field, ids, known, "course")
    wanted = {*revision.include, *revision.swap.values(), *revision.restore}
    if both := sorted(wanted.intersection(revision.exclude)):
        raise _refusal(
            f"These images would be both put in and struck: {listed(both)}. Name each only once."
        )


def _labels_and_objects(
    draft: BankDraft, image: BankImage, right: RightLabel
) -> tuple[list[int], list[BankObject]]:
    given: Sequence[str | CorrectedObject] = [right] if isinstance(right, str) else right
    names = [it if isinstance(it, str) else it.label for it in given]
    labels = [class_index("relabel", name, draft.classes) for name in names]
    objects = [
        BankObject(label, it.x, it.y, it.width, it.height)
        for label, it in zip(labels, given, strict=True)
        if isinstance(it, CorrectedObject)
    ]
    if draft.task == "find" and labels and not objects:
        if len(labels) == len(image.labels) == 1:  # its boxes are right, and their class is not
            return labels, [replace(it, label=labels[0]) for it in image.objects]
        needed = "a list of its objects, each with label, x, y, width and height"
    elif draft.task == "name" and (objects or len(labels) != 1):
        needed = "the name of one class"
    elif draft.task == "all" and objects:
        needed = "a list of the classes in it"
    else:
        return labels, objects
    raise _refusal(f"In this course, 'relabel' must give {quoted(image.id)} {needed}.")


def _swap(draft: BankDraft, swaps: Mapping[int, int]) -> None:
    uses = draft.uses()
    lessons = {image for images in draft.lessons.values() for image in images}
    after = Counter(swaps.get(image, image) for image in lessons | swaps.keys())
    for old, new in swaps.items():
        if uses.get(old) not in ("lesson", "practice"):
            raise _refusal(
                f"'swap' takes out {quoted(draft.images[old].id)}, which is not taught. "
                "To take it out of the course, use 'exclude'."
            )
        if after[new] > 1:
            raise _refusal(
                f"'swap' puts in {quoted(draft.images[new].id)}, which would be taught twice. "
                "Choose another image."
            )
    draft.free_for_teaching(swaps.values())
    for images in draft.teaching_lists:
        images[:] = [swaps.get(image, image) for image in images]
    draft.examples[:] = [image for image in draft.examples if image not in swaps]


def _taught_classes(bank: Bank) -> set[int]:
    lists = [images for by_class in bank.contents.practice.values() for images in by_class]
    return {label for images in lists for image in images for label in bank.images[image].labels}


def _refusal(detail: str) -> MaxgradError:
    return MaxgradError(Code.INVALID_REQUEST, detail)

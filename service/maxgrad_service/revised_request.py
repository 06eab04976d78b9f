"""From a job and a `Revision` to the request of a new job."""

from collections.abc import Collection

from maxgrad.bundle import read_labels
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.request import RevisedRequest, Revision, TeachRequest, kept_by
from maxgrad.contract.result import TeachResult
from maxgrad.datasets.text import as_typed, listed, quoted
from maxgrad.jobs.files import load_request
from maxgrad.jobs.image_ids import refuse_unknown
from maxgrad.jobs.kept_lesson import kept_lesson
from maxgrad.jobs.record import JobRecord
from maxgrad.support.redaction import redact
from maxgrad_service.backend import Backend


def revised_request(backend: Backend, parent: JobRecord, revision: Revision) -> RevisedRequest:
    with backend.unless_deleted(parent):
        earlier = load_request(backend.store, parent.id)
        kept_before = kept_by(earlier)
        needs_result = revision.swap or (revision.keep and not kept_before)
        bundle = backend.bundle(parent) if needs_result or parent.bundle else None
        labels = read_labels(bundle) if bundle else None
    request = _following_renames(revision.apply_to(earlier), earlier)
    if bundle and labels is not None and "dataset" not in revision.fields:
        added = {item.id or as_typed(redact(item.uri)) for item in revision.items or ()}
        skipped = {item.id for item in bundle.result.dataset.skipped.items}
        _check_ids(revision, earlier, {entry.id for entry in labels} | added | skipped)

    fields = {name: getattr(request, name) for name in request.model_fields_set}
    resized = {"quiz_size": request.quiz_size} if request.quiz_size != earlier.quiz_size else {}
    if kept_before and not bundle:  # sending a failed revision again must not lose the review
        fields["kept"] = kept_before.model_copy(update=resized)
    elif bundle and (revision.keep or revision.swap):
        _check_swaps(revision.swap, request, bundle.result)
        kept = kept_lesson(bundle.result, labels or (), revision.swap, len(bundle.result.quiz))
        taught = {item.id for item in bundle.result.teaching_set}
        swapped_out = kept_before.swapped_out if kept_before else []
        swapped_out = [*(it for it in swapped_out if it.id not in taught), *kept.swapped_out]
        fields["kept"] = kept.model_copy(update={"swapped_out": swapped_out, **resized})
        if revision.swap.keys() & set(request.teacher.include):
            include = [revision.swap.get(id, id) for id in request.teacher.include]
            fields["teacher"] = request.teacher.model_copy(update={"include": include})
    fields |= revision.inherited(earlier, bundle.result.dataset if bundle else None)
    revised = RevisedRequest(**fields, parent=parent.id)
    if both := sorted(set(revised.teacher.include).intersection(revised.dataset.exclude)):
        detail = (
            f"These images would be both required and struck: {listed(both)}. "
            "Send 'include' or 'exclude' without them."
        )
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    return revised


def _following_renames(request: TeachRequest, earlier: TeachRequest) -> TeachRequest:
    """A class's note, its group and the labels corrected to it take its new name."""
    old, new = earlier.dataset.class_names, request.dataset.class_names
    pairs = ((old.get(code, code), new.get(code, code)) for code in {*old, *new})
    if not (names := {before: after for before, after in pairs if before != after}):
        return request
    # A part that the revision sends may use the new names already.
    stranded = {before: after for before, after in names.items() if before not in names.values()}

    def names_for(now: object, before: object) -> dict[str, str]:
        return names if now == before else stranded

    dataset, guide = request.dataset, request.guide
    relabel = names_for(dataset.relabel, earlier.dataset.relabel)
    groups = names_for(dataset.class_groups, earlier.dataset.class_groups)
    moved = {
        "relabel": {id: relabel.get(name, name) for id, name in dataset.relabel.items()},
        "class_groups": {
            group: [groups.get(name, name) for name in members]
            for group, members in dataset.class_groups.items()
        },
    }
    changes: dict[str, object] = {"dataset": dataset.model_copy(update=moved)}
    if guide:
        changes["guide"] = guide.following(
            names_for(guide.classes, (earlier.guide or guide).classes)
        )
    return request.model_copy(update=changes)


def _check_ids(revision: Revision, earlier: TeachRequest, known: set[str]) -> None:
    """An id that the parent's request already had is not refused now."""
    dataset = earlier.dataset
    given: dict[str, tuple[Collection[str] | None, Collection[str]]] = {
        "exclude": (revision.exclude, dataset.exclude),
        "relabel": (revision.relabel, dataset.relabel),
        "confirm": (revision.confirm, dataset.confirm),
        "include": (revision.include, earlier.teacher.include),
        "hide_heatmaps": (revision.hide_heatmaps, earlier.hide_heatmaps),
        "swap": (revision.swap.values(), ()),
    }
    for field, (ids, before) in given.items():
        new_ids = dict.fromkeys(ids or ()).keys() - set(before)
        refuse_unknown(field, sorted(new_ids), known, "job's dataset")


def _check_swaps(swap: dict[str, str], request: TeachRequest, result: TeachResult) -> None:
    taught = [item.id for item in result.teaching_set]
    refuse_unknown("swap", swap, taught, "lesson")
    after = [swap.get(id, id) for id in taught]
    for id in swap.values():
        if after.count(id) > 1 or id in request.dataset.exclude:
            cause = "would be taught twice" if after.count(id) > 1 else "is struck by 'exclude'"
            detail = f"'swap' puts in {quoted(id)}, which {cause}. Choose another image."
            raise MaxgradError(Code.INVALID_REQUEST, detail)

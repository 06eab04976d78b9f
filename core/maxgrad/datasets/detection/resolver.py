"""From the readings that were proposed to one reading, or a question. Pure, and blind to formats.

1. Files of one format that agree add up. Readings that the request asks for hide the others.
2. The surest reading leads, and takes in any that gives other images the same classes.
3. It gives way to an agreeing reading of over twice as many images.
4. It wins if it is two levels surer than each reading that disagrees. Otherwise the user is asked.
5. Unless it was asked for, it must be free of doubt, and label half of the images.
"""

from collections.abc import Sequence
from dataclasses import replace

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.detection.comparing import added_up, agree, clash, extends, joined, refines
from maxgrad.datasets.formats.reading import Ambiguous, Confidence, NotLabels, Reading
from maxgrad.datasets.paths import HELD_OUT
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import listed, quoted

_MARGIN = 2


def resolve(readings: Sequence[Reading], expected: int = 0) -> Reading:
    """The winner, which names what lost. `expected`: how many images should have a label."""
    wholes = added_up([reading for reading in readings if not reading.fault])
    failed = [reading for reading in readings if reading.fault]
    is_asked = any(reading.is_asked for reading in readings)
    sound = sorted((r for r in wholes if r.is_asked == is_asked), key=_rank, reverse=True)
    live = [reading for reading in sound if reading.confidence > Confidence.RULED_OUT]
    _raise_fault([r for r in failed if r.is_asked == is_asked], sound[:1], live)

    parts = sound[:1] + [other for other in live[1:] if extends(other, sound[0])]
    others = [other for other in live if other not in parts]
    leader = joined(parts)
    if widest := _far_wider(leader, others):
        if not agree(leader, widest):
            raise _which([leader, widest])
        parts = [widest]
    winner = widest or leader
    if rivals := [other for other in others if other not in parts and _is_rival(other, winner)]:
        raise _which([winner, *rivals])

    best = replace(winner, log=SkipLog())
    best.log.absorb(winner.log)
    if widest:
        why = f"It labels under half as many images as {best.title}."
        best.log.warn("label_file_ignored", f"{leader.title} was not used. {why}")
    for loser in (reading for reading in [*wholes, *failed] if reading not in parts):
        _account_for(loser, best)
    if not is_asked and len(best.classes) > 1:
        _confirm(best, expected)
    return best


def _confirm(best: Reading, expected: int) -> None:
    why = best.doubt or ""
    # A blank cell under `label` says that there is none. Under another heading it says nothing.
    is_sure = best.confidence >= Confidence.STATED or not best.files
    count = (is_sure and len(best.named)) or len({entry.id for entry in best.entries})
    if 2 * count < expected:
        why = f"Only {count:,} of {expected:,} images get a label from {best.title}. {why}".strip()
    if why:
        detail = f"{why} To go on with {best.title}, set {_fields_of([best])}."
        raise Ambiguous(detail, [best.choice, *best.choices])


def _rank(reading: Reading) -> tuple[int, bool, bool, bool, int]:
    """Of equals: whole images before boxes, names before numbers, and files before paths."""
    ties = not reading.has_boxes, not reading.has_codes, bool(reading.files)
    if reading.confidence == Confidence.RULED_OUT:
        ties = False, False, bool(reading.files)
    return reading.confidence, *ties, len(reading.named)


def _raise_fault(failed: list[Reading], leaders: list[Reading], live: list[Reading]) -> None:
    """A question counts as a reading that disagrees. An error counts if it is the surer one."""

    def counts(fault: MaxgradError, confidence: int, leader: Reading) -> bool:
        if fault.choices:
            return confidence > leader.confidence - _MARGIN
        if fault.code == Code.BAD_LABEL_FILE and confidence >= Confidence.DOUBTFUL:
            # Beside a broken `train.csv`, `val.csv` would pass for the whole dataset.
            is_partial = all(entry.split in HELD_OUT for entry in leader.entries)
            return is_partial or confidence > leader.confidence
        return confidence > leader.confidence and not (
            leader.files and isinstance(fault, NotLabels)
        )

    faults = [(r.fault, r.confidence) for r in failed if r.fault]
    faults.sort(key=lambda pair: (-pair[1], not pair[0].choices, isinstance(pair[0], NotLabels)))
    for fault, confidence in faults:
        if all(counts(fault, confidence, leader) for leader in leaders):
            if fault.code == Code.BAD_LABEL_FILE or not (live or fault.choices):
                raise fault
            instead = "".join(f" Or, for {r.title}, set {_fields_of([r])}." for r in live[:3])
            raise Ambiguous(fault.detail + instead, [*fault.choices, *(r.choice for r in live)])


def _far_wider(leader: Reading, others: list[Reading]) -> Reading | None:
    wider = (other for other in others if len(other.named) > 2 * len(leader.named))
    return next((other for other in wider if other.confidence >= Confidence.POSSIBLE), None)


def _is_rival(other: Reading, best: Reading) -> bool:
    if other.confidence == best.confidence and other.has_boxes and not best.has_boxes:
        return False  # The boxes say what is where, and the other labels what each image is.
    if other.confidence > best.confidence - _MARGIN:
        return not agree(other, best)
    # Only a tool's own export may move an image from one class folder to another.
    is_folders = not other.files and other.confidence >= Confidence.POSSIBLE
    may_move = best.has_boxes or best.confidence == Confidence.SIGNATURE
    return is_folders and not may_move and bool(clash(best, other, within=other.classes))


def _which(readings: list[Reading]) -> Ambiguous:
    first, second = readings[:2]
    detail = f"The labels could be in any of {', '.join(r.title for r in readings[:5])}."
    if example := clash(first, second):
        id, one, other = example
        detail = (
            f"The labels in {first.title} and {second.title} disagree: {quoted(id)} is "
            f"{listed(one, 3)} by one and {listed(other, 3)} by the other."
        )
    if first.format != second.format:
        formats = sorted(f"{r.format!r} ({r.title})" for r in readings[:5])
        detail += f" The formats are {'; '.join(formats)}."
    detail += f" Set {_fields_of(readings)}."
    return Ambiguous(detail, [reading.choice for reading in readings])


def _fields_of(readings: list[Reading]) -> str:
    if len(readings) == 1:
        return f"'dataset.format' to {readings[0].format!r}"
    if len({reading.format for reading in readings}) > 1:
        return "'dataset.format' to one of them"
    return "'dataset.label_files' to the right files, or 'dataset.label_column' to their column"


def _account_for(loser: Reading, best: Reading) -> None:
    if loser.fault:
        best.log.absorb(loser.log, with_skips=loser.format == best.format)
        return
    if len(loser.classes) > 1 and loser.classes != best.classes and not loser.doubt:
        best.choices = [*best.choices, loser.choice]
    is_weak = loser.confidence <= Confidence.LAST_RESORT and not (
        loser.has_codes and loser.confidence
    )
    if loser.files and (is_weak or not agree(loser, best)):
        why = loser.doubt if loser.doubt else f"The labels were taken from {best.title}."
        best.log.warn("label_file_ignored", f"{loser.title} was not used. {why}")
    elif not (loser.files or best.is_asked or loser.doubt) and _says_more(loser, best):
        best.log.warn(
            f"{loser.kind.replace(' ', '_')}_ignored",
            f"The labels were taken from {best.title}, and not from {loser.title} "
            f"{listed(sorted(loser.classes), 5)}. For those, set {_fields_of([loser])}.",
        )


def _says_more(paths: Reading, best: Reading) -> bool:
    """Boxes of many classes lie in any folder, so beside them only finer classes are news."""
    if best.has_boxes or paths.confidence < Confidence.POSSIBLE:
        return bool(best.files) and refines(paths, best)
    return not (paths.classes & best.classes or agree(paths, best))

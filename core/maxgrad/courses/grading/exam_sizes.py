"""How long an exam can be on a bank, and what the bank is too small for."""

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.course import ExamLength, ExamRules
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.bank import Bank
from maxgrad.courses.grading.exam_plan import exam_pool, rules_as_plan
from maxgrad.courses.grading.fixed_exam import exam_size
from maxgrad.courses.grading.open_exam import PASSES_AT, OpenExam, chance_over, flawless_run
from maxgrad.datasets.text import listed

FEWEST_IMAGES = 10  # with fewer, someone who is right 70% of the time gets them all too often
FEWEST_FOR_A_CLASS_MARK = 5  # with fewer questions, one slip costs a class 25 points or more

_REMEDY = "Add images to the dataset, or run the job with a smaller 'budget' or larger 'holdout'."


def exam_length(bank: Bank, rules: ExamRules) -> ExamLength:
    if rules.size is None:
        exam = OpenExam(bank, rules_as_plan(bank, rules))
        return ExamLength(fewest=exam.fewest, most=exam.most)
    size = exam_size(bank, rules.size)
    return ExamLength(fewest=size, most=size)


def exam_problem(bank: Bank, rules: ExamRules) -> MaxgradError | None:
    count = len(exam_pool(bank).unseen)
    if not any(bank.contents.exam):
        detail = f"No image is left for an exam, which asks only what no tutor shows. {_REMEDY}"
    elif rules.size is None and count < FEWEST_IMAGES:
        detail = (
            f"An exam needs {FEWEST_IMAGES} images that no tutor shows, and only {count} are left. "
            f"{_REMEDY} Or set 'exam.size' for a short exam, which luck can pass."
        )
    elif rules.size is not None and (unasked := _unasked_critical(bank, rules, rules.size)):
        detail = (
            f"An exam of this size cannot ask about the critical {listed(unasked)}. "
            f"Leave out 'exam.size'. {_REMEDY}"
        )
    else:
        return None
    return MaxgradError(Code.BANK_TOO_SMALL, detail)


def exam_warnings(bank: Bank, rules: ExamRules) -> list[Notice]:
    """For a bank with no `exam_problem`."""
    found = _of_open(bank, rules) if rules.size is None else _of_fixed(bank, rules, rules.size)
    return [Notice(code=code, detail=detail) for code, detail in found.items()]


def _unasked_critical(bank: Bank, rules: ExamRules, size: int) -> list[str]:
    has_images = dict(zip(bank.classes, bank.contents.exam, strict=True))
    lacking = [name for name in rules.critical if not has_images.get(name)]
    return lacking or rules.critical[size:]


def _of_open(bank: Bank, rules: ExamRules) -> dict[str, str]:
    exam, run = OpenExam(bank, rules_as_plan(bank, rules)), flawless_run(rules.pass_mark)
    holding = {name: it for name, it in zip(bank.classes, exam.pool.holding, strict=True) if it}
    found = {}
    if taught := [name for name, it in holding.items() if exam.pool.unseen.isdisjoint(it)]:
        found["class_examined_on_practice"] = (
            f"Exams ask about {listed(taught)} with images that learners have practised on, "
            f"since there are no others. {_REMEDY}"
        )
    if rules.pass_mark < 1 and chance_over(rules.pass_mark, exam.most - 1, exam.most) < PASSES_AT:
        found["exam_shortened"] = (
            f"An exam can ask only {exam.most} questions, so one mistake fails it. {_REMEDY}"
        )
    elif single := [name for name, it in holding.items() if len(it) == 1]:
        found["class_asked_once"] = (
            f"An exam has one image of {listed(single)}, so one mistake there fails it. {_REMEDY}"
        )
    if scarce := [name for name in rules.critical if len(holding.get(name, ())) < run]:
        found["critical_unreliable"] = (
            f"An exam has under {run} images of the critical {listed(scarce)}. A learner must get "
            f"all of them right, and may do so by luck. {_REMEDY}"
        )
    return found


def _of_fixed(bank: Bank, rules: ExamRules, wanted: int) -> dict[str, str]:
    counts = dict(zip(bank.classes, map(len, bank.contents.exam), strict=True))
    missing = [name for name, count in counts.items() if not count]
    counts = {name: count for name, count in counts.items() if count}
    size, scarcest = exam_size(bank, wanted), min(counts, key=counts.__getitem__)
    each = size // len(counts)
    cause = f"the bank has only {counts[scarcest]} exam images of '{scarcest}'"
    found = {}
    if missing:
        found["class_not_examined"] = (
            f"No exam can ask about {listed(missing)}: there is no exam image of them. {_REMEDY}"
        )
    if size < wanted:
        found["exam_shortened"] = (
            f"The exam has {size} questions, not {wanted}: it asks about each class equally "
            f"often, and {cause}. {_REMEDY}"
        )
    if each == 0:
        found["exam_skips_classes"] = (
            f"Each exam asks about only {size} of the {len(counts)} classes. To cover them all, "
            f"leave out 'exam.size', or set it to {len(counts)} or more."
        )
    fresh = len(exam_pool(bank).unseen) // size
    fresh = min(fresh, counts[scarcest] // each) if each else fresh
    if fresh < rules.attempts:
        found["attempts_repeat_images"] = (
            f"Only {fresh} of the {rules.attempts} attempts can use images that the learner has "
            f"not seen, since {cause}. {_REMEDY} You can also lower 'exam.size' or 'exam.attempts'."
        )
    luck = (
        f"judges a class on as few as {max(each, 1)} questions, where luck decides much. It needs "
        f"{FEWEST_FOR_A_CLASS_MARK} for each class: an exam of "
        f"{FEWEST_FOR_A_CLASS_MARK * len(counts)} questions, and as many exam images."
    )
    if rules.class_pass_mark and each < FEWEST_FOR_A_CLASS_MARK:
        found["class_pass_mark_unreliable"] = f"'class_pass_mark' {luck}"
    if rules.critical and each < FEWEST_FOR_A_CLASS_MARK:
        found["critical_unreliable"] = f"'critical' {luck}"
    return found

"""Planning an exam, taking it step by step, and judging it again after a correction."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Literal

from maxgrad.contract.course import ExamRules
from maxgrad.courses.bank import Bank
from maxgrad.courses.grading import fixed_exam
from maxgrad.courses.grading.exam_plan import ExamPlan, exam_pool, rules_as_plan
from maxgrad.courses.grading.open_exam import OpenExam
from maxgrad.courses.grading.scores import Score
from maxgrad.courses.questions import Answer

Verdict = Literal["passed", "failed", "returned", "in_doubt"]
"""After a correction, a failed exam that would have gone on is `returned`, and does not count.
A pass that would not have been given is `in_doubt`, and stands."""
PASSES = ("passed", "in_doubt")


def plan_exam(bank: Bank, rules: ExamRules, seen: Counter[int], seed: str) -> ExamPlan:
    """`seen` counts the images of the learner's earlier exams."""
    plan = rules_as_plan(bank, rules)
    if rules.size is None:
        return plan
    images = fixed_exam.draw_exam(bank, rules.size, seen, seed, plan.critical)
    return plan.model_copy(update={"images": images})


def exam_step(
    bank: Bank, plan: ExamPlan, answers: Sequence[Answer], seen: Counter[int], seed: str
) -> int | Verdict:
    """The next image to ask, or the verdict. `answers` are those that count."""
    score = Score(answers)
    if plan.images is None:
        exam = OpenExam(bank, plan)
        if (passed := exam.verdict(score)) is None:
            return exam.next_image(score, seen, Random(f"{seed} {score.asked}"))
        return "passed" if passed else "failed"
    usable = exam_pool(bank).unseen - score.images  # a new version may have taken some away
    left = [image for image in plan.images if image in usable]
    if left and score.asked < len(plan.images):
        return left[0]
    return _fixed_verdict(bank, plan, score)


def judged_again(bank: Bank, plan: ExamPlan, answers: Sequence[Answer], before: Verdict) -> Verdict:
    """Nothing is taken back: neither a pass, nor an attempt that was returned."""
    if plan.images is not None:
        now = _fixed_verdict(bank, plan, Score(answers))
    else:
        now = _open_verdict(OpenExam(bank, plan), answers, had_passed=before in PASSES)
    if now == "passed":
        return now
    return "in_doubt" if before in PASSES else "returned" if before == "returned" else now


def _fixed_verdict(bank: Bank, plan: ExamPlan, score: Score) -> Verdict:
    if not score.asked:
        return "returned"
    return "passed" if fixed_exam.passes(bank, plan, score) else "failed"


def _open_verdict(exam: OpenExam, answers: Sequence[Answer], had_passed: bool) -> Verdict:
    score, passed = Score(), None
    for answer in answers:
        score.add(answer)
        if (passed := exam.verdict(score)) is not None:  # it would have ended here
            break
    if passed or (had_passed and exam.would_stand(Score(answers))):
        return "passed"
    return "returned" if passed is None else "failed"

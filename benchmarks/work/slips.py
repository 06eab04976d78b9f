"""Simulated annotators against the rule that flags a slip: python -m benchmarks.work.slips"""

from random import Random

from maxgrad.courses.work.rule import has_slipped

PASS_MARK = 0.8


def share_flagged(accuracies, runs):
    """`accuracies` has the chance of being right at each check. The rule runs after every one."""
    chance = Random(0)

    def is_flagged():
        marks = []
        for accuracy in accuracies:
            marks.append(chance.random() < accuracy)
            if has_slipped(marks, PASS_MARK):
                return True
        return False

    return sum(is_flagged() for _ in range(runs)) / runs


if __name__ == "__main__":
    for steady in (0.95, 0.9, 0.85, 0.8):
        print(f"{steady:.0%} for 500 checks: {share_flagged([steady] * 500, 2000):.1%}")
    for fallen in (0.7, 0.6, 0.5):
        share = share_flagged([0.9] * 100 + [fallen] * 50, 2000)
        print(f"90% for 100 checks, then {fallen:.0%} for 50: {share:.1%}")

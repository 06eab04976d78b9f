from collections import Counter

from maxgrad.courses.bank import Bank
from maxgrad.courses.grading.fixed_exam import draw_exam
from rigs.banks import made_up_bank


def test_knowing_the_earlier_labels_hardly_helps_in_an_exam():
    bank, hits = made_up_bank(classes=("a", "b")), 0
    for seed in range(300):
        counts = [0, 0]
        for image in draw_exam(bank, 24, Counter(), str(seed)):
            label = bank.images[image].label
            hits += label == counts.index(min(counts))
            counts[label] += 1

    # The best that a balanced exam of 24 allows is 61%. In rounds of one of each it is 75%.
    assert hits / (300 * 24) < 0.63


def test_a_scarce_class_shortens_the_exam_rather_than_tilting_it():
    whole = made_up_bank()
    a, b, c = whole.contents.exam
    bank = Bank(whole.contents.model_copy(update={"exam": (a, b, c[:2])}), whole.features)

    exam = draw_exam(bank, 24, Counter(), "seed")

    assert Counter(bank.images[image].label for image in exam) == {0: 3, 1: 3, 2: 2}

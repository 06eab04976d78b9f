import math

import maxgrad
from maxgrad.datasets.demo import draw_moths


def test_a_fine_tuned_job_tests_its_student_and_leaves_the_next_job_clean_weights(tmp_path):
    draw_moths(tmp_path, per_species=5)

    def teach():
        return maxgrad.teach(
            tmp_path,
            classes=["Dune Pilgrim", "Moor Vesper"],
            method="maxgrad",
            budget=2,
            training={"epochs": 1},
        )

    first, again = teach(), teach()

    assert first.teaching_set == again.teaching_set
    assert first.teaching_set[0].score == math.log(4) != first.teaching_set[1].score
    assert first.evaluation.student_accuracy in (0, 0.5, 1)

import pytest

from maxgrad.contract.teachers import CoverageTeacher
from maxgrad.teaching.lesson import choose_lesson
from maxgrad.teaching.space import UnitSpace
from tests.core.teaching.blobs import blobs


def test_each_pick_most_raises_its_class_s_similarity_to_the_nearest_taught_image():
    pool = blobs([25, 30])
    unit = UnitSpace.of(pool.pooled)(pool.pooled)
    similarity = (1 + unit @ unit.T) * (pool.labels[:, None] == pool.labels)

    def covered(rows, label):
        return float(similarity[rows].amax(0)[pool.labels == label].mean()) if rows else 0

    taught = []
    for pick in choose_lesson(pool, CoverageTeacher(method="coverage"), 8).picks:
        label = pool.labels[pick.index]
        best = max(covered([*taught, row], label) for row in range(len(pool)))
        assert covered([*taught, pick.index], label) == pytest.approx(best)
        assert pick.score == pytest.approx(best - covered(taught, label), abs=1e-5)
        taught.append(pick.index)

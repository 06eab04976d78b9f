"""Whole jobs on a real GPU. Under `make test-gpu`, a missing one fails these tests."""

import os

import psutil
import pytest
import torch

import maxgrad
from maxgrad.datasets.demo import draw_moths

pytestmark = pytest.mark.skipif(
    not (torch.cuda.is_available() or os.environ.get("MAXGRAD_DEVICE", "").startswith("cuda")),
    reason="needs a CUDA device",
)


@pytest.fixture(scope="module")
def moths(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moths")
    draw_moths(folder)
    return folder


@pytest.fixture(autouse=True)
def no_cache(monkeypatch):
    monkeypatch.setenv("MAXGRAD_CACHE_BYTES", "0")


def test_a_default_job_runs_on_the_gpu_and_repeats(moths, tmp_path):
    result = maxgrad.teach(moths, out=tmp_path)

    assert sum(item.heatmap_url is not None for item in result.teaching_set) >= 10
    again = maxgrad.teach(moths).teaching_set
    assert [item.id for item in again] == [item.id for item in result.teaching_set]
    assert result.provenance.profile.device == "cuda"


def test_a_fine_tuned_job_runs_on_the_gpu(moths):
    result = maxgrad.teach(moths, method="maxgrad", budget=8, per_round=4)

    assert len({item.score for item in result.teaching_set}) > 1
    assert 0 < result.evaluation.student_accuracy <= 1
    assert result.provenance.profile.device == "cuda"


def test_memory_does_not_grow_from_job_to_job(moths):
    def memory_after(jobs):
        for _ in range(jobs):
            maxgrad.teach(moths, budget=4)
        return psutil.Process().memory_info().rss, torch.cuda.memory_allocated()

    (host, card), (later_host, later_card) = memory_after(5), memory_after(30)

    assert later_host < host + 200e6
    assert later_card <= card

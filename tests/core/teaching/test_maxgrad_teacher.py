import math
from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest
import torch
from PIL import Image
from torch import nn

from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.teachers import MaxGradTeacher
from maxgrad.features import training
from maxgrad.features.engines import FloatEngine
from maxgrad.features.networks import Network
from maxgrad.features.preprocessing import Preprocessing
from maxgrad.features.training import Trainee
from maxgrad.support.progress import Progress
from maxgrad.teaching.lesson import choose_lesson
from maxgrad.teaching.space import UnitSpace
from maxgrad.teaching.students.frozen import FrozenStudent
from tests.core.teaching.small_pools import clusters, teach_frozen


class SmallNetwork(Network):
    def __init__(self):
        super().__init__()
        with torch.random.fork_rng():
            torch.manual_seed(0)
            self.body = nn.Sequential(nn.Conv2d(3, 8, 3), nn.BatchNorm2d(8), nn.ReLU())

    def layers(self, images):
        return (10 * self.body(images).mean((2, 3)),)  # about as long as ResNet-18's

    def activation_maps(self, images):
        return (self.body(images),)


def tinted(row):
    """A noisy picture whose strongest channel is its class in `clusters`."""
    pixels = np.random.default_rng(row).integers(0, 128, (20, 24, 3), dtype=np.uint8)
    pixels[..., row % 3] += 100
    return Image.fromarray(pixels)


def small_trainee(**changes):
    preprocessing = Preprocessing(16, Image.Resampling.BILINEAR, crop=14)
    cpu = torch.device("cpu")
    trainee = Trainee(
        network=SmallNetwork(),
        preprocessing=preprocessing,
        device=cpu,
        snapshot=lambda network: FloatEngine(deepcopy(network), preprocessing, cpu, torch.float32),
        pool_picture=tinted,
        held_out_picture=lambda row: tinted(row + 300),
        max_passes=10_000,
    )
    return replace(trainee, **changes)


def teach_finetuned(
    pool, budget, required=(), held_out=None, report=None, trainee=None, **parameters
):
    spec = MaxGradTeacher(method="maxgrad", **parameters)
    more = {"held_out": held_out, "make_trainee": lambda: trainee or small_trainee()}
    return choose_lesson(pool, spec, budget, required, Progress(report), **more)


either_student = pytest.mark.parametrize("teach", [teach_frozen, teach_finetuned])


@either_student
def test_the_first_pick_is_the_image_nearest_its_class_mean(teach):
    pool = clusters(0)
    unit = UnitSpace.of(pool.pooled)(pool.pooled)
    distances = [(unit[row] - unit[row % 3 :: 3].mean(0)).norm() for row in range(len(pool))]

    assert teach(pool, 1).rows == [np.argmin(distances)]


@either_student
def test_classes_not_yet_taught_are_the_most_surprising(teach):
    pool = clusters(0, spread=0.3)

    assert sorted(pool.labels[teach(pool, 3).rows].tolist()) == [0, 1, 2]


def test_each_later_pick_has_the_highest_score_for_a_student_of_the_picks_before_it():
    pool = clusters(1)
    lesson = teach_frozen(pool, 6)
    for place, pick in enumerate(lesson.picks[1:], start=1):
        student = FrozenStudent(pool, 0, Progress())
        student.learn(lesson.rows[:place])
        scores = student.log_scores(torch.arange(len(pool)))
        scores[lesson.rows[:place]] = -math.inf

        assert pick.index == scores.argmax()
        assert pick.score == pytest.approx(float(scores.max()), abs=1e-3)


@either_student
@pytest.mark.parametrize(("per_round", "balance"), [(1, False), (3, False), (2, True)])
def test_a_smaller_budget_gives_a_prefix_even_in_the_middle_of_a_round(teach, per_round, balance):
    short, long = (teach(clusters(2), n, per_round=per_round, balance=balance) for n in (5, 7))

    assert len(set(long.rows)) == 7
    assert short.picks == long.picks[:5]


@either_student
@pytest.mark.parametrize("per_round", [1, 2, 5])
def test_required_images_come_first_and_balance_makes_up_for_them(teach, per_round):
    pool = clusters(3)
    lesson = teach(pool, 9, required=[6, 0, 3], balance=True, per_round=per_round)

    assert lesson.rows[:3] == [6, 0, 3]
    assert pool.labels[lesson.rows].bincount().tolist() == [3, 3, 3]


def test_balance_goes_on_when_a_class_runs_out():
    pool = replace(clusters(4, size=8), labels=torch.tensor([0, 1, 1, 1, 1, 1, 1, 2]))

    assert sorted(teach_frozen(pool, 8, balance=True, per_round=2).rows) == list(range(8))


def test_the_frozen_students_of_several_backbones_add_their_scores():
    pool = clusters(5, backbones=2)
    pick = teach_frozen(pool, 3, required=[0, 1]).picks[-1]
    students = [FrozenStudent(pool, backbone, Progress()) for backbone in (0, 1)]
    for student in students:
        student.learn([0, 1])
    total = sum(student.log_scores(torch.tensor([pick.index])).exp() for student in students)

    assert math.exp(pick.score) == pytest.approx(float(total))


@either_student
def test_the_student_learns_the_lesson(teach):
    pool, held_out = clusters(6, spread=0.3), clusters(7, spread=0.3)

    assert teach(pool, 6, held_out=held_out).student_accuracy > 0.9
    assert teach(pool, 1, held_out=held_out).student_accuracy < 0.8
    assert teach(pool, 1).student_accuracy is None


def test_fine_tuning_moves_the_network_but_not_its_batch_norm_statistics():
    trainee, untouched = small_trainee(), SmallNetwork()
    teach_finetuned(clusters(0), 3, trainee=trainee)

    assert not trainee.network.body[0].weight.equal(untouched.body[0].weight)
    assert trainee.network.body[1].running_mean.equal(untouched.body[1].running_mean)


def test_the_seed_alone_decides_the_chance_in_fine_tuning():
    state = torch.get_rng_state()
    first, again, other = (teach_finetuned(clusters(0), 2, seed=seed) for seed in (1, 1, 2))

    assert first == again != other
    assert torch.get_rng_state().equal(state)


@pytest.mark.parametrize(
    "change",
    [
        {"epochs": 3},
        {"learning_rate": 0},
        {"head_learning_rate": 0.1},
        {"momentum": 0},
        {"weight_decay": 0.5},
        {"augment": False},
    ],
    ids=str,
)
def test_every_training_parameter_reaches_the_student(change):
    usual, changed = (
        teach_finetuned(clusters(0), 2, training={"epochs": 2, **each}) for each in ({}, change)
    )

    assert usual.picks[1].score != changed.picks[1].score


def test_the_number_of_threads_changes_no_score():
    alone, together = (
        teach_finetuned(clusters(0), 8, range(7), trainee=small_trainee(threads=n)) for n in (1, 3)
    )

    assert alone == together


def test_a_pool_is_decoded_once_if_it_fits_in_memory_and_teaches_the_same_if_not(monkeypatch):
    def run():
        decoded = []
        trainee = small_trainee(pool_picture=lambda row: decoded.append(row) or tinted(row))
        return teach_finetuned(clusters(0), 4, trainee=trainee), len(decoded)

    kept, few = run()
    monkeypatch.setattr(training, "KEPT_PIXEL_BYTES", 0)
    unkept, many = run()

    assert kept == unkept
    assert (few, many) == (3 + 29, 3 + 29 + 28 + 27)


@pytest.mark.parametrize("student", ["frozen", "finetune"])
def test_a_report_that_raises_stops_the_student_in_the_middle_of_a_round(student):
    calls = []

    def cancel(stage, done, total):
        calls.append((stage, done, total))
        if done == 1 and calls.count(calls[-1]) == 3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        teach_finetuned(clusters(0), 5, report=cancel, student=student)
    assert calls[-1] == ("selecting", 1, 5)


def test_too_much_fine_tuning_is_refused_and_names_the_frozen_student():
    with pytest.raises(MaxgradError, match="'frozen'") as refusal:
        teach_finetuned(clusters(0), 4, trainee=small_trainee(max_passes=119))

    assert refusal.value.code == "finetune_too_large"
    assert teach_finetuned(clusters(0), 4, trainee=small_trainee(max_passes=60), per_round=2).picks


def test_fine_tuning_several_backbones_is_refused():
    with pytest.raises(MaxgradError, match="Name one") as refusal:
        teach_finetuned(clusters(0, backbones=2), 4, backbones=["resnet18", "resnet50"])

    assert refusal.value.code == "finetune_needs_one_backbone"


def test_a_student_whose_numbers_overflow_fails_with_the_remedy():
    trainee = small_trainee()
    nn.init.constant_(trainee.network.body[0].weight, 1e38)

    with pytest.raises(MaxgradError, match="learning_rate"):
        teach_finetuned(clusters(0), 3, trainee=trainee)

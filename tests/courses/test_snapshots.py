import time

from sqlalchemy import delete

from maxgrad.courses.tables import answers
from rigs.school import right, wrong

BANK = {"classes": ("a", "b"), "practice": 30}
ARMS = [{"name": "one", "tutor": "adaptive"}, {"name": "two", "feedback": "label"}]


def practised(school, course, name, steps, missing=(), mistake=lambda *_: None):
    """The ids that they were asked."""
    learner = school.start(course, name)
    for _ in range(steps):
        learner.answer(mistake if learner.image_id() in missing else right)
    return learner.asked


def first_images(school, course):
    """Of a course whose learners so far have all missed its first images."""
    missed = set(practised(school, course, "first", 4))
    for number in range(4):
        practised(school, course, f"p{number}", 10, missed)
    school.courses.snapshots.refresh(time.time() + 60)
    return missed, set(practised(school, course, "new", 10))


def test_images_that_earlier_learners_missed_are_kept_for_later(school):
    course = school.publish(BANK, tutor="adaptive")
    missed, shown = first_images(school, course)
    report = school.read(course, "report")

    assert not missed & shown
    hardest = sorted(report["images"], key=lambda it: -(it["difficulty"] or 0))[: len(missed)]
    assert {it["id"] for it in hardest} == missed
    assert all(0 < it["difficulty"] < 0.5 for it in report["classes"])


def test_a_study_learns_nothing_from_its_participants(school):
    course = school.publish(BANK, tutor="adaptive", study={"arms": ARMS})
    missed, shown = first_images(school, course)

    assert len(missed & shown) >= 3


def test_a_corrected_label_is_no_longer_difficult(school):
    course = school.publish(BANK, tutor="fixed")
    for number in range(5):
        practised(school, course, f"p{number}", 4, {"a/1.png"}, wrong)

    def difficulty():
        images = school.read(course, "report")["images"]
        return next(it["difficulty"] for it in images if it["id"] == "a/1.png")

    before = difficulty()
    school.owner.post(f"/courses/{course['id']}/revise", json={"relabel": {"a/1.png": "b"}})

    assert before > 0.5 > 0.25 > difficulty()


def test_a_course_in_use_can_be_deleted_before_its_next_snapshot(school):
    course = school.publish(BANK)
    for number in range(3):
        practised(school, course, f"p{number}", 1)
    school.read(course, "report")

    assert school.owner.delete(f"/courses/{course['id']}").status_code == 204
    school.courses.snapshots.refresh(time.time() + 60)


def test_a_long_session_follows_a_database_that_has_lost_its_last_answers(school):
    ana = school.start(school.publish(BANK, tutor="adaptive", max_practice=200))
    for step in range(1, 106):
        ana.send(step, None)
    assert ana.read()["progress"]["done"] == 105

    with school.courses.database.write() as connection:
        connection.execute(delete(answers).where(answers.c.step > 102))

    assert ana.read()["progress"]["done"] == 102

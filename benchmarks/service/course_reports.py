"""The report and the CSV files for 1,000 learners and for 10,000, each with 44 answers."""

import os
import time
import tracemalloc
from statistics import fmean

from sqlalchemy import insert, select

from benchmarks.service.course_answers import BANK
from maxgrad.courses.tables import answers, learners, sessions
from rigs.processes import RedisServer
from rigs.school import School, right, wrong

FEW, ROUNDS = int(os.getenv("LEARNERS", "1000")), 3
PARTS = {
    "the report": "report",
    "the learners' CSV": "export?format=learners",
    "the trials' CSV": "export?format=trials",
}
_REAL_LEARNERS = 20


def measure(folder):
    with RedisServer(folder / "redis") as redis:
        school = School(folder, redis.url)
        courses = [_course_with(school, count) for count in (FEW, 10 * FEW)]
        for name, part in PARTS.items():
            runs = [_in_turn(school, courses, part) for _ in range(ROUNDS)]
            few, many = map(min, zip(*runs, strict=True))
            yield (
                f"{name}, {FEW:,} and {10 * FEW:,} learners",
                f"{few:.2f} s and {many:.2f} s: {many / few:.1f} times",
            )
        peaks = [_peak_bytes(school, course, PARTS["the trials' CSV"]) / 1e6 for course in courses]
        yield "memory while the trials' CSV streams", f"{peaks[0]:.1f} MB and {peaks[1]:.1f} MB"


def _course_with(school, count):
    course = school.publish(bank=BANK | {"lesson": 20}, tutor="random", exam={"size": 24})
    fill(school, course, count)
    return course


def fill(school, course, count):
    """A few learners take it through the API, and their rows are copied to make up the number."""
    for n in range(_REAL_LEARNERS):
        learner = school.start(course, f"p{n}")
        while step := learner.session["step"]:
            learner.answer(wrong if step["number"] % (n + 2) == 0 else right)
    with school.courses.database.write() as connection:

        def rows(table, **equal):
            found = connection.execute(select(table).filter_by(**equal)).mappings()
            return [dict(row) for row in found]

        def copy(table, row, **changes):
            row = {name: value for name, value in row.items() if name != "number"} | changes
            return connection.execute(insert(table), row).inserted_primary_key[0]

        for person in rows(learners, course=course["id"]):
            [session] = rows(sessions, learner=person["number"])
            given = rows(answers, session=session["number"])
            for n in range(1, count // _REAL_LEARNERS):
                number = copy(learners, person, id=f"{person['id']}-{n}")
                number = copy(sessions, session, id=f"{session['id']}{n}", learner=number)
                connection.execute(insert(answers), [row | {"session": number} for row in given])


def _in_turn(school, courses, part):
    """Ten of the small for one of the large: a short run alone dodges more of a machine's noise."""
    small, large = courses
    return fmean(_seconds(school, small, part) for _ in range(10)), _seconds(school, large, part)


def _seconds(school, course, part):
    started = time.perf_counter()
    response = school.owner.get(f"/courses/{course['id']}/{part}")
    assert response.status_code == 200, response.text
    assert sum(map(len, response.iter_encoded()))
    return time.perf_counter() - started


def _peak_bytes(school, course, part):
    tracemalloc.start()
    _seconds(school, course, part)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak

"""Checks belong to the person whom the owner means by an id, and not to whoever typed it."""

from sqlalchemy import Connection, update

from maxgrad.courses.records import LearnerRecord
from maxgrad.courses.tables import learners
from maxgrad.courses.work.tables import checks, recoveries


def hand_over_work(connection: Connection, stranger: LearnerRecord, heir: LearnerRecord) -> None:
    """With the slip, if there is one. `heir` is new."""
    for table in (checks, recoveries):
        connection.execute(
            update(table).filter_by(learner=stranger.number), {"learner": heir.number}
        )
    for learner, refresher in ((stranger, None), (heir, stranger.refresher)):
        this = update(learners).filter_by(number=learner.number)
        connection.execute(this, {"refresher": refresher})

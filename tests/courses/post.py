"""A school's messages to other servers: those that wait, and sending them."""

from sqlalchemy import select

from maxgrad.courses.messages.tables import messages
from rigs.processes import eventually


def waiting(school):
    """Rows with `id`, `kind`, `url`, `body` and `tries`, oldest first."""
    query = select(messages).where(messages.c.due_at.is_not(None)).order_by(messages.c.number)
    with school.courses.database.read() as connection:
        return connection.execute(query).all()


def send_until(school, is_done):
    eventually(lambda: school.courses.do_chores() or is_done())


def send_all(school):
    send_until(school, lambda: not waiting(school))

"""Lists of an owner's jobs or uploads: sorted sets of cursors, read a page at a time."""

from redis import Redis

from maxgrad.jobs.connection import text

_TIME_DIGITS = 17


def cursor_for(created_at: float, id_: str) -> str:
    """Sorts by age, as text."""
    return f"{round(created_at * 1e6):0{_TIME_DIGITS}d}{id_}"


def id_in(cursor: str) -> str:
    return cursor[_TIME_DIGITS:]


def cursors_before(redis: Redis, listing: str, cursor: str | None, count: int) -> list[str]:
    """Newest first."""
    found = redis.zrevrangebylex(listing, f"({cursor}" if cursor else "+", "-", 0, count)
    return [text(entry) for entry in found]

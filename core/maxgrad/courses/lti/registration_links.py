"""The one-time links with which a platform connects itself."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from redis import Redis

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.jobs.connection import text

LINK_SECONDS = 7 * 24 * 3600  # it is often mailed to an administrator


def new_link(redis: Redis, owner: str) -> str:
    secret = secrets.token_urlsafe(24)
    redis.set(_link_key(secret), owner, ex=LINK_SECONDS)
    return secret


@contextmanager
def using_link(redis: Redis, secret: str) -> Iterator[str]:
    """Gives the link's owner. After a registration that fails, the link works again."""
    with redis.pipeline() as transaction:
        transaction.ttl(_link_key(secret))
        transaction.getdel(_link_key(secret))
        seconds, owner = transaction.execute()
    if owner is None:
        detail = "This registration link was used, or is over a week old. Ask for a new one."
        raise MaxgradError(Code.UNKNOWN_LINK, detail)
    try:
        yield text(owner)
    except Exception:
        redis.set(_link_key(secret), owner, ex=max(seconds, 1))
        raise


def _link_key(secret: str) -> str:
    return f"maxgrad:lti:link:{hashlib.sha256(secret.encode()).hexdigest()}"

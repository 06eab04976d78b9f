"""The secrets that sign image URLs and callbacks: from the settings, else made once."""

import base64
import secrets
from collections.abc import Callable

from redis import Redis

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.jobs import keys
from maxgrad.jobs.connection import text
from maxgrad.settings import Settings

WEBHOOKS = "webhooks"
_WEBHOOK_PREFIX = "whsec_"


def image_url_secret(redis: Redis, settings: Settings) -> str:
    if settings.secret_key:
        return settings.secret_key.get_secret_value()
    return kept_in_redis(redis, "image-urls", secrets.token_hex)


def webhook_secret(redis: Redis, settings: Settings) -> str:
    return configured_webhook_secret(settings) or kept_in_redis(redis, WEBHOOKS, new_webhook_secret)


def new_webhook_secret() -> str:
    return _WEBHOOK_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def configured_webhook_secret(settings: Settings) -> str | None:
    if settings.webhook_secret is None:
        return None
    secret = settings.webhook_secret.get_secret_value()
    try:
        if base64.b64decode(secret.removeprefix(_WEBHOOK_PREFIX) + "=="):
            return secret
    except ValueError:
        pass
    detail = "MAXGRAD_WEBHOOK_SECRET must be 'whsec_' and base64: try 'openssl rand -base64 32'."
    raise MaxgradError(Code.BAD_SETTING, detail)


def kept_in_redis(redis: Redis, name: str, make: Callable[[], str]) -> str:
    if not redis.hexists(keys.SECRETS, name):
        redis.hsetnx(keys.SECRETS, name, make())
    return text(redis.hget(keys.SECRETS, name))

"""The secrets that sign image URLs and callbacks: from the settings, else made once."""

import base64
import secrets

from redis import Redis

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.jobs import keys
from maxgrad.jobs.connection import text
from maxgrad.settings import Settings

_WEBHOOK_PREFIX = "whsec_"


def image_url_secret(redis: Redis, settings: Settings) -> str:
    if settings.secret_key:
        return settings.secret_key.get_secret_value()
    return _kept(redis, "image-urls", secrets.token_hex(32))


def webhook_secret(redis: Redis, settings: Settings) -> str:
    fresh = _WEBHOOK_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()
    return configured_webhook_secret(settings) or _kept(redis, "webhooks", fresh)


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


def _kept(redis: Redis, name: str, fresh: str) -> str:
    if not redis.hexists(keys.SECRETS, name):
        redis.hsetnx(keys.SECRETS, name, fresh)
    return text(redis.hget(keys.SECRETS, name))

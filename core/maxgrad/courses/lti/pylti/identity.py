"""The tool's key, which is made once and kept in Redis. Platforms read it from /lti/keys."""

from functools import lru_cache
from typing import Any

from cryptography.hazmat.primitives.serialization import (
    Encoding,
    PublicFormat,
    load_pem_private_key,
)
from pylti1p3.dynamic_registration import generate_key_pair
from pylti1p3.registration import Registration
from redis import Redis

from maxgrad.contract.lti import Platform
from maxgrad.jobs import keys

_SECRET = "lti-private-key"


def public_keys(redis: Redis) -> dict[str, Any]:
    return {"keys": _with_keys(redis).get_jwks()}


def registration_for(platform: Platform, redis: Redis) -> Registration:
    return (
        _with_keys(redis)
        .set_issuer(platform.issuer)
        .set_client_id(platform.client_id)
        .set_auth_login_url(platform.login_url)
        .set_auth_token_url(platform.token_url)
        .set_key_set_url(platform.keys_url)
    )


def _with_keys(redis: Redis) -> Registration:
    if not redis.hexists(keys.SECRETS, _SECRET):
        redis.hsetnx(keys.SECRETS, _SECRET, generate_key_pair(2048)[0])
    private, public = _loaded(redis.hget(keys.SECRETS, _SECRET))
    return Registration().set_tool_private_key(private).set_tool_public_key(public)


@lru_cache(maxsize=1)
def _loaded(pem: bytes) -> tuple[Any, str]:
    """Given the text, the library would load and check the key again for each signature."""
    key = load_pem_private_key(pem, password=None)
    public = key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    return key, public.decode()

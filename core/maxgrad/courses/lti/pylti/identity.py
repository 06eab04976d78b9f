"""The tool's key, which is made once. Platforms read it from /lti/keys."""

from functools import lru_cache
from typing import Any

from cryptography.hazmat.primitives.serialization import (
    Encoding,
    PublicFormat,
    load_pem_private_key,
)
from pylti1p3.dynamic_registration import generate_key_pair
from pylti1p3.registration import Registration

from maxgrad.contract.lti import Platform
from maxgrad.courses.upkeep.kept_secrets import KeptSecrets

_SECRET = "lti-private-key"


def public_keys(secrets: KeptSecrets) -> dict[str, Any]:
    return {"keys": _with_keys(secrets).get_jwks()}


def registration_for(platform: Platform, secrets: KeptSecrets) -> Registration:
    return (
        _with_keys(secrets)
        .set_issuer(platform.issuer)
        .set_client_id(platform.client_id)
        .set_auth_login_url(platform.login_url)
        .set_auth_token_url(platform.token_url)
        .set_auth_audience(platform.token_audience or platform.token_url)
        .set_key_set_url(platform.keys_url)
    )


def _with_keys(secrets: KeptSecrets) -> Registration:
    private, public = _loaded(secrets.get(_SECRET, lambda: generate_key_pair(2048)[0]))
    return Registration().set_tool_private_key(private).set_tool_public_key(public)


@lru_cache(maxsize=1)
def _loaded(pem: str) -> tuple[Any, str]:
    """Given the text, the library would load and check the key again for each signature."""
    key = load_pem_private_key(pem.encode(), password=None)
    public = key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    return key, public.decode()

"""Image URLs that a page can show without a key."""

import hmac
import time
from collections.abc import Callable

from redis import Redis

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.jobs.signing_keys import image_url_secret
from maxgrad.settings import Settings

LIFETIME_SECONDS = 24 * 3600


def signature(secret: str, path: str, expires: str) -> str:
    return hmac.digest(secret.encode(), f"{expires}\n{path}".encode(), "sha256").hex()[:32]


class ImageSigner:
    def __init__(self, redis: Redis, settings: Settings) -> None:
        self._redis = redis
        self._settings = settings

    def for_job(self, job_id: str) -> Callable[[str], str]:
        """Turns a URL inside the job's bundle into one of this service."""
        secret = image_url_secret(self._redis, self._settings)
        # Rounded up to the minute, so that reads close together hit the browser's cache.
        expires = str(int(time.time() // 60 + 1) * 60 + LIFETIME_SECONDS)

        def sign(url: str) -> str:
            path = f"/jobs/{job_id}/{url}"
            query = f"expires={expires}&signature={signature(secret, path, expires)}"
            return self._settings.link(f"{path}?{query}")

        return sign

    def verify(self, path: str, expires: str, given: str) -> None:
        expected = signature(image_url_secret(self._redis, self._settings), path, expires)
        remedy = "Read the job again for a fresh URL, and use it whole."
        if not hmac.compare_digest(expected.encode(), given.encode()):
            raise MaxgradError(Code.BAD_SIGNATURE, f"This URL's signature is wrong. {remedy}")
        if int(expires) < time.time():
            raise MaxgradError(Code.URL_EXPIRED, f"This URL is over a day old. {remedy}")

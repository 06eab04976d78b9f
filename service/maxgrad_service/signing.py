"""Signing the URLs of a job's images."""

import time
from collections.abc import Callable

from redis import Redis

from maxgrad.jobs.signing_keys import image_url_secret
from maxgrad.settings import Settings
from maxgrad.support.signed_urls import UrlSigner


class ImageSigner:
    def __init__(self, redis: Redis, settings: Settings) -> None:
        self._redis = redis
        self._settings = settings

    def for_job(self, job_id: str) -> Callable[[str], str]:
        """Turns a URL inside the job's bundle into one of this service."""
        signer, now = self._signer(), time.time()
        return lambda url: self._settings.link(signer.sign(f"/jobs/{job_id}/{url}", now))

    def verify(self, path: str, expires: str, signature: str) -> None:
        self._signer().verify(path, expires, signature)

    def _signer(self) -> UrlSigner:
        return UrlSigner(image_url_secret(self._redis, self._settings))

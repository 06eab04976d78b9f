"""Image URLs that a page can show without a key, for a day."""

import hashlib
import hmac
import time

from itsdangerous import Signer

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError

LIFETIME_SECONDS = 24 * 3600


class UrlSigner:
    def __init__(self, secret: str) -> None:
        self._signer = Signer(secret, "image", key_derivation="hmac", digest_method=hashlib.sha256)

    def sign(self, path: str, now: float) -> str:
        # Rounded up to the minute, so that reads close together hit the browser's cache.
        expires = int(now // 60 + 1) * 60 + LIFETIME_SECONDS
        signature = self._signer.get_signature(f"{expires} {path}").decode()
        return f"{path}?expires={expires}&signature={signature}"

    def verify(self, path: str, expires: str, signature: str) -> None:
        remedy = "Read the job, session or course again for a fresh URL, and use it whole."
        expected = self._signer.get_signature(f"{expires} {path}")
        if not hmac.compare_digest(expected, signature.encode()):
            raise MaxgradError(Code.BAD_SIGNATURE, f"This URL's signature is wrong. {remedy}")
        if int(expires) < time.time():
            raise MaxgradError(Code.URL_EXPIRED, f"This URL is over a day old. {remedy}")

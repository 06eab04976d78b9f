"""`If-Match` (RFC 9110): refuse a change that was made from an outdated copy."""

from flask import Request

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError


def check_if_match(request: Request, tag: str) -> None:
    # Weak tags count too: a proxy that compresses an answer weakens its tag.
    if request.if_match and not request.if_match.contains_weak(tag):
        detail = (
            "Someone has changed this since you read it, and nothing was saved. "
            "Read it again, and send your change with its new ETag."
        )
        raise MaxgradError(Code.PRECONDITION_FAILED, detail)

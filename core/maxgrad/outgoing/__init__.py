"""Requests that leave this machine, and the guard on where they may go."""

from maxgrad.outgoing.redaction import redact, redact_text

__all__ = ["redact", "redact_text"]

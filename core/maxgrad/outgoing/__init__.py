"""Requests that leave this machine, and the guard on where they may go."""

from maxgrad.outgoing.session import exchange, post
from maxgrad.outgoing.urls import check_url

__all__ = ["check_url", "exchange", "post"]

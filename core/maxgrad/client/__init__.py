"""Teaching on a server: `Client`, and the errors that it raises."""

from maxgrad.client.api import Client
from maxgrad.client.errors import (
    JobCanceled,
    JobFailed,
    NotFound,
    RequestRefused,
    ServiceUnavailable,
    Unauthorized,
    WaitTimedOut,
)

__all__ = [
    "Client",
    "JobCanceled",
    "JobFailed",
    "NotFound",
    "RequestRefused",
    "ServiceUnavailable",
    "Unauthorized",
    "WaitTimedOut",
]

"""Pick the few images, in order, that teach a person a dataset's classes fastest."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from maxgrad.client import Client
    from maxgrad.contract.errors import MaxgradError
    from maxgrad.contract.result import TeachResult
    from maxgrad.pipeline.library import teach

__all__ = ["Client", "MaxgradError", "TeachResult", "teach"]

# Resolved on first use, so that the service and `maxgrad --help` never load torch.
_HOMES = {
    "Client": "maxgrad.client",
    "MaxgradError": "maxgrad.contract.errors",
    "TeachResult": "maxgrad.contract.result",
    "teach": "maxgrad.pipeline.library",
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("maxgrad")
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    raise AttributeError(f"module 'maxgrad' has no attribute {name!r}")

"""A course as an LTI 1.3 tool. Only `pylti/` needs the `lti` extra."""

from importlib.util import find_spec

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError


def require_extra() -> None:
    if find_spec("pylti1p3") is None:
        detail = "LTI needs the 'lti' extra on the API and every worker: pip install '.[lti]'."
        raise MaxgradError(Code.MISSING_EXTRA, detail)

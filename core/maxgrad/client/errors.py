"""What `Client` raises. Each is a MaxgradError, with a `code` and a `detail`."""

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.job import Job


class RequestRefused(MaxgradError):
    """The request is at fault, and sending it again will not help."""


class Unauthorized(RequestRefused):
    """The key is missing or unknown."""


class NotFound(RequestRefused):
    """There is no such job or upload for this key."""


class ServiceUnavailable(MaxgradError):
    """The service stayed unreachable, full or faulty for as long as the client was to retry."""


class _JobError(MaxgradError):
    job: Job


class JobFailed(_JobError):
    """`code` and `detail` are those of `job.error`."""


class JobCanceled(_JobError):
    """Someone canceled `job`."""


class WaitTimedOut(_JobError):
    """`job` goes on; wait for it again."""


def why_no_result(job: Job) -> MaxgradError:
    error: _JobError
    if job.error:
        error = JobFailed(job.error.code, job.error.detail, job.error.status, job.error.choices)
    elif job.status.is_final:
        error = JobCanceled(Code.CANCELED, f"Job {job.id} was canceled. Send it again.")
    else:
        detail = f"Job {job.id} is still {job.status}. It goes on; wait for it again."
        error = WaitTimedOut(Code.WAIT_TIMED_OUT, detail)
    error.job = job
    return error

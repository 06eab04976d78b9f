"""Every Redis key that is ours. RQ keeps its own under `rq:`."""

QUEUE_NAME = "maxgrad"

WAITING = "maxgrad:waiting"  # set: tickets that no worker has claimed
TICKET_OWNERS = "maxgrad:ticket-owners"  # hash: waiting ticket -> its job's owner
TURNS = "maxgrad:turns"  # hash: owner -> when a worker last started one of its tasks
LEASES = "maxgrad:leases"  # sorted set: claimed ticket -> when its lease ends
WORKERS = "maxgrad:workers"  # sorted set: ready worker -> when it counts as gone
HEARTBEAT = "maxgrad:pulse"  # hash: when a worker last reached Redis, and since when without a gap
EXPIRY = "maxgrad:expiry"  # sorted set: job id -> when its record and files go
UPLOAD_EXPIRY = "maxgrad:upload-expiry"  # sorted set: upload id -> the same
SHARD_EXPIRY = "maxgrad:leftovers"  # sorted set: job id -> when its shards go
SCHEDULES = "maxgrad:outbox-owners"  # set: the names of the outbox's schedules
TOTALS = "maxgrad:totals"  # hash: counters for /metrics
SECRETS = "maxgrad:secrets"  # hash: secrets made here because no setting gave them
IS_INDEXED = "maxgrad:is-indexed"  # string: there once `upgrade.index_old_data` has run
NEVER_SET = "maxgrad:never-set"  # for asking whether Redis takes writes

# Release 0.1 wrote these; `upgrade` empties them.
OLD_CALLBACKS = "maxgrad:callbacks"  # sorted set: job id -> when to call next
OLD_CALLBACK_TRIES = "maxgrad:callback-tries"  # hash: job id -> calls so far


def job(job_id: str) -> str:
    """Hash: the record and its format's version."""
    return f"maxgrad:job:{job_id}"


def progress(job_id: str) -> str:
    """Hash: ticket -> its progress. Apart from the record, so that it never aborts a change."""
    return f"maxgrad:progress:{job_id}"


def unfinished(status: str) -> str:
    """Set: everyone's queued, or running, jobs."""
    return f"maxgrad:status:{status}"


def listing(owner: str, status: str | None, hidden: bool = False) -> str:
    """Sorted set: the cursors of an owner's jobs. Those that prepare courses are `hidden`."""
    return f"maxgrad:{'hidden' if hidden else 'list'}:{status or 'all'}:{owner}"


def job_uploads(job_id: str) -> str:
    """Set: the uploads that the job's request names."""
    return f"maxgrad:job-uploads:{job_id}"


def stored_bytes(owner: str) -> str:
    """Hash: a folder of the store -> its size."""
    return f"maxgrad:stored-bytes:{owner}"


def idempotency(owner: str, key_digest: str) -> str:
    """String: the job that the key made."""
    return f"maxgrad:idempotency:{key_digest}:{owner}"


def outbox(schedule: str) -> str:
    """Sorted set: message id -> when to send it next."""
    return f"maxgrad:outbox:{schedule}"


def message(message_id: str) -> str:
    """String: the message, or nothing once it is finished."""
    return f"maxgrad:message:{message_id}"


def upload(upload_id: str) -> str:
    """Hash: the upload's owner, name, size and time, and its format's version."""
    return f"maxgrad:upload:{upload_id}"


def upload_jobs(upload_id: str) -> str:
    """Hash: a job that uses the upload -> whether that job is listed or hidden."""
    return f"maxgrad:upload-jobs:{upload_id}"


def upload_listing(owner: str) -> str:
    """Sorted set: the cursors of an owner's uploads."""
    return f"maxgrad:upload-list:{owner}"


def export_lock(name: str) -> str:
    """String: there while some process builds this file."""
    return f"maxgrad:export-lock:{name}"

"""Every Redis key that is ours. RQ keeps its own under `rq:`."""

QUEUE_NAME = "maxgrad"

WAITING = "maxgrad:waiting"  # set: tickets that no worker has claimed
LEASES = "maxgrad:leases"  # sorted set: claimed ticket -> when its lease ends
WORKERS = "maxgrad:workers"  # sorted set: ready worker -> when it counts as gone
HEARTBEAT = "maxgrad:pulse"  # hash: when a worker last reached Redis, and since when without a gap
EXPIRY = "maxgrad:expiry"  # sorted set: job id -> when its record and files go
UPLOAD_EXPIRY = "maxgrad:upload-expiry"  # sorted set: upload id -> the same
SHARD_EXPIRY = "maxgrad:leftovers"  # sorted set: job id -> when its working files go
OUTBOX_OWNERS = "maxgrad:outbox-owners"  # set: everyone who has had a message in the outbox
TOTALS = "maxgrad:totals"  # hash: counters for /metrics
SECRETS = "maxgrad:secrets"  # hash: secrets made here because no setting gave them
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


def listing(owner: str, status: str | None) -> str:
    """Sorted set, in lexical order: the cursors of an owner's jobs."""
    return f"maxgrad:list:{status or 'all'}:{owner}"


def idempotency(owner: str, key_digest: str) -> str:
    """String: the job that the key made."""
    return f"maxgrad:idempotency:{key_digest}:{owner}"


def outbox(owner: str) -> str:
    """Sorted set: message id -> when to send it next."""
    return f"maxgrad:outbox:{owner}"


def message(message_id: str) -> str:
    """String: the message, or nothing once it is finished."""
    return f"maxgrad:message:{message_id}"


def upload(upload_id: str) -> str:
    """Hash: the upload's owner and its format's version."""
    return f"maxgrad:upload:{upload_id}"

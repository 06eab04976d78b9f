"""Every error code, with its status, kind and meaning. `make openapi` writes the docs' table."""

from enum import Enum, StrEnum
from typing import Self


class Kind(Enum):
    """What would make the error go away. The worker retries by this."""

    REQUEST = "Mend the request or its data."
    ACCESS = "Use another key or link, or ask the operator."
    CAPACITY = "Send it again once there is room."
    TEMPORARY = "Send it again shortly. A worker retries by itself."
    WRONG_WORKER = "Another worker is tried. If none can, tell the operator."
    SETUP = "Tell the operator."


class Code(StrEnum):
    status: int
    """The usual HTTP status. An id that is unknown in a body gives 422, and in a path 404."""
    kind: Kind
    meaning: str

    def __new__(cls, code: str, status: int, kind: Kind, meaning: str) -> Self:
        member = str.__new__(cls, code)
        member._value_, member.status, member.kind, member.meaning = code, status, kind, meaning
        return member

    # The request
    INVALID_JSON = "invalid_json", 400, Kind.REQUEST, "The body is not JSON."
    INCOMPLETE_BODY = "incomplete_body", 400, Kind.REQUEST, "The body broke off."
    BODY_TOO_LARGE = "body_too_large", 413, Kind.REQUEST, "The body is over its limit."
    UNSUPPORTED_MEDIA_TYPE = (
        "unsupported_media_type",
        415,
        Kind.REQUEST,
        "The body is not sent as JSON.",
    )
    INVALID_REQUEST = (
        "invalid_request",
        422,
        Kind.REQUEST,
        "A field or an argument has a faulty value.",
    )
    UNKNOWN_FIELD = "unknown_field", 422, Kind.REQUEST, "A field is misspelt or misplaced."
    IDEMPOTENCY_KEY_REUSED = (
        "idempotency_key_reused",
        422,
        Kind.REQUEST,
        "The key came with another body.",
    )
    NOT_FOUND = "not_found", 404, Kind.REQUEST, "There is no such route."
    METHOD_NOT_ALLOWED = "method_not_allowed", 405, Kind.REQUEST, "The route takes other methods."
    UNKNOWN_JOB = "unknown_job", 404, Kind.REQUEST, "No such job under this key."
    UNKNOWN_UPLOAD = "unknown_upload", 422, Kind.REQUEST, "No such upload under this key."
    UNKNOWN_IMAGE = "unknown_image", 422, Kind.REQUEST, "No image has that id or name."
    UNKNOWN_FORMAT = "unknown_format", 422, Kind.REQUEST, "No such export or dataset format."
    EMPTY_UPLOAD = "empty_upload", 422, Kind.REQUEST, "The upload has no bytes."
    INVALID_UPLOAD = "invalid_upload", 422, Kind.REQUEST, "The form does not hold exactly one file."
    NO_RESULT = "no_result", 409, Kind.REQUEST, "The job has not succeeded."
    NO_REVIEW = "no_review", 409, Kind.REQUEST, "An earlier release made the result; revise it."
    BURNED_IN_TEXT = "burned_in_text", 409, Kind.REQUEST, "Images may show a patient's name."

    # Access
    UNAUTHORIZED = "unauthorized", 401, Kind.ACCESS, "The key is missing or unknown."
    KEYS_REQUIRED = "keys_required", 403, Kind.ACCESS, "Without keys, only this machine is served."
    UNTRUSTED_HOST = "untrusted_host", 403, Kind.ACCESS, "The Host header is not a trusted name."
    CROSS_SITE = "cross_site", 403, Kind.ACCESS, "Another site's page sent the request."
    BAD_SIGNATURE = "bad_signature", 403, Kind.ACCESS, "A signed URL was altered."
    URL_EXPIRED = "url_expired", 403, Kind.ACCESS, "A signed URL is over a day old."
    OUTSIDE_DATA_ROOTS = "outside_data_roots", 403, Kind.ACCESS, "The path is under no data root."
    FORBIDDEN_HOST = "forbidden_host", 403, Kind.ACCESS, "The service may not reach that host."
    BACKBONE_NOT_ALLOWED = (
        "backbone_not_allowed",
        403,
        Kind.ACCESS,
        "The backbone is not offered here.",
    )

    # The dataset
    BAD_URI = "bad_uri", 422, Kind.REQUEST, "A URI is malformed."
    UNSUPPORTED_SCHEME = "unsupported_scheme", 422, Kind.REQUEST, "A URI's scheme cannot be read."
    PATH_NOT_FOUND = "path_not_found", 422, Kind.REQUEST, "Nothing lies at that path."
    DOWNLOAD_FAILED = "download_failed", 422, Kind.REQUEST, "A file could not be downloaded."
    UNREADABLE_DATASET = "unreadable_dataset", 422, Kind.REQUEST, "The dataset cannot be opened."
    UNREADABLE = "unreadable", 422, Kind.REQUEST, "A file cannot be read."
    BAD_ARCHIVE = "bad_archive", 422, Kind.REQUEST, "The archive is damaged or encrypted."
    BAD_LABEL_FILE = "bad_label_file", 422, Kind.REQUEST, "The label file is malformed."
    NO_LABELS = "no_labels", 422, Kind.REQUEST, "Nothing labels the images."
    AMBIGUOUS_DATASET = (
        "ambiguous_dataset",
        422,
        Kind.REQUEST,
        "The dataset can be read in several ways.",
    )
    NO_IMAGES = "no_images", 422, Kind.REQUEST, "No usable image was found."
    ONE_CLASS = "one_class", 422, Kind.REQUEST, "Only one class has images."
    UNKNOWN_CLASS = "unknown_class", 422, Kind.REQUEST, "The dataset has no class of that name."
    DUPLICATE_ID = "duplicate_id", 422, Kind.REQUEST, "Two inline items share an id."
    LIMIT_EXCEEDED = "limit_exceeded", 413, Kind.REQUEST, "The dataset is over one of the limits."
    MISSING_EXTRA = "missing_extra", 422, Kind.SETUP, "An optional package is not installed."

    # The lesson
    BUDGET_TOO_LARGE = "budget_too_large", 422, Kind.REQUEST, "The budget is larger than the pool."
    BUDGET_TOO_SMALL = (
        "budget_too_small",
        422,
        Kind.REQUEST,
        "The budget is smaller than `include`.",
    )
    FINETUNE_NEEDS_ONE_BACKBONE = (
        "finetune_needs_one_backbone",
        422,
        Kind.REQUEST,
        "Name one backbone.",
    )
    FINETUNE_TOO_LARGE = "finetune_too_large", 422, Kind.REQUEST, "Fine-tuning would take too long."
    TRAINING_DIVERGED = "training_diverged", 422, Kind.REQUEST, "The learning rate is too high."
    TIME_LIMIT = "time_limit", 422, Kind.REQUEST, "The job ran past its time limit."

    # Courses
    UNKNOWN_COURSE = "unknown_course", 404, Kind.REQUEST, "No such course under this key."
    UNKNOWN_LINK = "unknown_link", 404, Kind.REQUEST, "No such link."
    UNKNOWN_LEARNER = "unknown_learner", 404, Kind.REQUEST, "No such learner in this course."
    UNKNOWN_SESSION = "unknown_session", 404, Kind.REQUEST, "No such session."
    WRONG_TOKEN = "wrong_token", 403, Kind.ACCESS, "The token does not open this."
    LINK_REVOKED = "link_revoked", 410, Kind.ACCESS, "The link was revoked."
    LINK_FULL = "link_full", 403, Kind.ACCESS, "The link has all the learners that it allows."
    RATE_LIMITED = "rate_limited", 429, Kind.CAPACITY, "The link gets too many requests."
    COURSE_NOT_READY = "course_not_ready", 409, Kind.REQUEST, "It is being prepared, or failed."
    COURSE_CLOSED = "course_closed", 409, Kind.ACCESS, "The owner has closed the course."
    BANK_TOO_SMALL = "bank_too_small", 422, Kind.REQUEST, "Too few images are left for an exam."
    LEARNER_EXISTS = "learner_exists", 409, Kind.ACCESS, "Someone has started under that id."
    CONSENT_REQUIRED = "consent_required", 422, Kind.REQUEST, "The study needs consent."
    NO_ATTEMPTS_LEFT = "no_attempts_left", 409, Kind.REQUEST, "The learner can start no more."
    ALREADY_ANSWERED = "already_answered", 409, Kind.REQUEST, "The step has another answer."
    REVISION_PENDING = "revision_pending", 409, Kind.REQUEST, "Another revision is being made."
    PRECONDITION_FAILED = "precondition_failed", 412, Kind.REQUEST, "It changed since it was read."
    STUDY_IS_FIXED = "study_is_fixed", 409, Kind.REQUEST, "A study cannot be changed in that way."
    NO_CONTROL = "no_control", 422, Kind.REQUEST, "The random arm would be no control."
    WRONG_PHASE = "wrong_phase", 409, Kind.REQUEST, "The session cannot move to that phase."
    NO_PASS = "no_pass", 409, Kind.REQUEST, "The learner has no pass to revoke."
    UNKNOWN_CODE = "unknown_code", 404, Kind.REQUEST, "No learner has that return code."
    WRONG_STEP = "wrong_step", 409, Kind.REQUEST, "The session is not at that step."
    DATABASE_UNAVAILABLE = "database_unavailable", 503, Kind.TEMPORARY, "The database is away."
    DATABASE_NOT_SHARED = "database_not_shared", 503, Kind.SETUP, "API machines share no database."

    # Learning platforms
    UNKNOWN_PLATFORM = "unknown_platform", 404, Kind.REQUEST, "The platform is not connected."
    PLATFORM_EXISTS = "platform_exists", 409, Kind.REQUEST, "The platform is connected already."
    PLATFORM_REFUSED = "platform_refused", 502, Kind.SETUP, "The platform gave a faulty answer."
    LAUNCH_REFUSED = "launch_refused", 403, Kind.ACCESS, "The launch is stale, forged or faulty."

    # Capacity and outages
    QUEUE_FULL = "queue_full", 429, Kind.CAPACITY, "Too many jobs are waiting."
    DISK_FULL = "disk_full", 507, Kind.CAPACITY, "The service's disk is full."
    STORAGE_LIMIT = "storage_limit", 507, Kind.CAPACITY, "The key has used its share of the store."
    REDIS_FULL = "redis_full", 507, Kind.CAPACITY, "Redis is out of memory or disk."
    REDIS_UNAVAILABLE = "redis_unavailable", 503, Kind.TEMPORARY, "Redis is not answering."
    STORE_UNAVAILABLE = "store_unavailable", 503, Kind.TEMPORARY, "The store is not answering."
    HOME_UNWRITABLE = "home_unwritable", 503, Kind.TEMPORARY, "MAXGRAD_HOME cannot be written."
    NO_WORKER = "no_worker", 503, Kind.TEMPORARY, "No worker is ready."
    WEIGHTS_UNAVAILABLE = "weights_unavailable", 503, Kind.TEMPORARY, "Weights cannot be had."
    DEVICE_UNAVAILABLE = "device_unavailable", 503, Kind.TEMPORARY, "The GPU cannot be used."
    OUT_OF_MEMORY = "out_of_memory", 503, Kind.TEMPORARY, "The GPU ran out of memory."
    PROFILE_UNAVAILABLE = "profile_unavailable", 503, Kind.WRONG_WORKER, "The hardware differs."
    NEWER_FORMAT = "newer_format", 503, Kind.WRONG_WORKER, "A newer release wrote the data."

    # The installation
    BAD_SETTING = "bad_setting", 500, Kind.SETUP, "A setting has a faulty value."
    BAD_WEIGHTS = "bad_weights", 500, Kind.SETUP, "The weights are damaged or do not fit."
    BAD_SHARD = "bad_shard", 500, Kind.SETUP, "A large job's stored features are damaged."
    WORKERS_DIFFER = "workers_differ", 500, Kind.SETUP, "Workers differ in release or weights."
    WORKER_LOST = "worker_lost", 500, Kind.SETUP, "The worker died in every attempt."
    FILES_MISSING = "files_missing", 410, Kind.SETUP, "A job's files are not in the store."
    CANNOT_LISTEN = "cannot_listen", 500, Kind.SETUP, "The port cannot be opened."
    CANNOT_START = "cannot_start", 500, Kind.SETUP, "A process of `maxgrad up` did not start."
    BAD_BACKUP = "bad_backup", 500, Kind.SETUP, "A backup cannot be written or read."
    HOME_IN_USE = "home_in_use", 500, Kind.SETUP, "Another `maxgrad up` uses this home."
    NO_REDIS = "no_redis", 500, Kind.SETUP, "No Redis could be found or started."
    INTERNAL_ERROR = "internal_error", 500, Kind.SETUP, "A fault in maxgrad; the log has the cause."

    # The client and the commands
    BAD_OUTPUT = "bad_output", 422, Kind.REQUEST, "The output folder cannot be written."
    BAD_BUNDLE = "bad_bundle", 422, Kind.REQUEST, "The saved result is damaged or incomplete."
    BAD_URL = "bad_url", 422, Kind.REQUEST, "Label Studio's URL is malformed."
    CANCELED = "canceled", 409, Kind.REQUEST, "The awaited job was canceled."
    WAIT_TIMED_OUT = "wait_timed_out", 408, Kind.REQUEST, "The awaited job is still going."
    UNREACHABLE = "unreachable", 502, Kind.SETUP, "Another server did not answer."
    UNEXPECTED_ANSWER = (
        "unexpected_answer",
        502,
        Kind.SETUP,
        "The server at that URL is not maxgrad.",
    )
    LABEL_STUDIO_UNREACHABLE = "label_studio_unreachable", 422, Kind.REQUEST, "It did not answer."
    LABEL_STUDIO_UNAUTHORIZED = "label_studio_unauthorized", 422, Kind.REQUEST, "A wrong token."
    LABEL_STUDIO_REFUSED = "label_studio_refused", 422, Kind.REQUEST, "It refused the request."
    UNKNOWN_WATCH = "unknown_watch", 404, Kind.REQUEST, "The course has no such watch."


def kind_of(code: str) -> Kind | None:
    """None for a code that this release does not know."""
    return next((known.kind for known in Code if known == code), None)

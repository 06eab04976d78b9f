"""Every `MAXGRAD_*` setting, with its default and the reason for it."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    ByteSize,
    Field,
    PositiveInt,
    SecretStr,
    ValidationError,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.teachers import BackboneName

GB = 10**9
EVERY_KEY = "*"
EXIT_BAD_SETTING = 78  # EX_CONFIG: tells a supervisor that starting again will not help


def _split_commas(value: Any) -> Any:
    if isinstance(value, str):
        with suppress(ValueError):
            if isinstance(listed := json.loads(value), list):  # for entries that hold commas
                return listed
        return [part.strip() for part in value.split(",") if part.strip()]
    return value


_CommaSeparated = BeforeValidator(_split_commas)
Words = Annotated[list[str], NoDecode, _CommaSeparated]


def _split_by_key(value: Any) -> Any:
    """Reads `100,lms:500` as 500 for the key named lms, and 100 for each of the others."""
    if isinstance(value, dict):
        return value
    pairs = (part.strip().rpartition(":") for part in str(value).split(",") if part.strip())
    return {name or EVERY_KEY: limit for name, _, limit in pairs}


_ByKey = BeforeValidator(_split_by_key)

_HOST = r"(?:[\w.-]+|\[[0-9a-fA-F:.]+\])(?::\d{1,5})?"


def _like(pattern: str, example: str) -> AfterValidator:
    def check(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise ValueError(f"write it like {example}")
        return value

    return AfterValidator(check)


_PublicUrl = Annotated[str, _like(rf"https?://{_HOST}(?:/[^?#\s]*)?", "https://teach.example")]
_Host = Annotated[str, _like(rf"\*|{_HOST}", "teach.example, with no scheme")]
_Origin = Annotated[str, _like(rf"\*|null|[\w+.-]+://{_HOST}", "https://lms.example, with no path")]


def _absolute(path: Path) -> Path:
    try:
        return path.expanduser().absolute()
    except RuntimeError:
        raise ValueError("its '~' names no user's home") from None


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="MAXGRAD_",
        env_ignore_empty=True,
        frozen=True,
        hide_input_in_errors=True,
        use_attribute_docstrings=True,
    )

    # Where things live
    home: Annotated[Path, AfterValidator(_absolute)] = Field(
        default_factory=lambda: user_data_path("maxgrad")
    )
    """The embedded Redis, the default store, scratch files and the feature cache."""
    redis_url: SecretStr | None = None
    store: str | None = None
    """A folder or an fsspec URL that the API and all workers share. Default: `home`/store."""

    # Courses
    database_url: SecretStr | None = None
    """A postgresql:// URL, for several API machines. Default: SQLite under `home`/database."""
    frame_ancestors: Annotated[list[_Origin], NoDecode, _CommaSeparated] = []
    """Origins whose pages may show a learner's page in a frame."""
    link_requests_per_minute: int = Field(3000, ge=1)
    """For each shared link and address. A learner who arrives makes three, and none after that."""

    # What the service may reach, and who may reach it
    data_roots: Words = []
    """Folders and s3:// prefixes that requests may name."""
    fetch_hosts: Words = []
    """Hosts, host:port pairs and networks that may be private or use plain HTTP."""
    trusted_hosts: Annotated[list[_Host], NoDecode, _CommaSeparated] = []
    """Names that may appear in a request's Host header, beside loopback."""
    cors_origins: Annotated[list[_Origin], NoDecode, _CommaSeparated] = []
    api_keys: Annotated[list[SecretStr], NoDecode, _CommaSeparated] = []
    """`name:secret` pairs. A name may appear several times, so that its secrets can rotate."""
    allow_no_keys: bool = False
    """Serve callers beyond loopback although no key is set."""
    secret_key: SecretStr | None = None
    """Signs image URLs. Default: made once, and kept."""
    webhook_secret: SecretStr | None = None
    """Signs callbacks: `whsec_` and base64. Default: made once, and kept."""
    public_url: _PublicUrl | None = None

    # The model
    device: str = "auto"
    """auto, cpu, cuda or cuda:N."""
    precision: str = "auto"
    """auto takes the first of float16, int8, bfloat16, winograd and float32 that fits the job."""
    weights: str | None = None
    """ResNet-18's weights: `torchvision`, or a local file. Default: timm/resnet18.a1_in1k."""
    backbones: Annotated[list[BackboneName], NoDecode, _CommaSeparated] = ["resnet18"]
    """Which backbones a request to the service may name. The library may use any."""
    threads: int | None = Field(None, ge=1)
    """CPU threads for one worker's model. Default: the cores that this process may use."""
    cache_bytes: ByteSize = ByteSize(5 * GB)
    """The feature cache's size. 0 turns it off."""

    # Limits on a dataset, set above what users bring
    max_upload_bytes: ByteSize = ByteSize(20 * GB)
    max_download_bytes: ByteSize = ByteSize(50 * GB)
    max_unpacked_bytes: ByteSize = ByteSize(80 * GB)
    max_image_pixels: int = Field(210_000_000, ge=1)
    """Just above the largest phone cameras."""
    max_images: int = Field(5_000_000, ge=1)
    max_classes: int = Field(10_000, ge=2)
    max_finetune_passes: int = Field(100_000, ge=1)
    """Pool images × rounds for the fine-tuned student: one to two hours on two cores."""
    fetch_timeout_seconds: float = Field(30, gt=0)

    # Jobs
    max_body_bytes: ByteSize = ByteSize(32_000_000)
    """A JSON request: room for about 200,000 inline items."""
    max_queued_jobs: int = Field(1000, ge=1)
    max_queued_jobs_per_key: Annotated[dict[str, PositiveInt], NoDecode, _ByKey] = {}
    """Default: with several keys, half of the places that the other keys leave."""
    max_stored_bytes_per_key: Annotated[dict[str, ByteSize], NoDecode, _ByKey] = {}
    """Default: with several keys, half of the disk space that the other keys leave."""
    max_attempts: int = Field(3, ge=1)
    """How often a job may kill its worker before it fails."""
    job_time_limit_seconds: float = Field(24 * 3600, gt=0)
    retention_days: float = Field(30, gt=0, le=36500)
    lease_seconds: float = Field(15, ge=1)
    """How long a silent worker keeps its job."""
    shard_images: int = Field(1000, ge=1)
    """A job of over two shards is shared out. One takes 10 to 20 s on two cores."""
    api_processes: int = Field(2, ge=1)
    """gunicorn's workers."""
    stall_seconds: float = Field(20, gt=0)
    """How long a caller may keep the API waiting, in a request's header or body or its answer."""
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)
    ] = "INFO"

    @property
    def store_url(self) -> str:
        return self.store or str(self.home / "store")

    @property
    def retention_seconds(self) -> float:
        return self.retention_days * 24 * 3600

    def link(self, path: str) -> str:
        """A URL of this service: relative, unless `public_url` is set."""
        return (self.public_url or "").rstrip("/") + path


def load_settings(**overrides: Any) -> Settings:
    """Read the environment, and explain a faulty value by its variable's name."""
    try:
        return Settings(**overrides)
    except ValidationError as error:
        faults = [
            f"MAXGRAD_{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()
        ]
        raise MaxgradError(Code.BAD_SETTING, "; ".join(faults) + ".") from None


def exit_status(error: MaxgradError) -> int:
    """For a role that cannot start. A full disk may pass, so that is worth another start."""
    return 1 if error.code == Code.DISK_FULL else EXIT_BAD_SETTING

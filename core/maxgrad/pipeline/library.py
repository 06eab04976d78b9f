"""`maxgrad.teach()`: a job in this process, which reads whatever its user may read."""

import os
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from maxgrad import pipeline
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.parsing import DatasetArgument, request_from_options
from maxgrad.contract.request import TeachRequest
from maxgrad.contract.result import TeachResult
from maxgrad.datasets import Access
from maxgrad.features.models import Models
from maxgrad.settings import Settings, load_settings
from maxgrad.support.progress import Progress, Show
from maxgrad.support.scratch import temporary_folder

StrPath = str | os.PathLike[str]

_last_models: Models | None = None


def teach(
    dataset: DatasetArgument | TeachRequest,
    *,
    labels: StrPath | None = None,
    method: str | None = None,
    budget: int | None = None,
    seed: int | None = None,
    holdout: float | None = None,
    out: StrPath | None = None,
    progress: Show | None = None,
    **options: Any,
) -> TeachResult:
    """Pick the images, in order, that teach the classes of `dataset` fastest.

    `dataset` is a path or URI, the `dataset` object of POST /teach, or a whole request. Keywords
    are that request's fields, such as `budget`, `classes`, `include`, `backbones` or `quiz_size`,
    and have its defaults: the method maxgrad-aligned, seed 0 and a holdout of 0.2. With `out`,
    the result and its images are saved in that folder, and each `image_url` is relative to it.
    `progress` is called with (stage, done, total). Any fault raises `MaxgradError`.
    """
    named = {"labels": labels, "method": method, "budget": budget, "seed": seed, "holdout": holdout}
    request = request_from_options(dataset, {**named, **options})
    if not (progress is None or callable(progress)):
        detail = "'progress' must be a function of (stage, done, total), or None."
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    return run_request(request, None if out is None else Path(out), Progress(progress))


def run_request(request: TeachRequest, out: Path | None, progress: Progress) -> TeachResult:
    settings = load_settings()
    models = _models_for(settings)
    if out is not None:
        out = _writable(out.expanduser())
    with temporary_folder(settings.home) as scratch:
        access = Access(settings, confined=False)
        return pipeline.run(request, access, models, scratch, out, progress)


def _models_for(settings: Settings) -> Models:
    """Reuse the last call's models, unless the settings changed or name a file that may have."""
    global _last_models
    if _last_models is None or _last_models.settings != settings or settings.weights:
        _last_models = Models(settings)
    return _last_models


def _writable(out: Path) -> Path:
    """Check before the long work that its result can be saved."""
    try:
        nearest = next(folder for folder in (out, *out.absolute().parents) if folder.exists())
        TemporaryFile(dir=nearest).close()
    except OSError as error:
        detail = f"The result cannot be saved in {out} ({error.strerror}). Choose another folder."
        raise MaxgradError(Code.BAD_OUTPUT, detail) from error
    return out

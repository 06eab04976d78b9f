"""Errors as RFC 9457 problems."""

from collections.abc import Sequence
from http import HTTPStatus

from pydantic import JsonValue

from maxgrad.contract.base import Output
from maxgrad.contract.codes import Code, Kind, kind_of


class Choice(Output):
    """One way to settle an ambiguity."""

    label: str
    """For a person to read, such as on a button."""
    fields: dict[str, JsonValue]
    """Merge these into the request and send it again: {"dataset": {"label_column": "kind"}}."""


class Problem(Output):
    """An error, of a request or of a job (RFC 9457)."""

    type: str = "about:blank"
    title: str
    status: int
    code: str
    """Stable, for programs. New codes may appear in any release."""
    detail: str
    """The cause and the remedy, for people."""
    choices: list[Choice] = []
    """Where the request can be read in several ways: each of them."""


class MaxgradError(Exception):
    """A fault that can be explained. `detail` reaches callers, so it holds no secret."""

    def __init__(
        self, code: str, detail: str, status: int | None = None, choices: Sequence[Choice] = ()
    ) -> None:
        if status is None:
            status = code.status if isinstance(code, Code) else 422
        code = str(code)
        super().__init__(code, detail, status)
        self.code = code
        self.detail = detail
        self.status = status
        self.choices = list(choices)

    def __str__(self) -> str:
        return self.detail

    @property
    def kind(self) -> Kind | None:
        return kind_of(self.code)

    @property
    def problem(self) -> Problem:
        title = HTTPStatus(self.status).phrase
        return Problem(
            title=title,
            status=self.status,
            code=self.code,
            detail=self.detail,
            choices=self.choices,
        )

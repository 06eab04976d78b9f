"""The version of a stored document: written with it, and checked and upgraded as it loads."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError

Document = dict[str, Any]


@dataclass(frozen=True)
class StoredFormat:
    """To change a format, raise its `version` and add a sample to `tests/stored/`."""

    name: str
    """Such as "this course's bank", for the error."""
    version: int
    upgrades: Mapping[int, Callable[[Document], Document]] = field(default_factory=dict)
    """By version: what makes its documents the next version's. None is needed if they fit."""
    status: int | None = None
    """Of the error, where it is not the service that must be upgraded."""

    def stamp(self, document: Document) -> Document:
        return {"format_version": self.version, **document}

    def load(self, stamped: Document) -> Document:
        """The document as this release would have written it, without the stamp."""
        document = dict(stamped)
        found = document.pop("format_version")
        self.check(found)
        for version in range(found, self.version):
            if upgrade := self.upgrades.get(version):
                document = upgrade(document)
        return document

    def check(self, found: int) -> None:
        if found > self.version:
            detail = (
                f"A newer release wrote {self.name}, in format {found}. "
                "Upgrade maxgrad wherever it runs."
            )
            raise MaxgradError(Code.NEWER_FORMAT, detail, self.status)

"""The account of what was left out of a dataset, and why."""

from collections import Counter

from maxgrad.contract.base import Notice
from maxgrad.contract.dataset import Skipped, SkippedItem
from maxgrad.datasets.text import as_typed

MOST_NAMED = 100
_LONGEST_ID = 1000


class SkipLog:
    def __init__(self, earlier: Skipped | None = None) -> None:
        self.counts = Counter(earlier.by_code if earlier else {})
        self.warnings: list[Notice] = []
        self._named = list(earlier.items if earlier else [])
        self._named_counts = Counter(item.code for item in self._named)

    def skip(self, id: str, code: str, detail: str) -> None:
        self.counts[code] += 1
        if self._named_counts[code] < MOST_NAMED:
            self._named_counts[code] += 1
            self._named.append(SkippedItem(id=as_typed(id[:_LONGEST_ID]), code=code, detail=detail))

    def warn(self, code: str, detail: str) -> None:
        notice = Notice(code=code, detail=detail)
        if len(self.warnings) < MOST_NAMED and notice not in self.warnings:
            self.warnings.append(notice)

    def absorb(self, other: "SkipLog", with_skips: bool = True) -> None:
        if with_skips:
            self.counts += other.counts
            self._named += other._named
            self._named_counts += other._named_counts
        for notice in other.warnings:
            self.warn(notice.code, notice.detail)

    def skipped(self) -> Skipped:
        """The reasons take turns, so that a thousand loose images do not hide one broken file."""
        seen: Counter[str] = Counter()
        turns = []
        for at, item in enumerate(self._named):
            seen[item.code] += 1
            turns.append((seen[item.code], at))
        ats = sorted(at for _, at in sorted(turns)[:MOST_NAMED])
        return Skipped(
            count=self.counts.total(),
            by_code=dict(sorted(self.counts.items())),
            items=[self._named[at] for at in ats],
        )

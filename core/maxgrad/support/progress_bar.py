"""Progress as a bar on a terminal, and as a line a stage anywhere else."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from maxgrad.support.progress import Show


@contextmanager
def progress_bar() -> Iterator[Show]:
    """It writes to standard error, so that results can be piped."""
    current = ""
    with tqdm(disable=None, leave=False, dynamic_ncols=True, unit="") as bar:

        def show(stage: str, done: int, total: int) -> None:
            nonlocal current
            if bar.disable:
                if stage != current:
                    print(f"{stage}...", file=sys.stderr)
            else:
                if stage != current or (total or None) != bar.total:
                    bar.set_description_str(stage, refresh=False)
                    bar.total = total or None
                    bar.reset()
                bar.update(done - bar.n)
            current = stage

        yield show

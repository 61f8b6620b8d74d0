"""A progress bar, drawn on stderr and only for a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_WIDTH = 30
_PAUSE_SECONDS = 0.1


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int | None], None] | None]:
    """Where the total is unknown it only counts. The line is wiped when the work ends."""
    if not sys.stderr.isatty():
        yield None
        return
    shown, due = "", 0.0

    def draw(done: int, total: int | None) -> None:
        nonlocal shown, due
        if time.monotonic() < due:
            return
        line = f"{done:,} {unit}"
        if total:
            line = f"[{'#' * (_WIDTH * done // total):<{_WIDTH}}] {done:,} of {total:,} {unit}"
        shown, due = line.ljust(len(shown)), time.monotonic() + _PAUSE_SECONDS
        print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)

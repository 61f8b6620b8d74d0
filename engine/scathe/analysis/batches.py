"""Many answers for one command, which share its allowance and may go to all cores.

The first few are scouts. They are worked out in turn, and each may have most of what the others
have left. The rest have equal shares and depend on nothing but the scouts, so it makes no
difference where or in what order they are worked out.
"""

import time
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Protocol, TypeVar

from scathe.analysis.allowance import LEAST_PROBE, PROBE, WORK, Allowance, granted
from scathe.analysis.exact.chain import Progress
from scathe.analysis.results import Method
from scathe.diagnostics import ScatheError, errors_in
from scathe.host import host


class _HasMethod(Protocol):
    @property
    def method(self) -> Method: ...


Found = TypeVar("Found", bound=_HasMethod)
# It must pickle, as a `partial` of a function or a method does.
Task = Callable[[Progress | None], Found]

PATIENCE_SECONDS = 0.5
WORTHWHILE_SECONDS = 1.5  # less work than this is over before other processes have loaded
SCOUTS = 16
_SCOUTS_PART, _SPARED = 0.75, 1.5
_SHORT_PROBE = LEAST_PROBE / 3  # as far as an estimate explores anyway


class _Purse:
    """What is left for the tasks to come. A task's least probe is paid by the estimate's time."""

    def __init__(self, tasks: int, are_alike: bool) -> None:
        self._left, self._tasks, self._are_alike = float(WORK), tasks, are_alike
        self._done = 0
        self._method = "exact"  # that the last scout came to, if the tasks are alike
        self.is_wanted = True

    @property
    def is_scouting(self) -> bool:
        is_dry = self._method == "estimate" and self._left < WORK / 4
        return self._done < SCOUTS and not is_dry and self.is_wanted

    def allowance(self) -> Allowance:
        waiting = self._tasks - self._done
        share = self._left / waiting
        if self._method == "estimate" and not self.is_scouting:
            return Allowance(_SHORT_PROBE, 0, _SHORT_PROBE)
        work = max(share, self._left * _SCOUTS_PART) if self.is_scouting else share
        probe = min(PROBE, LEAST_PROBE + share) if self._method == "exact" else _SHORT_PROBE
        # Fractions at one point of a sweep are not worth decimals at several others.
        return Allowance(LEAST_PROBE + work, share if self._are_alike else work, probe, earns=True)

    def settle(self, allowance: Allowance, result: _HasMethod | ScatheError) -> None:
        """A scout that was not estimated has spared that work, and so earns more."""
        method = self._method if isinstance(result, ScatheError) else result.method
        earned = (LEAST_PROBE + allowance.earned) * (1 if method == "estimate" else _SPARED)
        self._left = min(WORK, max(0, self._left + earned - allowance.spent))
        self._method = method if self._are_alike else "exact"
        self._done += 1


def results_of(
    tasks: Sequence[Task[Found]], progress: Progress | None, *, are_alike: bool = True
) -> Generator[Found | ScatheError, None, None]:
    """Each task's answer or error, in order. `progress` counts tasks, and may raise to stop all.

    If they `are_alike`, a method that was too dear for the scouts is not tried for the rest.
    Work begins in this process. Once it proves slow, the tasks not yet begun are handed out.
    """
    began, done, purse = time.process_time(), 0, _Purse(len(tasks), are_alike)
    handed_out: Mapping[int, Callable[[], Found | ScatheError | None]] | None = None

    def report() -> None:
        nonlocal handed_out
        spent, waiting = time.process_time() - began, range(done + 1, len(tasks))
        is_slow = (
            spent >= PATIENCE_SECONDS and spent / (done + 1) * len(waiting) > WORTHWHILE_SECONDS
        )
        if is_slow and handed_out is None and waiting and not purse.is_scouting:
            jobs = {at: partial(_attempt, tasks[at], purse.allowance(), None) for at in waiting}
            handed_out = stack.enter_context(host().hand_out(jobs))
        if progress:
            progress(done, len(tasks))

    def report_within(*_: object) -> None:
        purse.is_wanted = allowance.is_drawn_on  # a method that is asked for by name needs none
        report()

    with ExitStack() as stack:
        for at, task in enumerate(tasks):
            report()
            allowance = purse.allowance()
            look = (handed_out or {}).get(at, partial(_attempt, task, allowance, report_within))
            while (result := look()) is None:
                report()
            if purse.is_scouting:
                purse.settle(allowance, result)
            yield result
            done += 1
        report()


def _attempt(
    task: Task[Found], allowance: Allowance, progress: Progress | None
) -> Found | ScatheError:
    try:
        with granted(allowance):
            return task(progress)
    except ScatheError as error:
        # A setting makes the ruleset's warnings come up again, and they are not the cause.
        errors = errors_in(error.diagnostics)
        return ScatheError(errors, error.trace and error.trace.told())

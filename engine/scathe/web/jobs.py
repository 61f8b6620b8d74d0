"""Long work in the background, with progress, which can be abandoned."""

import logging
import time
from collections.abc import Callable, Collection, Hashable
from contextvars import Context
from functools import partial
from typing import Generic, TypeVar

import scathe
from scathe.api.odds import Preview, Previewing
from scathe.host import host
from scathe.host.interface import Background, Pause

Result = TypeVar("Result")
Progress = Callable[[int, int | None], None]

_KEPT_RESULTS = 200


class Job(Generic[Result]):
    """Its work is given `progress`, to pass to whatever takes long, which may leave a preview."""

    def __init__(self, work: Callable[[Progress], Result], background: Background) -> None:
        self.result: Result | None = None
        self.error: scathe.ScatheError | None = None
        self.abandoned = False
        self.done = 0
        self.total: int | None = None
        self._preview: Preview = lambda: None
        self.ended = background.add(partial(self._run, work))

    @property
    def pending(self) -> bool:
        return not self.ended.wait(0)

    @property
    def shown(self) -> Result | None:
        """Its result, or until then its preview, which stays if the work is stopped."""
        return self.result or (None if self.error else self._preview())

    def abandon(self) -> None:
        if self.pending:
            self.abandoned = True
            self.ended.cancel()

    def _run(self, work: Callable[[Progress], Result], pause: Pause) -> None:
        def progress(done: int, total: int | None) -> None:
            self.done, self.total = done, total
            pause()

        def show(preview: Preview) -> None:
            self._preview = preview

        try:
            # On one thread, work may begin inside another's pause, but not on its allowance.
            result = Context().run(work, Previewing(progress, show))
            self.result = None if self.abandoned else result
        except scathe.ScatheError as error:
            self.error = error
        except Exception:
            # The page must not wait for ever.
            logging.getLogger(__name__).exception("background work failed")
            fix = "this is a fault in scathe; the terminal or the browser's console has the details"
            self.error = scathe.ScatheError(
                [scathe.Diagnostic("internal", "the work failed", None, fix)]
            )


class Jobs(Generic[Result]):
    """Jobs by key, begun in turn."""

    def __init__(self) -> None:
        self._background = host().background(overlap=True)
        self._jobs: dict[Hashable, Job[Result]] = {}
        self._lock = host().lock()

    def get(self, key: Hashable, work: Callable[[Progress], Result]) -> Job[Result]:
        with self._lock:
            job = self._jobs.pop(key, None) or Job(work, self._background)
            self._jobs[key] = job  # the most lately wanted come last
            return job

    def keep(self, wanted: Collection[Job[Result]]) -> None:
        """Abandons all other work. Of the others' results, only the latest are kept."""
        with self._lock:
            others = [key for key, job in self._jobs.items() if job not in wanted]
            for age, key in enumerate(reversed(others)):
                if self._jobs[key].result is None or age >= _KEPT_RESULTS:
                    self._jobs.pop(key).abandon()

    def forget(self, job: Job[Result]) -> None:
        job.abandon()
        with self._lock:
            self._jobs = {key: each for key, each in self._jobs.items() if each is not job}

    def state(self) -> str:
        """Differs once a job has ended, and twice a second while any is pending."""
        with self._lock:
            pending = sum(job.pending for job in self._jobs.values())
        return f"{pending}.{int(time.monotonic() * 2)}" if pending else "idle"

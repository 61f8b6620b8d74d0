"""Long work in the background, with progress, which can be abandoned."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Collection, Hashable
from typing import Generic, TypeVar

import scathe

Result = TypeVar("Result")

_QUICK_SECONDS = 1.0
_KEPT_RESULTS = 200


class _Interrupted(Exception):
    """Raised from the progress callback, to leave the work."""


class Job(Generic[Result]):
    """`work` is given the job, and passes `job.progress` to whatever takes long."""

    def __init__(self, work: Callable[["Job[Result]"], Result]) -> None:
        self.result: Result | None = None
        self.error: scathe.ScatheError | None = None
        self.abandoned = False
        self.done = 0
        self.total: int | None = None
        self.ended = threading.Event()
        self._work = work
        self._deadline: float | None = None

    @property
    def pending(self) -> bool:
        return not self.ended.is_set()

    def progress(self, done: int, total: int | None) -> None:
        self.done, self.total = done, total
        if self.abandoned or (self._deadline and time.monotonic() > self._deadline):
            raise _Interrupted

    def abandon(self) -> None:
        if self.pending:
            self.abandoned = True
            self.ended.set()

    def attempt(self, seconds: float | None = None) -> None:
        """Runs the work. If `seconds` are not enough, the job stays pending."""
        if self.abandoned:
            return
        self._deadline = seconds and time.monotonic() + seconds
        try:
            self.result = self._work(self)
        except _Interrupted:
            return
        except scathe.ScatheError as error:
            self.error = error
        except Exception:
            # The lane must live on, and the page must not wait for ever.
            logging.getLogger(__name__).exception("background work failed")
            fix = "this is a fault in scathe; the terminal has the details"
            self.error = scathe.ScatheError(
                [scathe.Diagnostic("internal", "the work failed", None, fix)]
            )
        self.ended.set()


class Lane:
    """Runs tasks in turn, on a thread that lives only while there are some."""

    def __init__(self) -> None:
        self._tasks: deque[Callable[[], None]] = deque()
        self._lock = threading.Lock()
        self._is_running = False

    def add(self, task: Callable[[], None]) -> None:
        with self._lock:
            self._tasks.append(task)
            if not self._is_running:
                self._is_running = True
                threading.Thread(target=self._drain, daemon=True).start()

    def _drain(self) -> None:
        while True:
            with self._lock:
                if not self._tasks:
                    self._is_running = False
                    return
                task = self._tasks.popleft()
            task()


class Jobs(Generic[Result]):
    """Jobs by key. One that proves slow starts again in a second lane, so quick ones never wait."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job[Result]] = {}
        self._lock = threading.Lock()
        self._quick, self._slow = Lane(), Lane()

    def get(self, key: Hashable, work: Callable[[Job[Result]], Result]) -> Job[Result]:
        with self._lock:
            job = self._jobs.pop(key, None)
            if job is None:
                job = fresh = Job(work)
                self._quick.add(lambda: self._begin(fresh))
            self._jobs[key] = job  # the most lately wanted come last
            return job

    def _begin(self, job: Job[Result]) -> None:
        job.attempt(_QUICK_SECONDS)
        if job.pending:
            self._slow.add(job.attempt)

    def keep(self, wanted: Collection[Job[Result]]) -> None:
        """Abandons all other work, and forgets the oldest results."""
        with self._lock:
            others = [key for key, job in self._jobs.items() if job not in wanted]
            for age, key in enumerate(reversed(others)):
                if self._jobs[key].pending or age >= _KEPT_RESULTS:
                    self._jobs.pop(key).abandon()

    def forget(self, job: Job[Result]) -> None:
        with self._lock:
            self._jobs = {key: each for key, each in self._jobs.items() if each is not job}

    def state(self) -> str:
        """Differs once a job has ended, and twice a second while any is pending."""
        with self._lock:
            pending = sum(job.pending for job in self._jobs.values())
        return f"{pending}.{int(time.monotonic() * 2)}" if pending else "idle"

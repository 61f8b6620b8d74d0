"""Finding the dice of one run: one that ends in a given way, or one that reaches a failure.

The search runs unsliced code, which rolls the same dice as play, so its faces can be replayed.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from scathe.backends.python.metering import Exhausted, Unfinished
from scathe.backends.python.runners import OneRun
from scathe.diagnostics import ScatheError, Span
from scathe.ir.lowering import scenarios as parts
from scathe.ir.passes.pipeline import Pipeline
from scathe.support import limits
from scathe.syntax.dice import Die, Pool, throw

ProjectedState = dict[object, Any]  # what every compiled form of a scenario keeps of a state

_FAILURES = ScatheError, Exhausted, RecursionError
_ATTEMPTS = 100_000
_UNFINISHED_RUNS = 100
_QUICK_WORK = 300_000
_FAIR_WORK = 3_000_000
_SEARCH_WORK = 10_000_000
_FAIR_ATTEMPTS = 300  # after so many, half of the pools lean


class Unplayable(Exception):
    """The rules fail after this run of states, one before each round."""

    def __init__(self, error: ScatheError, path: list[ProjectedState]) -> None:
        self.error = error
        self.path = path


class _Search:
    def __init__(self, pipeline: Pipeline, seed: int) -> None:
        self.random = random.Random(seed)
        self.faces: list[int] = []
        self.zeal = 0.0  # the chance that a pool leans, and that a leaning die may explode
        self.runner = OneRun(pipeline, pipeline.whole, self._prepare)

    def _prepare(self, pool: Pool, span: Span) -> Callable[[], int]:
        def roll() -> int:
            # Leaning all the dice of a pool one way makes its rare totals common.
            ways = (0.0, 1.0, self.random.random(), None) if self._dares() else None
            lean = self.random.choice(ways) if ways else None
            self.runner.meter.spend(5 * pool.size)
            return throw(pool, lambda die: self._face(die, lean)).total

        return roll

    def _dares(self) -> bool:
        return bool(self.zeal) and self.random.random() < self.zeal

    def _face(self, die: Die, lean: float | None) -> int:
        faces = die.faces
        if lean is None or (die.depth and not self._dares()):
            face = self.random.choice(faces)
        else:
            face = faces[int(lean * (len(faces) - 1) + self.random.random())]
            if die.until and (die.kind == "tens" or face in die.reroll):
                face = self.random.choice(faces)  # a die that leans there would never stop
        self.faces.append(face)
        return face

    def begin(self, state: list[Any]) -> None:
        self.runner.part(parts.BEGIN)(state)
        self.runner.part(parts.OPENING)(state)


def find_sample(
    pipeline: Pipeline, wanted: Callable[[tuple[Any, ...]], bool], trials: int, seed: int
) -> list[int] | None:
    """The faces of the first fair run whose report is wanted, or that fails."""
    search = _Search(pipeline, seed)
    runner, unfinished = search.runner, 0
    for _ in range(trials):
        search.faces = []
        runner.meter.reset()
        try:
            if wanted(runner.part(parts.MAIN)(runner.blank())):
                return search.faces
        except _FAILURES:
            return search.faces
        except Unfinished:
            if (unfinished := unfinished + 1) > _UNFINISHED_RUNS:
                break
    return None


@contextmanager
def tracing_failure(pipeline: Pipeline) -> Iterator[None]:
    """Raise a failure of the rules from a replay that reaches it, so that it has a trace."""
    try:
        yield
    except Unplayable as failure:
        from scathe.play.scripted import play_scenario

        try:
            if (faces := find_failure(pipeline, failure.path)) is not None:
                play_scenario(pipeline.program, pipeline.scenario, faces)
        except ScatheError as traced:
            raise traced from None
        raise failure.error from None


def find_failure(pipeline: Pipeline, path: list[ProjectedState]) -> list[int] | None:
    """Faces that end in a failure, which these states lead to.

    Fair runs serve where the states are too hard to meet again, as those of a deck are, or where
    they mislead, since they leave out a throw that was stored as its readings.
    """
    faces = _along(pipeline, path, _QUICK_WORK)
    if faces is None:
        faces = _by_chance(pipeline)
    return _along(pipeline, path, _SEARCH_WORK) if faces is None else faces


def _by_chance(pipeline: Pipeline) -> list[int] | None:
    """The faces of the first fair run that fails."""
    search = _Search(pipeline, 0)
    runner, meter, work = search.runner, search.runner.meter, _FAIR_WORK

    def charge(state: list[Any]) -> None:
        nonlocal work
        work -= 10 + meter.used
        if work < 0:
            raise Unfinished

    meter.watch = charge
    while work >= 0:
        search.faces, state = [], runner.blank()
        meter.reset()
        try:
            with suppress(Unfinished):
                runner.part(parts.MAIN)(state)
            work -= 10 + meter.used
        except _FAILURES:
            return search.faces
    return None


def _along(pipeline: Pipeline, path: list[ProjectedState], work: int) -> list[int] | None:
    """Faces that pass through these states and then fail. Each round is found alone.

    A designer reads the run, so its dice are fair at first and lean more with each attempt.
    """
    search = _Search(pipeline, 0)
    runner, meter = search.runner, search.runner.meter
    state = runner.blank()
    advance: Callable[[list[Any]], None] = search.begin
    for wanted in [*path[: limits.ROUNDS], None]:
        found = len(search.faces)
        for tried in range(_ATTEMPTS):
            search.zeal = tried / (tried + _FAIR_ATTEMPTS)
            del search.faces[found:]
            attempt = list(state)
            meter.reset()
            try:
                advance(attempt)
                is_over = runner.part(parts.UNTIL)(attempt)
                if wanted is None and (is_over or runner.part(parts.ROUNDS)(attempt) == len(path)):
                    runner.part(parts.REPORT)(attempt)
            except _FAILURES:
                return search.faces
            except Unfinished:
                is_over = True
            work -= meter.used
            if not is_over and runner.projected(attempt) == wanted:
                break
            if work < 0:
                return None
        else:
            return None
        state, advance = attempt, runner.part(parts.ROUND)
    return None

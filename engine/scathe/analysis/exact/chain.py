"""A scenario as a Markov chain over its sliced states, explored as it is asked for."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from math import gcd, lcm
from typing import Any

from scathe.analysis.exact.budget import Budget
from scathe.analysis.exact.solver import Row, absorb
from scathe.analysis.witnesses import Unplayable
from scathe.backends.python.enumerating import Outcomes
from scathe.backends.python.metering import Exhausted
from scathe.backends.python.runners import EveryRun, State
from scathe.diagnostics import ScatheError, Span, problem
from scathe.ir.lowering import scenarios as parts
from scathe.ir.passes.pipeline import Pipeline
from scathe.semantics.dice.distributions import TooLarge, Weights, distribution
from scathe.support import limits
from scathe.syntax.dice import Pool

# Told how much is done, and of how much if that is known. It may raise to abandon the work.
Progress = Callable[[int, int | None], None]

Report = tuple[Any, ...] | None

_PATH_WORK = 3_000_000


class DiceTooLarge(Exhausted):
    def __init__(self, span: Span) -> None:
        self.span = span


class Chain:
    """States under way are numbered from 0. A finished one is just its report, numbered from -1.

    The report is None for the runs that never finish a round.
    """

    def __init__(
        self, pipeline: Pipeline, meter: Budget, dice: Callable[[Pool], Weights] | None = None
    ) -> None:
        """Distributions come from `dice` if it is given, which then answers for their work."""
        self._dice = dice
        self._weights = lru_cache(maxsize=256)(self._distribution)
        self.meter = meter
        self.runner = runner = EveryRun(pipeline, self.meter, self._prepare, self._until_done)
        self._round = runner.step(parts.ROUND)
        self._until, self._report = runner.test(parts.UNTIL), runner.test(parts.REPORT)
        self.states: list[State] = []
        self.rows: dict[int, Row] = {}
        self.reports: list[Any] = []
        self.rounds: int | None = 0
        self._numbers: dict[State, int] = {}
        self._endings: dict[Report, int] = {}
        self._parents: list[int | None] = []
        self._first: list[int] = []

    def start(self) -> Row:
        runner = self.runner
        try:
            begun, bottom = runner.step(parts.BEGIN)(runner.blank())
            self.rounds = runner.test(parts.ROUNDS)(next(iter(begun)))
            opened = [(ways, *runner.step(parts.OPENING)(state)) for state, ways in begun.items()]
        except ScatheError as error:
            raise Unplayable(error, []) from None
        scale = lcm(*{total for _, _, total in opened})
        merged: dict[State, int] = defaultdict(int)
        for ways, weights, total in opened:
            for state, weight in weights.items():
                merged[state] += ways * weight * (scale // total)
        first = self._numbered((merged, bottom * scale), None)
        self._first = list(first[0])
        return first

    def explore(self) -> None:
        """Every row, breadth first, so that a failure is found by its shortest run."""
        played = 0
        while len(self.rows) < len(self.states) and played != self.rounds:
            for number in range(len(self.rows), len(self.states)):
                self.row(number)
            played += 1

    def row(self, number: int) -> Row:
        if number not in self.rows:
            try:
                outcomes = self._round(self.states[number])
            except ScatheError as error:
                raise self._unplayable(error, self.path(number)) from None
            self.rows[number] = self._numbered(outcomes, number)
        return self.rows[number]

    def stop(self, number: int) -> int:
        """The ending of a state whose rounds have run out."""
        try:
            return self._number_of(self._report(self.states[number]))
        except ScatheError as error:
            raise self._unplayable(error, self.path_in(number, self.rounds or 0)[:-1]) from None

    def _unplayable(self, error: ScatheError, path: list[State]) -> Unplayable:
        return Unplayable(error, list(map(self.runner.projected, path)))

    def path_in(self, number: int, rounds: int) -> list[State]:
        """A way to a state in just so many rounds. The shortest could stop before the report."""
        layers, work = [dict.fromkeys(self._first, 0)], _PATH_WORK
        for _ in range(rounds):
            moves = [(at, self.rows[at][0]) for at in layers[-1] if at in self.rows]
            work -= 1 + sum(len(targets) for _, targets in moves)
            if work < 0:
                return self.path(number)
            layers.append({target: at for at, targets in moves for target in targets})
        path = []
        for layer in reversed(layers):
            path.append(self.states[number])
            number = layer[number]
        return path[::-1]

    def path(self, number: int | None) -> list[State]:
        path = []
        while number is not None:
            path.append(self.states[number])
            number = self._parents[number]
        return path[::-1]

    def _numbered(self, outcomes: Outcomes, parent: int | None) -> Row:
        weights, total = outcomes
        numbers = self._numbers
        row: dict[int, int] = {}
        for state, ways in weights.items():
            number = numbers.get(state)
            if number is None:
                number = self._meet(state, parent)
            row[number] = row.get(number, 0) + ways
        if lost := total - sum(weights.values()):
            row[self._number_of(None)] = lost
        self.meter.spend(len(weights))
        if (common := gcd(*row.values())) > 1:
            return {number: ways // common for number, ways in row.items()}, total // common
        return row, total

    def _meet(self, state: State, parent: int | None) -> int:
        try:
            finished = self.rounds == 0 or self._until(state)
            number = self._number_of(self._report(state)) if finished else len(self.states)
        except ScatheError as error:
            raise self._unplayable(error, self.path(parent)) from None
        if not finished:
            if number == limits.STATES:
                raise Exhausted
            self.states.append(state)
            self._parents.append(parent)
        if not finished or len(self._numbers) < 2 * limits.STATES:
            self._numbers[state] = number
        return number

    def _number_of(self, report: Report) -> int:
        if report not in self._endings:
            self.reports.append(report)
            self._endings[report] = -len(self.reports)
        return self._endings[report]

    def seen(self) -> list[State]:
        return list(self._numbers)

    def _distribution(self, pool: Pool) -> Outcomes:
        if self._dice:
            weights = self._dice(pool)
        else:
            weights = distribution(pool, min(self.meter.limit, limits.DICE_WORK))
            self.meter.spend(len(weights) * (1 + pool.size // 4))
        return weights, sum(weights.values())

    def _prepare(self, pool: Pool, span: Span) -> Callable[[], Outcomes]:
        @cache
        def outcomes() -> Outcomes:
            try:
                return self._weights(pool)
            except TooLarge:
                raise DiceTooLarge(span) from None

        return outcomes

    def _until_done(
        self,
        attempt: Callable[[Any], Outcomes],
        first: Any,
        again: Callable[[Any], bool],
        table: Span | None,
    ) -> Outcomes:
        """A loop is a chain of its own. That of a `table`, which rolls itself again, must end."""
        pending, endings = [first], [None]  # the first is for a loop inside it that never ends
        numbers, rows = {first: 0}, []
        for outcome in pending:
            weights, total = attempt(outcome)
            for following in weights:
                if following not in numbers and again(following):
                    numbers[following] = len(pending)
                    pending.append(following)
                elif following not in numbers:
                    endings.append(following)
                    numbers[following] = -len(endings)
            if len(pending) > limits.STATES:
                raise Exhausted
            row = {numbers[following]: ways for following, ways in weights.items()}
            lost = total - sum(row.values())
            rows.append((row | {-1: lost} if lost else row, total))
        chances, unfinished, _ = absorb(({0: 1}, 1), rows, self.meter)
        chances.pop(-1, None)
        if unfinished and table:
            raise problem(
                "limit",
                "this table can roll itself again for ever",
                table,
                "give it a row that ends",
            )
        bottom = lcm(*(chance.denominator for chance in chances.values()))
        return {endings[-1 - at]: int(chance * bottom) for at, chance in chances.items()}, bottom

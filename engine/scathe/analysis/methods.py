"""The three ways to an answer, and the choice among them.

The default method has one allowance of work. Fractions probe with a little of it, which answers
small games. A first part of the graph of states then shows whether they should go on. The graph
has what they leave, for decimals. If neither is found, it simulates.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from scathe.analysis.allowance import Allowance, Spent, current, unbounded
from scathe.analysis.exact.chain import Progress
from scathe.analysis.exact.odds import Attempt, SizeEstimate, exact_odds, exact_rounds
from scathe.analysis.previews import Previewing
from scathe.analysis.results import Answer, Chances, DecimalOdds, Estimate, Method, Odds
from scathe.analysis.simulation.by_round import noted_rounds, noting
from scathe.analysis.simulation.estimates import Simulation
from scathe.analysis.simulation.trials import BeyondWords
from scathe.analysis.witnesses import tracing_failure
from scathe.backends.python.metering import within_limits
from scathe.diagnostics import Diagnostic, ScatheError, problem
from scathe.ir.passes.pipeline import Pipeline
from scathe.semantics.checked_rules import Rules
from scathe.semantics.flow.usage import warnings_on
from scathe.semantics.program import Scenario
from scathe.semantics.tree import Literal
from scathe.semantics.types import INT
from scathe.support import limits
from scathe.support.wording import suggest

if TYPE_CHECKING:
    from scathe.analysis.numeric.state_graph import StateGraph

# Of the graph, to judge whether fractions are near: within an allowance, and within the limits.
_GLANCED_STAGES, _COUNTED_STAGES = 2, 3
_LEAST_FOR_GRAPH = 50_000  # less would hardly pay to compile it
_MOST_EARNED = 1_000_000  # which bounds the memory too
_EARNED = 0.7  # of the work of an estimate, which leaves a margin for how roughly that is counted
TRIALS = 100_000
_PREVIEW_TRIALS = 5_000
METHODS = (*get_args(Method), "auto")
_NOTED_ROUNDS = 32  # in one simulation; each trial holds its reports for all of them


class Query(NamedTuple):
    """`instead` is the command to suggest past a limit."""

    rules: Rules
    scenario: Scenario
    instead: str = ""

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return warnings_on(self.rules.program, self.scenario, self.rules.warnings)

    def having(self, **parts: Any) -> "Query":
        """With these parts of its scenario changed."""
        return self._replace(scenario=self.scenario._replace(**parts))


class Approach(NamedTuple):
    """A method, and what to simulate with if it comes to that."""

    method: str
    trials: int
    seed: int


def approach_of(method: str = "exact", trials: int = TRIALS, seed: int | None = None) -> Approach:
    """The seed is drawn here, so that answers which are set side by side share it."""
    if method not in METHODS:
        raise problem(
            "arguments", f"no method is called '{method}'", None, suggest(method, METHODS)
        )
    if not 1 <= trials <= limits.TRIALS:
        message = f"trials run from 1 to the limit of {limits.TRIALS:,}, not {trials:,}"
        raise problem("limit", message, None, "change the number of trials")
    return Approach(method, trials, seed_of(seed))


def seed_of(seed: int | None) -> int:
    return int.from_bytes(os.urandom(4)) if seed is None else seed


def answer(query: Query, approach: Approach, progress: Progress | None = None) -> Answer:
    """A `progress` that takes previews is shown a rough estimate, once the work proves long."""
    if approach.method == "estimate":
        return estimate(query, approach, progress)
    allowance = current() if approach.method == "auto" else None
    with Solving(query, progress, allowance, approach) as solving:
        if not allowance:
            return solving.exact() if approach.method == "exact" else solving.decimal()
        if found := solving.surest():
            return found
        solving.preview()
    return solving.simulation.estimate(approach.trials, approach.seed, progress)


def exact_or_decimal(query: Query) -> Odds | DecimalOdds:
    """Fractions if they come soon, and otherwise decimals however long they take."""
    with Solving(query, None, Allowance()) as solving:
        if found := solving.surest():
            return found
    with Solving(query, None) as solving:
        return solving.decimal()


def each_round(
    query: Query, rounds: int, approach: Approach, progress: Progress | None
) -> Iterator[Answer]:
    """The answers with `rounds: 1`, `rounds: 2` and so on. Each is worked out when it is taken."""

    def within(rounds: int) -> Query:
        return query.having(rounds=Literal(INT, query.scenario.entry.span, rounds))

    if approach.method == "exact":
        with Solving(within(rounds), progress) as solving:
            yield from exact_rounds(solving.attempt)
    elif approach.method == "estimate":
        for first in range(1, rounds + 1, _NOTED_ROUNDS):
            some = range(first, min(rounds + 1, first + _NOTED_ROUNDS))
            noted = query._replace(scenario=noting(within(some[-1]).scenario, some))
            if (found := estimate(noted, approach, progress)).unfinished:
                # A trial that never leaves a loop loses its notes of the rounds before that.
                yield from (estimate(within(each), approach, progress) for each in some)
            else:
                yield from noted_rounds(found, query.scenario, some)
    else:
        from scathe.analysis.numeric.by_round import stoppable

        # Counting the rounds multiplies the states, but a scenario that counts them may need to.
        scenario = stoppable((within(rounds) if query.scenario.rounds else query).scenario)
        given = 0
        with (
            suppress(ScatheError),
            Solving(query._replace(scenario=scenario), progress) as solving,
        ):
            for odds in solving.decimal_rounds(rounds):
                given += 1
                yield odds
        # What is left is asked as it is written, which gives a plain refusal or trace.
        yield from (answer(within(at + 1), approach, progress) for at in range(given, rounds))


def exact(query: Query) -> Odds:
    with Solving(query, None) as solving:
        return solving.exact()


class Solving(ExitStack):
    """The methods that follow every state. They share one graph, which is built only if needed."""

    def __init__(
        self,
        query: Query,
        progress: Progress | None,
        allowance: Allowance | None = None,
        approach: Approach | None = None,
    ) -> None:
        """`approach` is that of the estimate that it would spare."""
        super().__init__()
        self.pipeline = Pipeline(query.rules.program, query.scenario)
        self.simulation = Simulation(self.pipeline)
        self._allowance = allowance or unbounded()
        self.attempt = Attempt(self.pipeline, query.instead, progress, self._count, self._allowance)
        self._approach, self._is_previewed = approach, False
        self._decimals: DecimalOdds | None = None
        self.enter_context(tracing_failure(self.pipeline))

    @cached_property
    def _graph(self) -> "StateGraph | None":
        from scathe.analysis.numeric.state_graph import StateGraph  # wasmtime is slow to import

        allowance = self._allowance
        self.preview()
        if allowance.earns and self._approach:
            spared = self.simulation.player.work_of(self._approach.trials)
            allowance.earned = min(_EARNED * spared, _MOST_EARNED)
        if allowance.left < _LEAST_FOR_GRAPH:
            return None
        with suppress(BeyondWords):
            graph = StateGraph(self.pipeline, self.attempt.progress, self._allowance)
            self.callback(graph.kernel.close)
            graph.grow()
            return graph
        return None

    def preview(self) -> None:
        progress, approach = self.attempt.progress, self._approach
        if isinstance(progress, Previewing) and approach and not self._is_previewed:
            self._is_previewed = True
            trials = min(approach.trials, _PREVIEW_TRIALS)
            with suppress(ScatheError):  # what is wrong is for the method itself to say
                found = self.simulation.estimate(trials, approach.seed, progress)
                progress.show(lambda: found)
                progress(0, None)

    def surest(self) -> Odds | DecimalOdds | None:
        """None if the allowance buys neither."""
        try:
            with suppress(Spent):
                return self.exact()
            with suppress(Spent):
                return self._decimals or self._from_graph()
        except ScatheError as error:
            if error.diagnostics[0].code != "limit":
                raise
        return self._decimals

    def _count(self) -> SizeEstimate | None:
        if not (graph := self._graph):
            return None
        from scathe.analysis.numeric.odds import from_explored

        is_bounded = self._allowance.is_bounded
        with suppress(BeyondWords):
            while True:
                # Endless states are easiest to solve while few of them are explored.
                self._decimals = from_explored(graph) if is_bounded else None
                is_enough = graph.stage >= (_GLANCED_STAGES if is_bounded else _COUNTED_STAGES)
                if is_enough or graph.is_complete or graph.is_hopeless or self._decimals:
                    break
                graph.grow()
        return graph.size

    def _from_graph(self) -> DecimalOdds | None:
        """None if native code cannot follow the rules, or if an allowance does not reach."""
        with suppress(BeyondWords), within_limits(self.pipeline.scenario.entry.span):
            if graph := self._graph:
                from scathe.analysis.numeric.odds import decimal_odds

                if (found := decimal_odds(graph)) or self._allowance.is_bounded:
                    return found
                raise graph.refusal("decimal odds", self.attempt.instead)
        return None

    def exact(self) -> Odds:
        return exact_odds(self.attempt)

    def decimal(self) -> DecimalOdds:
        return self._from_graph() or self._rounded(self.exact())

    def decimal_rounds(self, rounds: int) -> Iterator[DecimalOdds]:
        from scathe.analysis.numeric.by_round import decimal_rounds

        with suppress(BeyondWords), within_limits(self.pipeline.scenario.entry.span):
            if graph := self._graph:
                yield from decimal_rounds(graph, rounds)

    def _rounded(self, odds: Odds) -> DecimalOdds:
        report = {
            label: Chances({outcome: float(chance) for outcome, chance in chances.items()})
            for label, chances in odds.report.items()
        }
        rounds = None if odds.mean_rounds is None else float(odds.mean_rounds)
        return DecimalOdds(report, 1e-15, self.attempt.states, rounds, float(odds.unfinished))


def estimate(query: Query, approach: Approach, progress: Progress | None = None) -> Estimate:
    simulation = Simulation(Pipeline(query.rules.program, query.scenario))
    return simulation.estimate(approach.trials, approach.seed, progress)

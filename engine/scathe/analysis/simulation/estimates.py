"""Seeded simulation.

Where the states are few, the trials in each move together, by one multinomial draw over its exact
row. Otherwise they are played one by one.
"""

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING

from scathe.analysis.exact.budget import Budget
from scathe.analysis.exact.chain import Chain, Progress
from scathe.analysis.exact.solver import Row
from scathe.analysis.results import Estimate, by_label, mean_interval
from scathe.analysis.simulation.trials import Tally
from scathe.analysis.witnesses import Unplayable, tracing_failure
from scathe.backends.python.metering import Exhausted, within_limits
from scathe.diagnostics import problem
from scathe.ir.passes.pipeline import Pipeline
from scathe.support import limits

if TYPE_CHECKING:
    from scathe.analysis.simulation.native_trials import Player

_BULK_WORK = 300_000
_ENDLESS_BULK_WORK = 1_000_000


class Simulation:
    """Of one scenario. Its code is compiled once, and only if it is needed."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline

    @cached_property
    def player(self) -> "Player":
        from scathe.analysis.simulation.native_trials import Player  # wasmtime is slow to import

        return Player(self.pipeline)

    def estimate(self, trials: int, seed: int, progress: Progress | None) -> Estimate:
        scenario, pipeline = self.pipeline.scenario, self.pipeline
        with tracing_failure(pipeline), within_limits(scenario.entry.span, pipeline.characters):
            work = min(_BULK_WORK, 10_000 + trials // 5)
            if not (tally := _in_bulk(pipeline, trials, seed, work)):
                from scathe.analysis.simulation.native_trials import play_trials

                tally = play_trials(self.player, trials, seed, progress)
            # Runs that never end cost nothing more in bulk, so it is then worth more work.
            tally = tally or _in_bulk(pipeline, trials, seed, _ENDLESS_BULK_WORK)
        if not tally:
            message = f"too many trials go on past the limit of {limits.ROUNDS:,} rounds"
            fix = "add 'rounds' to the scenario, or make its 'until' or 'while' end"
            raise problem("limit", message, scenario.entry.span, fix)
        if progress:
            progress(trials, trials)
        report = by_label(scenario, tally.reports.items(), lambda count: count / trials)
        has_mean = scenario.repeat is not None and not tally.unfinished
        mean_rounds = tally.rounds / trials if has_mean else None
        interval = mean_interval(tally.rounds, tally.squared_rounds, trials) if has_mean else None
        return Estimate(
            report, trials, seed, mean_rounds, tally.unfinished / trials, None, interval
        )


def _in_bulk(pipeline: Pipeline, trials: int, seed: int, work: int) -> Tally | None:
    """None if the states are too many. All are found first, so that no draw decides that."""
    chain = Chain(pipeline, Budget(work))
    try:
        start = chain.start()
        chain.explore()
    except (Exhausted, RecursionError, Unplayable):
        return None  # a failure may lie only on paths too unlikely ever to be drawn
    rounds = limits.ROUNDS if chain.rounds is None else chain.rounds
    if rounds > limits.ROUNDS:
        return None
    import numpy as np  # slow to import

    draw, tally = np.random.default_rng(seed % 2**128).multinomial, Tally()
    chances = {
        id(row): [ways / row[1] for ways in row[0].values()]
        for row in (start, *chain.rows.values())
    }

    def end(ending: int, count: int) -> None:
        if (report := chain.reports[-1 - ending]) is None:
            tally.unfinished += count
        else:
            tally.reports[report] += count

    def scatter(moving: list[tuple[Row, int]]) -> Counter[int]:
        crowds: Counter[int] = Counter()
        for row, count in moving:
            for target, drawn in zip(row[0], draw(count, chances[id(row)]).tolist(), strict=True):
                if drawn and target < 0:
                    end(target, drawn)
                elif drawn:
                    crowds[target] += drawn
        return crowds

    crowds = scatter([(start, trials)])
    for played in range(rounds):
        if not crowds:
            break
        tally.rounds += crowds.total()
        tally.squared_rounds += (2 * played + 1) * crowds.total()
        crowds = scatter([(chain.rows[state], count) for state, count in crowds.items()])
    if chain.rounds is None:
        tally.unfinished += crowds.total()
        return tally
    chain.meter.limit = limits.ODDS_WORK
    for state, count in crowds.items():
        end(chain.stop(state), count)
    return tally

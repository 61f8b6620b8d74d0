"""Exact odds of a scenario."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from scathe.analysis import refusals
from scathe.analysis.allowance import LEAST_PROBE, Allowance, Spent
from scathe.analysis.exact import solver
from scathe.analysis.exact.budget import Budget
from scathe.analysis.exact.chain import Chain, DiceTooLarge, Progress
from scathe.analysis.results import Odds, by_label
from scathe.backends.python.metering import Exhausted, within_limits
from scathe.diagnostics import ScatheError, problem
from scathe.ir.passes.pipeline import Pipeline
from scathe.semantics.program import Scenario
from scathe.support import limits
from scathe.support.wording import shortened

_FEW_ROUNDS = 100
# As an allowance counts work: an outcome that is followed, more a character, a solver's step.
_STEP, _STEP_EACH, _SOLVER_STEP = 0.55, 0.15, 0.7
_FORECAST_AFTER = 100_000  # of the solver's steps


class SizeEstimate(NamedTuple):
    """What a quick count of the states found."""

    rounds: int  # the states that begin a round, or at least so many
    states: int
    is_complete: bool
    is_hopeless: bool
    sample: Callable[[int], list[refusals.State]]


@dataclass
class Attempt:
    """`instead` is the command to suggest past a limit. `size` is called only for large work."""

    pipeline: Pipeline
    instead: str
    progress: Progress | None
    size: Callable[[], SizeEstimate | None]
    allowance: Allowance
    states: int = 0  # that it followed, once it has succeeded


def exact_odds(attempt: Attempt) -> Odds:
    """Raises `Unplayable` if the rules can fail, and `Spent` past a bounded allowance."""
    scenario = attempt.pipeline.scenario
    with _solving(attempt) as (chain, budget):
        start = chain.start()
        if chain.rounds is not None:
            (last,) = deque(solver.advance(start, chain.row, chain.rounds, budget), maxlen=1)
            return _odds(scenario, chain, last.ending(chain.stop, budget.spend))
        chain.explore()
        return _odds(scenario, chain, solver.absorb(start, list(chain.rows.values()), budget))


def exact_rounds(attempt: Attempt) -> Iterator[Odds]:
    """The odds after each of the scenario's `rounds`, in one pass. The caller may stop early."""
    with _solving(replace(attempt, size=lambda: None)) as (chain, budget):
        start, stop = chain.start(), cache(chain.stop)
        moments = solver.advance(start, chain.row, chain.rounds or 0, budget)
        moment = next(moments)
        for _ in range(chain.rounds or 0):
            moment = next(moments, moment)
            yield _odds(attempt.pipeline.scenario, chain, moment.ending(stop, budget.spend))


@contextmanager
def _solving(attempt: Attempt) -> Iterator[tuple[Chain, Budget]]:
    """Each budget gives up as soon as its pace shows that it would run out."""
    count, allowance = cache(attempt.size), attempt.allowance
    # A large cast has long states, and seldom has few.
    step = _STEP + _STEP_EACH * attempt.pipeline.characters
    probe = max(
        min(allowance.probe, LEAST_PROBE), allowance.probe / (1 + attempt.pipeline.characters // 3)
    )
    worked, last = 0.0, (0, 0)

    def left() -> float:
        return min(allowance.left, probe + allowance.for_fractions + allowance.earned - worked)

    def goes_past_probe(work: float) -> bool:
        nonlocal worked
        worked += work
        allowance.spent += work
        if attempt.progress:
            attempt.progress(len(chain.rows), None)
        if worked > probe and allowance.is_bounded:
            count()
            if left() < 0:
                raise Spent
        return worked > probe

    def exploring(budget: Budget) -> None:
        nonlocal last
        is_large = goes_past_probe(budget.last_slice * step)
        if (budget.spent - last[0]) * step < probe / 2:
            return
        (spent, rows), last = last, (budget.spent, len(chain.rows))
        if is_large and (size := count()):
            if rows == last[1] and not size.is_complete:
                last = spent, rows  # the row under way has taken all of that
            # With `rounds`, the count has each state once for every round that it can begin.
            fewest = size.rounds // max(1, chain.rounds or 1)
            to_come = (
                (fewest - len(chain.rows)) * (budget.spent - spent) / (len(chain.rows) - rows + 1)
            )
            # The first rows are the dearest. With decimals in hand, trying risks no worse answer.
            too_slow = to_come > min(2 * budget.limit, (1 + size.is_complete) * left() / step)
            # Within a round, remembered calls can do what no graph could hold.
            is_hopeless = size.is_hopeless and size.rounds > _FEW_ROUNDS
            if is_hopeless or fewest > limits.STATES or too_slow:
                raise Exhausted

    def solving(budget: Budget) -> None:
        is_large = goes_past_probe(budget.last_slice * _SOLVER_STEP)
        most = min(2 * budget.limit, budget.spent + left() / _SOLVER_STEP)
        if budget.forecast() > 1.5 * most and is_large and budget.spent > _FORECAST_AFTER:
            raise Exhausted

    dice = allowance.distribution if allowance.is_bounded else None
    chain = Chain(attempt.pipeline, Budget(limits.ODDS_WORK, exploring), dice)
    if attempt.progress:
        attempt.progress(0, None)
    with within_limits(attempt.pipeline.scenario.entry.span):
        try:
            yield chain, Budget(limits.SOLVER_WORK, solving)
            attempt.states = len(chain.seen())
        except DiceTooLarge as dice:
            message = f"the exact odds of '{shortened(dice.span.text)}' are past the limit for dice"
            fix = refusals.estimate_instead(attempt.instead)
            raise problem("limit", message, dice.span, fix) from None
        except Exhausted:
            if allowance.is_bounded:
                raise Spent from None
            raise _too_much(attempt, chain, count()) from None


def _odds(scenario: Scenario, chain: Chain, ending: solver.Ending) -> Odds:
    every = {chain.reports[-1 - number]: chance for number, chance in ending.chances.items()}
    unfinished = ending.unfinished + every.get(None, 0)
    shares = ((report, chance) for report, chance in every.items() if report is not None)
    mean_rounds = ending.steps if scenario.repeat is not None and not unfinished else None
    return Odds(by_label(scenario, shares, Fraction), mean_rounds, unfinished)


def _too_much(attempt: Attempt, chain: Chain, size: SizeEstimate | None) -> ScatheError:
    pipeline = attempt.pipeline
    if size and size.is_complete:
        return refusals.too_long(pipeline, size.states, attempt.instead)
    seen, wanted = chain.seen(), refusals.sample_size(pipeline)
    sample = list(map(chain.runner.values, seen[:: 1 + len(seen) // wanted]))
    what = f"the exact odds of '{pipeline.scenario.entry.name}' are past the limit of states"
    if size:
        sample = size.sample(wanted)
    may_fit = size is not None and not size.is_hopeless
    return refusals.too_many(pipeline, what, sample, attempt.instead, may_fit)

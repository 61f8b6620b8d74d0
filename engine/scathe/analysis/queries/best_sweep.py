"""The value under best play, found again for each value of some settings."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from scathe.analysis.exact.chain import Progress
from scathe.analysis.policy.bounded import Bounded
from scathe.analysis.policy.contests import Direction, contest_of
from scathe.analysis.queries.odds import query_named
from scathe.analysis.queries.sweep import Point, Ranges, Sweep, every_point, planned, settings_at
from scathe.diagnostics import ScatheError, errors_in, problem
from scathe.semantics.checked_rules import Rules, Settings


class Playing(NamedTuple):
    """Who plays their best, and which way, as `best` takes it."""

    direction: Direction = "max"
    choices: Collection[str] = ()
    characters: Collection[str] = ()
    against: Collection[str] = ()


@dataclass(frozen=True)
class BestSweep(Sweep):
    """It has `best` in place of the odds in `points`."""

    best: dict[Point, Bounded] = field(default_factory=dict)
    playing: Playing = field(default_factory=Playing)


def best_sweep(
    rules: Rules,
    name: str,
    measure: str,
    playing: Playing,
    over: Ranges,
    settings: Settings,
    progress: Progress | None,
    averaged: int = 0,
) -> BestSweep:
    plan = planned(rules, name, over, settings, averaged)
    found, points = BestSweep(plan.values, {}, plan.notes, playing=playing), list(every_point(plan))

    def report(*_: object) -> None:
        if progress:
            progress(len(found.best) + len(found.failures), len(points))

    for point in points:
        report()
        try:
            changed = rules.with_settings({**settings, **settings_at(plan, point)}, [name])
            found.best[point] = _value(changed, name, measure, playing, report)
        except ScatheError as error:
            found.failures[point] = ScatheError(errors_in(error.diagnostics), error.trace)
    report()
    return found


def _value(rules: Rules, name: str, measure: str, playing: Playing, progress: Progress) -> Bounded:
    contest = contest_of(rules, query_named(rules, name), measure, *playing, progress)
    with contest.explained(), contest.whole_game() as game:
        if (top := game.best()).is_tight:
            return top
    message = f"best play has no sure value, as '{name}' can go on for ever"
    raise problem("impossible", message, contest.query.scenario.entry.span, "give it 'rounds'")

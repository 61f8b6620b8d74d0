"""The best rule of thumb that simulation can find for one side, measured on fresh trials."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from scathe.analysis.exact.chain import Progress
from scathe.analysis.measures import Direction, Figure, Measure, figure_of
from scathe.analysis.methods import TRIALS, Approach, estimate
from scathe.analysis.policy.contests import OWN, Contest, under_some_choice
from scathe.analysis.queries.odds import scenario_odds
from scathe.analysis.results import Answer, Estimate, caveats_json, mean_interval, wilson
from scathe.diagnostics import Diagnostic, ScatheError
from scathe.ir.lowering.scenarios import most_rounds
from scathe.support import limits

if TYPE_CHECKING:
    from scathe.analysis.search.proving_ground import Goal
    from scathe.analysis.search.searching import Rewrite

WORK = 24_000_000_000  # in fuel: about ten seconds of one core
_MOST_EFFORT = 10  # times that, for more trials than usual
_PARTS, _MEASURING = 100, 5  # of the progress: in all, and for each measurement
_PATIENCE, _LEAST_ROUNDS = 20, 1_000  # times the usual rounds, after which a run is given up
_MOST_TRIED = 3  # rewrites that are measured, if they fail


class FoundRule(NamedTuple):
    """A `default` for some of the choices, as settings, and the measure under them.

    Best play is not known, so neither is the share of its gain that this `keeps`.
    """

    choices: dict[str, str]
    value: float
    interval: tuple[float, float] | None
    keeps: None = None


@dataclass(frozen=True)
class BestFound:
    """A measure under the best `rule` that a search found, and under the defaults.

    Both are estimates from `trials` that the search never saw, with 95% intervals. Best play may
    do better. If no rule `is_better`, the rule is the defaults. Runs that never end count as
    `never_worth`.
    """

    measure: Measure
    direction: Direction
    choices: list[str]
    side: str
    rule: FoundRule
    default: float
    default_interval: tuple[float, float] | None
    is_better: bool
    never_worth: float
    by_rule: Estimate
    by_default: Estimate
    was_too_large: bool = False
    warnings: tuple[Diagnostic, ...] = ()

    @property
    def best_found(self) -> float:
        return self.rule.value

    @property
    def interval(self) -> tuple[float, float] | None:
        return self.rule.interval

    @property
    def trials(self) -> int:
        return self.by_rule.trials

    @property
    def seed(self) -> int:
        return self.by_rule.seed

    @property
    def is_clear(self) -> bool:
        """Whether the two intervals lie apart."""
        own, usual = self.interval, self.default_interval
        return bool(own and usual and (own[0] > usual[1] or own[1] < usual[0]))

    @property
    def can_stall(self) -> bool:
        return bool(self.by_rule.unfinished or self.by_default.unfinished)

    def to_json(self) -> dict[str, Any]:
        interval = self.interval and [*self.interval]
        return {
            **self.measure.to_json(),
            "direction": self.direction,
            "for": self.side or None,
            "method": "estimate",
            "trials": self.trials,
            "seed": self.seed,
            "default": self.default,
            "default_interval": self.default_interval and [*self.default_interval],
            "best_found": self.best_found,
            "interval": interval,
            "is_clear": self.is_clear,
            "choices": self.choices,
            "never_ending_counts_as": self.never_worth if self.can_stall else None,
            "rule": self.rule._asdict() | {"interval": interval},
            **left_out_json(self.by_rule, self.by_default, self.warnings),
        }


def left_out_json(
    by_best: Answer | None, by_default: Answer | None, warnings: tuple[Diagnostic, ...]
) -> dict[str, Any]:
    """The caveats of the figure that was asked for, and apart from them those of the defaults."""
    own, usual = (
        caveats_json([replace(each, warnings=())], float) if each else {}
        for each in (by_best, by_default)
    )
    others = {"with_defaults": usual, "warnings": [each.to_json() for each in warnings]}
    return own | {key: value for key, value in others.items() if value}


def best_found(contest: Contest, approach: Approach) -> BestFound:
    from scathe.analysis.search.searching import Searching  # wasmtime and NumPy are slow to import

    if not (pipeline := contest.pipeline(OWN)).open_choices():
        raise contest.no_choices()
    side, part = contest.sides[OWN], partial(_part, contest)
    by_default = _measured(contest, approach, part(0, _MEASURING))
    work = int(WORK * min(max(1, approach.trials / TRIALS), _MOST_EFFORT))
    searching = part(_MEASURING, _PARTS - _MEASURING)
    with contest.explained():
        goal = _goal(contest, by_default)
        search = Searching(pipeline, goal, approach.seed, work, lambda done: searching(done, work))
        if not search.met:
            raise contest.no_choices()
        if not side.named and len(who := set().union(*search.met.values())) > 1:
            raise side.opposed(who)
        better, failing = search.rewrites()
    for rewrite in failing[:1]:
        _tell_failure(contest, rewrite, approach)
    settings, by_rule = side.in_force(contest.program, search.met), by_default
    for rewrite in filter(None, better[:_MOST_TRIED]):
        with suppress(ScatheError):  # in a state that the search never met
            adopted = contest.adopting(written := _settings(contest, rewrite))
            by_rule = _measured(adopted, approach, part(_PARTS - _MEASURING, _PARTS))
            break
    part(_PARTS, _PARTS)(1, 1)
    never_worth = _never_worth(contest, by_default, by_rule)
    usual, own = (_figure(contest, each, never_worth) for each in (by_default, by_rule))
    if is_better := bool(own and (not usual or contest.sign * (own.value - usual.value) > 0)):
        settings = written
    else:
        own, by_rule = usual, by_default
    if not (usual and own):
        raise contest.endless("under the defaults '{}' may never end")
    return BestFound(
        contest.measure,
        contest.direction,
        [*search.met],
        side.name,
        FoundRule(settings, float(own.value), own.interval),
        float(usual.value),
        usual.interval,
        is_better,
        float(never_worth),
        by_rule,
        by_default,
    )


def _measured(contest: Contest, approach: Approach, progress: Progress) -> Estimate:
    approach = approach._replace(method="estimate")
    return cast(Estimate, scenario_odds(contest.query, approach, progress))


def _part(contest: Contest, start: int, end: int) -> Progress:
    def tell(done: int, total: int | None) -> None:
        if contest.progress:
            contest.progress(start + int((end - start) * min(1, done / (total or 1))), _PARTS)

    return tell


def _goal(contest: Contest, by_default: Estimate) -> "Goal":
    from scathe.analysis.search.proving_ground import Goal

    scenario, label, sign = contest.query.scenario, contest.measure.label, contest.sign
    patience = max(_LEAST_ROUNDS, int(_PATIENCE * (by_default.mean_rounds or 0)))
    rounds = min(patience, most) if (most := most_rounds(scenario)) else limits.STATED_ROUNDS
    if not label:
        return Goal(lambda played: sign * played[0], min(0, sign * rounds), rounds, True)
    never_worth = sign * float(_never_worth(contest, by_default))
    return Goal(lambda report: sign * float(contest.worth_of_report(report)), never_worth, rounds)


def _never_worth(contest: Contest, *answers: Estimate) -> Fraction:
    """No ending is worse for the chooser."""
    worst = min if contest.sign > 0 else max
    if contest.measure.is_chance:
        return Fraction(worst(0, 1))
    outcomes = (each for odds in answers for each in odds.report.get(contest.measure.label, ()))
    return worst([Fraction(0), *map(contest.worth, outcomes)])


def _figure(contest: Contest, odds: Estimate, never_worth: Fraction) -> Figure | None:
    measure, trials = contest.measure, odds.trials
    if not (odds.unfinished and measure.label):
        return figure_of(measure, odds)
    shares = [(contest.worth(each), share) for each, share in odds.report[measure.label].items()]
    counts = [(w, round(share * trials)) for w, share in [*shares, (never_worth, odds.unfinished)]]
    total: Any = sum(worth * count for worth, count in counts)
    squares: Any = sum(worth**2 * count for worth, count in counts)
    ends = wilson(int(total), trials) if measure.is_chance else None
    ends = ends or mean_interval(total, squares, trials)
    return Figure(total / trials, measure.is_chance, "estimate", ends)


def _settings(contest: Contest, rewrite: "Rewrite") -> dict[str, str]:
    """A rule may fall back on the default, which need not be the same for everybody."""
    side, program = contest.sides[OWN], contest.program
    return {
        setting: text(default)
        for choice, text in rewrite.items()
        for setting, default in side.in_force(program, [choice]).items()
    }


def _tell_failure(contest: Contest, rewrite: "Rewrite", approach: Approach) -> None:
    """Native code gives up alike where rules fail and where numbers grow large. Python can tell."""
    try:
        estimate(contest.adopting(_settings(contest, rewrite)).query, approach)
    except ScatheError as error:
        if error.diagnostics[0].code != "limit":
            raise under_some_choice(error) from None

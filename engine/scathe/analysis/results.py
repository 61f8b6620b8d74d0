"""Odds, exact, decimal or estimated, by report label and outcome."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil, log10, sqrt
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar, cast, final

from scathe.diagnostics import Diagnostic
from scathe.semantics.display import show, to_python
from scathe.semantics.program import Scenario, cast_names
from scathe.semantics.types import ListType, PerType, RecordType, Type
from scathe.support.wording import fraction_text, listing

Share = TypeVar("Share", Fraction, int, float)
Method = Literal["exact", "decimal", "estimate"]

TOGETHER = "(together)"  # names the record of several reports, which no ruleset can
Z = 1.959963984540054  # a two-sided 95% interval
# A mean's margin takes it to be normal, which needs so many trials, and so many that differ.
ENOUGH_TRIALS, ENOUGH_UNUSUAL = 30, 10
_LEAST_ERROR = 1e-11


class Chances(dict[Any, Share]):
    """Outcomes in order with their chances. One that cannot happen is left out, and reads as 0."""

    def __missing__(self, outcome: Any) -> int:
        return 0

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{long_repr(k)}: {long_repr(v)}" for k, v in self.items()) + "}"

    def mean(self) -> Share | None:
        """The mean of numeric outcomes, over the runs that finish."""
        if not self or not all(map(is_number, self)):
            return None
        total: Any = sum(outcome * share for outcome, share in self.items()) / sum(self.values())
        return cast(Share, total)


def long_repr(value: Any) -> str:
    """As `repr`, which refuses integers of more than 4,300 digits."""
    try:
        return repr(value)
    except ValueError:
        return f"Fraction({fraction_text(value.numerator)}, {fraction_text(value.denominator)})"


def is_number(outcome: Any) -> bool:
    return isinstance(outcome, int | Fraction) and not is_truth(outcome)


def is_truth(outcome: Any) -> bool:
    return outcome is True or outcome is False


def outcome_text(outcome: Any) -> str:
    """An outcome as JSON and CSV name it."""
    if is_number(outcome):
        return fraction_text(outcome)
    return str(outcome).lower() if is_truth(outcome) else str(outcome)


def ending_text(outcomes: Mapping[str, Any]) -> str:
    return listing([f"{label}={outcome_text(outcome)}" for label, outcome in outcomes.items()])


def outcome_of(value: Any, type_: Type, scenario: Scenario) -> Any:
    names = cast_names(scenario.cast)
    if isinstance(type_, RecordType) and type_.name == TOGETHER:
        parts = zip(value, type_.fields.values(), strict=True)
        return tuple(outcome_of(part, kind, scenario) for part, kind in parts)
    if isinstance(type_, ListType | PerType | RecordType):
        return show(value, type_, names)
    found = to_python(value, type_, names)
    return "nobody" if found is None else found


def by_label(
    scenario: Scenario, shares: Iterable[tuple[Sequence[Any], Any]], chance: Callable[[Any], Share]
) -> dict[str, Chances[Share]]:
    """Shares of whole reports, summed by each label's outcomes. Each sum gives its `chance`."""
    totals: list[dict[Any, Any]] = [defaultdict(int) for _ in scenario.reports]
    for report, share in shares:
        for total, value in zip(totals, report, strict=True):
            total[value] += share
    labelled: dict[str, Chances[Share]] = {}
    for (label, expr), total in zip(scenario.reports.items(), totals, strict=True):
        sums: Chances[Any] = Chances()
        for value in sorted(total):
            sums[outcome_of(value, expr.type, scenario)] += total[value]
        labelled[label] = Chances({outcome: chance(each) for outcome, each in sums.items()})
    return labelled


class Given(NamedTuple):
    """The ending that odds are narrowed to, and its chance. An estimate's is out of `trials`."""

    outcomes: dict[str, Any]
    chance: Fraction | float
    trials: int = 0

    def __repr__(self) -> str:
        return "Given(outcomes={}, chance={}, trials={})".format(*map(long_repr, self))


@dataclass(frozen=True, kw_only=True)
class _Caveats:
    """`cut_off` is the chance that `rounds` stopped a run before `until` held. `depth_reached` has,
    by action or table, the chance that its `depth` skipped a call, and `played_cut_off`, by
    scenario, the chance that its `rounds` stopped it at least once where it was played. The
    `warnings` lie in the rules that the odds use.
    """

    cut_off: Fraction | float = 0
    depth_reached: dict[str, Fraction | float] = field(default_factory=dict)
    played_cut_off: dict[str, Fraction | float] = field(default_factory=dict)
    warnings: tuple[Diagnostic, ...] = field(default=(), compare=False)


class _Solved(_Caveats):
    """Odds that come from no trials, so that their figures have no intervals."""

    trials: ClassVar[int] = 0
    rounds_interval: ClassVar[None] = None


@final
@dataclass(frozen=True)
class Odds(_Solved):
    """Exact odds. `mean_rounds` is None without rounds, and where some runs never end."""

    exact: ClassVar[bool] = True
    method: ClassVar[Method] = "exact"
    report: dict[str, Chances[Fraction]]
    mean_rounds: Fraction | None = None
    unfinished: Fraction = Fraction(0)
    given: Given | None = None

    def __repr__(self) -> str:
        shown = ("report", "mean_rounds", "unfinished")
        parts = (f"{k}={long_repr(v)}" for k, v in vars(self).items() if v or k in shown)
        return f"Odds({', '.join(parts)})"

    def to_json(self) -> dict[str, Any]:
        return {"exact": True, **_json(self, fraction_text)}


@final
@dataclass(frozen=True)
class DecimalOdds(_Solved):
    """Every one of `states` followed in floating point. No chance is off by more than `error`."""

    exact: ClassVar[bool] = False
    method: ClassVar[Method] = "decimal"
    report: dict[str, Chances[float]]
    error: float
    states: int
    mean_rounds: float | None = None
    unfinished: float = 0.0
    given: Given | None = None

    def to_json(self) -> dict[str, Any]:
        proof = {"method": self.method, "error": self.error, "states": self.states}
        return {"exact": False, **proof, **_json(self, float)}


@final
@dataclass(frozen=True)
class Estimate(_Caveats):
    """Simulated odds, with 95% `intervals`. `unfinished` runs hit the limit of rounds, so they may
    yet end in any way, and each interval allows for that.
    """

    exact: ClassVar[bool] = False
    method: ClassVar[Method] = "estimate"
    report: dict[str, Chances[float]]
    trials: int
    seed: int
    mean_rounds: float | None = None
    unfinished: float = 0.0
    given: Given | None = None
    rounds_interval: tuple[float, float] | None = None

    @property
    def intervals(self) -> dict[str, dict[Any, tuple[float, float]]]:
        return {
            label: {outcome: self.interval(share) for outcome, share in chances.items()}
            for label, chances in self.report.items()
        }

    def interval(self, share: float) -> tuple[float, float]:
        hits, cut = round(share * self.trials), round(self.unfinished * self.trials)
        return wilson(hits, self.trials)[0], wilson(min(hits + cut, self.trials), self.trials)[1]

    def spread(self, label: str) -> tuple[int, int]:
        """How many trials finished, and how many of those differ from the commonest outcome."""
        counts = [round(share * self.trials) for share in self.report[label].values()]
        return sum(counts), sum(counts) - max(counts, default=0)

    def mean_interval(self, label: str) -> tuple[float, float] | None:
        """Among the runs that finish. None where the trials are too few, or too alike, to tell."""
        chances, (finished, unusual) = self.report[label], self.spread(label)
        if (mean := chances.mean()) is None or finished < ENOUGH_TRIALS or unusual < ENOUGH_UNUSUAL:
            return None
        squares = sum((outcome - mean) ** 2 * share for outcome, share in chances.items())
        margin = Z * sqrt(squares * self.trials / (finished - 1) / finished)
        return mean - margin, mean + margin

    def to_json(self) -> dict[str, Any]:
        found = _json(self, float)
        for label, intervals in self.intervals.items():
            entry = found["report"][label]
            entry["interval"] = {outcome_text(k): list(v) for k, v in intervals.items()}
            if "mean" in entry:
                entry["mean_interval"] = (ends := self.mean_interval(label)) and list(ends)
        return {
            "exact": False,
            "method": self.method,
            "trials": self.trials,
            "seed": self.seed,
            **found,
        }


Answer = Odds | DecimalOdds | Estimate


def _json(answer: Answer, number: Callable[[Any], object]) -> dict[str, Any]:
    report: dict[str, Any] = {}
    for label, chances in answer.report.items():
        report[label] = {"odds": {outcome_text(k): number(v) for k, v in chances.items()}}
        if (mean := chances.mean()) is not None:
            report[label]["mean"] = number(mean)
    rounds = None if answer.mean_rounds is None else number(answer.mean_rounds)
    found: dict[str, Any] = {
        "mean_rounds": rounds,
        "unfinished": number(answer.unfinished),
        "report": report,
        **caveats_json([answer], number),
    }
    if answer.given:
        outcomes, chance, trials = answer.given
        texts = {label: outcome_text(outcome) for label, outcome in outcomes.items()}
        found["given"] = {"outcomes": texts, "chance": number(chance)}
        if trials:
            found["given"] |= {
                "trials": trials,
                "interval": [*wilson(round(chance * trials), trials)],
            }
    return found


def caveats_json(answers: Collection[Answer], number: Callable[[Any], object]) -> dict[str, Any]:
    """Each at its largest, and only if there is something to tell."""
    found: dict[str, Any] = {}
    for key in ("unfinished", "cut_off"):
        if most := max((getattr(each, key) for each in answers), default=0):
            found[key] = number(most)
    for key in ("depth_reached", "played_cut_off"):
        if shares := sorted(
            (v, name) for each in answers for name, v in getattr(each, key).items()
        ):
            found[key] = {name: number(share) for share, name in shares}
    if warnings := warnings_in(answers):
        found["warnings"] = [each.to_json() for each in warnings]
    return found


def warnings_in(answers: Iterable[Answer]) -> list[Diagnostic]:
    """Once each, though every process has a copy of its own."""
    return list({str(each): each for answer in answers for each in answer.warnings}.values())


def with_report(answer: Answer, report: dict[str, Chances[Any]], **changes: Any) -> Answer:
    """Other figures that were found in the same way."""
    changes["report"] = report
    return replace(answer, **changes)


def error_shown(*errors: float) -> float:
    """The largest, rounded up to a power of ten."""
    return float(f"1e{ceil(log10(max(*errors, _LEAST_ERROR)))}")


def mean_interval(total: int, squares: int, trials: int) -> tuple[float, float] | None:
    """At 95%, from the sum of the values and of their squares. None where those cannot tell."""
    if trials < ENOUGH_TRIALS or (spread := squares * trials - total**2) < 0:
        return None
    margin = Z * sqrt(spread / (trials - 1)) / trials
    return total / trials - margin, total / trials + margin


def wilson(hits: int, trials: int) -> tuple[float, float]:
    centre, scale = hits + Z**2 / 2, trials + Z**2
    margin = Z * sqrt(hits * (trials - hits) / trials + Z**2 / 4)
    low, high = (centre - margin) / scale, (centre + margin) / scale
    return low if hits else 0.0, high if hits < trials else 1.0

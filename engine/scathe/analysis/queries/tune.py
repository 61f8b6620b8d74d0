"""The values of one or two settings that bring a measure nearest to a target."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import pairwise, product
from typing import Any

from scathe.analysis.averages import average
from scathe.analysis.exact.chain import Progress
from scathe.analysis.labels import read_measure, read_number
from scathe.analysis.measures import Direction, Figure, Measure, figure_of, is_noise, sureness_json
from scathe.analysis.methods import TRIALS, approach_of
from scathe.analysis.policy.contests import Playing, playing_of
from scathe.analysis.previews import shown_as, unshown
from scathe.analysis.queries.axes import axis_of
from scathe.analysis.queries.best import BestPlay, best_at
from scathe.analysis.queries.odds import scenario_named
from scathe.analysis.queries.subjects import named
from scathe.analysis.queries.sweep import Ask, Point, Ranges, Sweep, SweepError, fill, planned
from scathe.analysis.results import Answer, caveats_json
from scathe.diagnostics import ScatheError, advice, problem
from scathe.model.written import typed_in
from scathe.semantics.checked_rules import Rules, Settings
from scathe.semantics.program import Scenario
from scathe.support.wording import number_text


@dataclass(frozen=True)
class Tuning:
    """`figures` has the measure at each point that has one, which is a value of each `varied`.

    It is the mean over the settings named in `over`, which come last in `sweep`. With someone
    `playing` their best, `plays` stands in for the sweep's odds.
    """

    measure: Measure
    target: Fraction
    sweep: Sweep
    ask: Ask = field(repr=False, compare=False)
    over: tuple[str, ...] = ()
    playing: Playing | None = None
    plays: dict[Point, BestPlay] = field(default_factory=dict)

    @property
    def varied(self) -> dict[str, list[str]]:
        return {name: each for name, each in self.sweep.values.items() if name not in self.over}

    @cached_property
    def figures(self) -> dict[Point, Figure]:
        found = {
            point: [*map(self._figure, self._whole(point))]
            for point in product(*self.varied.values())
        }
        means = {point: average(each) if self.over else each[0] for point, each in found.items()}
        return {point: figure for point, figure in means.items() if figure}

    @property
    def best_error(self) -> float:
        """The most that a figure under best play can be off by."""
        return max(each.error for each in self.plays.values())

    @property
    def by_best(self) -> list[Answer]:
        return [each.by_best for each in self.plays.values() if each.by_best]

    def _whole(self, point: Point) -> list[Point]:
        return [point + each for each in product(*(self.sweep.values[name] for name in self.over))]

    def _answers(self, point: Point) -> list[Answer | None]:
        return [*map(self.sweep.points.get, self._whole(point))]

    def _figure(self, point: Point) -> Figure | None:
        if play := self.plays.get(point):
            return Figure(play.best, self.measure.is_chance, "decimal")
        return figure_of(self.measure, self.sweep.points.get(point))

    def _sureness_json(self) -> dict[str, Any]:
        if not (playing := self.playing):
            return sureness_json(self.sweep.points.values())
        sides = {"for": playing.characters, "against": playing.against}
        named = {key: ", ".join(names) or None for key, names in sides.items()}
        sureness = {"exact": False, "method": "decimal", "error": self.best_error}
        return sureness | {"best": playing.direction, **named} | caveats_json(self.by_best, float)

    def settings_at(self, point: Point) -> dict[str, str]:
        return dict(zip(self.varied, point, strict=True))

    def miss(self, point: Point) -> Fraction:
        return abs(Fraction(self.figures[point].value) - self.target)

    @property
    def nearest(self) -> Point:
        """Of points that are as near, the first."""
        return min(self.figures, key=self.miss)

    @property
    def is_decided(self) -> bool:
        """False if trials that were cut short could make another point the nearest."""
        in_doubt = [self.nearest, *self.rivals] if self.measure.is_chance else [*self.figures]
        answers = [each for point in in_doubt for each in self._answers(point) if each]
        return len(in_doubt) == 1 or not any(each.trials and each.unfinished for each in answers)

    @property
    def settings(self) -> dict[str, str]:
        return self.settings_at(self.nearest) if self.is_decided else {}

    @property
    def reached(self) -> Fraction | float | None:
        return self.figures[self.nearest].value if self.is_decided else None

    @property
    def in_reach(self) -> bool:
        """Whether the target lies among the figures, as far as they are known."""
        lows, highs = zip(*(figure.bounds for figure in self.figures.values()), strict=True)
        return bool(min(lows) <= self.target <= max(highs))

    @property
    def rivals(self) -> list[Point]:
        """The other points that are as near, or that the method cannot tell from as near."""
        nearest = self.nearest
        best = self._distance(nearest)
        others = (point for point in self.figures if point != nearest)
        return [point for point in others if is_noise(best, self._distance(point))]

    def _distance(self, point: Point) -> Figure:
        figure = self.figures[point]
        return figure if figure.value >= self.target else figure.mirrored(self.target)

    def to_json(self) -> dict[str, Any]:
        points = [
            {"set": self.settings_at(point), **figure.to_json()}
            for point, figure in self.figures.items()
        ]
        best = self.figures[self.nearest]
        return {
            **self._sureness_json(),
            **self.measure.to_json(),
            "target": Figure(self.target, method=best.method).number,
            "set": self.settings or None,
            "reached": best.number if self.is_decided else None,
            "in_reach": self.in_reach,
            "as_near": [self.settings_at(point) for point in self.rivals],
            "points": points,
            "failures": self.sweep.failures_json(),
        } | ({"over": {name: self.sweep.values[name] for name in self.over}} if self.over else {})


def tune(
    rules: Rules,
    name: str,
    vary: Ranges,
    target: str,
    *,
    over: Ranges | None = None,
    best: Direction | None = None,
    choices: Collection[str] = (),
    characters: Collection[str] = (),
    against: Collection[str] = (),
    settings: Settings | None = None,
    given: Settings | None = None,
    method: str = "exact",
    trials: int = TRIALS,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Tuning:
    """The values in `vary` that bring a scenario nearest to a `target` such as `dies=25%`.

    Every value is tried, since odds need not move one way. Those that fail are passed over.
    With `over`, as in `{"theirs": "units"}`, it is the mean over those values that is aimed.
    With `best`, it is the value under best play that raises or lowers the measure, in decimals.
    `choices`, `characters` and `against` are as `scathe.best` takes them, and imply raising it.
    """
    measure, wanted = _read_target(scenario_named(rules, name), target, given or {})
    approach = approach_of(method, trials, seed)
    axes = [axis_of(rules, name, *each) for each in (over or {}).items()]
    averaged = {each.setting: each.values for each in axes}
    if both := [each for each in averaged if each in vary]:
        message = f"'{both[0]}' is both varied and averaged over"
        raise problem("arguments", message, None, "keep one of them")
    playing = None
    ask: Ask = partial(named(rules, name, given).odds, rules, approach)
    if best or choices or characters or against:
        _require_plain(given, method)
        playing = playing_of(best or "max", choices, characters, against)
        ask = partial(best_at, rules, name, target.rpartition("=")[0], playing)
    tried = planned(rules, name, {**vary, **averaged}, settings or {}, len(averaged))
    found = Tuning(measure, wanted, tried, ask, (*averaged,), playing)
    _work_out(found, progress)
    if not found.figures:
        if averaged and tried.failures:
            raise SweepError(tried)
        message = f"there is no {measure.title} at any of these values, as runs do not finish"
        raise problem("impossible", message, None, "add 'rounds' to the scenario")
    return found


def _work_out(found: Tuning, progress: Progress | None) -> None:
    def so_far(sweep: Sweep) -> Tuning | None:
        return part if (part := replace(found, sweep=sweep)).figures else None

    if found.playing:
        fill(found.sweep, found.plays, found.ask, unshown(progress))
    else:
        fill(found.sweep, found.sweep.points, found.ask, shown_as(progress, so_far))


def _require_plain(given: Settings | None, method: str) -> None:
    if given or method == "estimate":
        message = "best play is tuned over all runs, by following every state"
        raise problem("arguments", message, None, advice.omit("given" if given else "method"))


def narrowed(found: Tuning, unit: Fraction, progress: Progress | None) -> Tuning:
    """One setting was tried in strides. This halves those that may hide a nearer value."""
    ((name, values),) = found.varied.items()
    while between := _midpoints(found, values, unit):
        values = sorted([*values, *between], key=Fraction)
        found = replace(
            found, sweep=replace(found.sweep, values=found.sweep.values | {name: values})
        )
        _work_out(found, unshown(progress))
    return found


def _midpoints(found: Tuning, values: list[str], unit: Fraction) -> list[str]:
    """Of the gaps beside the nearest value, and of those in which the target is passed."""
    is_above = {value: each.value > found.target for (value,), each in found.figures.items()}
    gaps = (
        (Fraction(low), Fraction(high))
        for low, high in pairwise(values)
        if found.nearest[0] in (low, high) or is_above.get(low) != is_above.get(high)
    )
    halves = ((low, (high - low) // (2 * unit) * unit) for low, high in gaps)
    return [number_text(low + half) for low, half in halves if half]


def _read_target(scenario: Scenario, text: str, given: Settings) -> tuple[Measure, Fraction]:
    def refused(message: str, fix: str) -> ScatheError:
        return problem("arguments", message, typed_in(text, "<target>").span, fix)

    what, _, amount = (part.strip() for part in text.rpartition("="))
    if (number := read_number(amount.removesuffix("%"))) is None or not what:
        label = (what if re.match(r"[-\d.]|$", amount) else text) or next(iter(scenario.reports))
        example = "25%" if read_measure(scenario, label, given).is_chance else "3.5"
        raise refused("the target has no number", f"write it as in {label}={example}")
    measure = read_measure(scenario, what, given)
    if not measure.is_chance:
        if amount.endswith("%"):
            fix = f"give a mean, as in {what}=3.5, or an outcome's chance, as in {what}=0={amount}"
            raise refused(f"'{what}' is a number, so its target is no percentage", fix)
        return measure, number
    chance = number / 100 if amount.endswith("%") else number
    if not 0 <= chance <= 1:
        fix = f"write {what}={amount}%" if 1 < number <= 100 else "give one from 0% to 100%"
        raise refused(f"{amount} is not a chance", fix)
    return measure, chance

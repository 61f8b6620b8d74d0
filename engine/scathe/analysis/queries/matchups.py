"""Each against each: one measure in a grid, with its rows ranked and the needless ones found."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, Literal

from scathe.analysis.averages import average
from scathe.analysis.exact.chain import Progress
from scathe.analysis.labels import read_measure
from scathe.analysis.measures import (
    Direction,
    Figure,
    Measure,
    check_direction,
    figure_of,
    is_noise,
    sureness_json,
)
from scathe.analysis.methods import TRIALS, approach_of
from scathe.analysis.previews import shown_as
from scathe.analysis.queries.axes import Axis, Line, axes_of
from scathe.analysis.queries.costs import costs_of
from scathe.analysis.queries.odds import scenario_named
from scathe.analysis.queries.subjects import named
from scathe.analysis.queries.sweep import Sweep, fill, planned
from scathe.diagnostics import problem
from scathe.loading.profiles import LIKE
from scathe.loading.settings import called
from scathe.semantics.checked_rules import Rules, Settings
from scathe.semantics.program import Scenario
from scathe.support.wording import listing

Number = Fraction | float


@dataclass(frozen=True)
class Matchups:
    """`sweep` has the odds of each cell. `costs` are by row, and of the field named in `cost`.

    `kept` has the fields that a member has for itself, and so no profile in the grid changes.
    """

    measure: Measure
    sweep: Sweep
    direction: Direction = "max"
    cost: str | None = None
    costs: dict[str, Fraction] = field(default_factory=dict)
    kept: dict[str, list[str]] = field(default_factory=dict)

    @property
    def rows(self) -> list[str]:
        return next(iter(self.sweep.values.values()))

    @property
    def columns(self) -> list[str]:
        return [*self.sweep.values.values()][1]

    @cached_property
    def figures(self) -> dict[str, dict[str, Figure | None]]:
        points = self.sweep.points
        return {
            row: {each: figure_of(self.measure, points.get((row, each))) for each in self.columns}
            for row in self.rows
        }

    @cached_property
    def counted(self) -> list[str]:
        """The columns that rows are judged by: all but those that have no figure at all."""
        return [each for each in self.columns if any(row[each] for row in self.figures.values())]

    @cached_property
    def averages(self) -> dict[str, Figure | None]:
        rows = self.figures.items()
        return {name: average([row[each] for each in self.counted]) for name, row in rows}

    @property
    def values(self) -> dict[str, dict[str, Number | None]]:
        return {name: _values(row) for name, row in self.figures.items()}

    @property
    def average(self) -> dict[str, Number | None]:
        return _values(self.averages)

    @cached_property
    def ranking(self) -> list[str]:
        """The best first, and last those that have no average."""
        known = {row: self._worth(each) for row, each in self.averages.items() if each}
        best_first = sorted(known, key=lambda row: -known[row])
        return best_first + [row for row in self.rows if row not in known]

    @cached_property
    def dominated(self) -> dict[str, list[str]]:
        """Each row that is never worth taking, with those that beat it beyond the noise."""
        return self._beaten("beats")

    @cached_property
    def in_doubt(self) -> dict[str, list[str]]:
        """The other rows that more trials might show to be dominated, and by which."""
        return {k: v for k, v in self._beaten("may beat").items() if k not in self.dominated}

    def _worth(self, figure: Figure) -> Number:
        return figure.value if self.direction == "max" else -figure.value

    def _beaten(self, verdict: str) -> dict[str, list[str]]:
        found = {
            row: [each for each in self.rows if self._verdict(each, row) == verdict]
            for row in self.rows
        }
        return {row: others for row, others in found.items() if others}

    def _verdict(self, one: str, other: str) -> Literal["beats", "may beat", ""]:
        ours, theirs = self.averages[one], self.averages[other]
        if not (ours and theirs) or self._worth(ours) <= self._worth(theirs):
            return ""
        if self.cost and self.costs[one] > self.costs[other]:
            return ""
        is_sure = True
        for column in self.counted:
            ours, theirs = self.figures[one][column], self.figures[other][column]
            assert ours and theirs  # as both rows have an average
            is_close = is_noise(ours, theirs)
            if is_close and "estimate" in (ours.method, theirs.method):
                is_sure = False
            elif is_close or self._worth(ours) < self._worth(theirs):
                return ""
        return "beats" if is_sure else "may beat"

    def to_json(self) -> dict[str, Any]:
        """Figures are fractions only if all are exact, so that a grid has one kind of value."""
        found = sureness_json(self.sweep.points.values())

        def numbers(figures: dict[str, Figure | None]) -> dict[str, object]:
            return {
                name: each and (each.number if found["exact"] else float(each.value))
                for name, each in figures.items()
            }

        def intervals(figures: dict[str, Figure | None]) -> dict[str, object]:
            return {name: [*f.interval] for name, f in figures.items() if f and f.interval}

        rows, columns = self.sweep.values
        found |= self.measure.to_json() | {
            "direction": self.direction,
            "row_setting": rows,
            "column_setting": columns,
            "values": {name: numbers(row) for name, row in self.figures.items()},
            "average": numbers(self.averages),
            "ranking": self.ranking,
            "dominated": self.dominated,
            "failures": self.sweep.failures_json(),
        }
        if self.cost:
            found |= {"cost": self.cost, "costs": {k: _plain(v) for k, v in self.costs.items()}}
        if found["method"] == "estimate":
            found["intervals"] = {name: intervals(row) for name, row in self.figures.items()}
            found |= {"average_intervals": intervals(self.averages), "in_doubt": self.in_doubt}
        return found


def matchups(
    rules: Rules,
    name: str,
    measure: str | None = None,
    rows: Line = None,
    columns: Line = None,
    *,
    cost: str | None = None,
    direction: Direction = "max",
    settings: Settings | None = None,
    given: Settings | None = None,
    method: str = "exact",
    trials: int = TRIALS,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Matchups:
    """A `measure` such as `wins`, for each of the `rows` against each of the `columns`.

    Those are as `--rows` takes them, such as `ours=units`, or a mapping of one setting to its
    values. A cell that fails has no figure, and its error is in `sweep.failures`.
    """
    check_direction(direction)
    scenario, settings = scenario_named(rules, name), settings or {}
    wanted = read_measure(scenario, measure or _only_report(scenario), given or {})
    axes = down, _ = axes_of(rules, name, rows, columns)
    priced = costs_of(rules, name, down, cost, settings) if cost else {}
    over, approach = {each.setting: each.values for each in axes}, approach_of(method, trials, seed)
    kept = {who: own for each in axes for who, own in _kept(rules, name, each).items()}

    def grid_of(found: Sweep) -> Matchups | None:
        grid = Matchups(wanted, found, direction, cost, priced, kept)
        return grid if grid.counted else None

    found = planned(rules, name, over, settings)
    ask = partial(named(rules, name, given).odds, rules, approach)
    fill(found, found.points, ask, shown_as(progress, grid_of))
    if not (grid := grid_of(found)):
        message = f"there is no {wanted.title} in any cell, as runs do not finish"
        raise problem("impossible", message, None, "add 'rounds' to the scenario")
    return grid


def _only_report(scenario: Scenario) -> str:
    first, *others = scenario.reports
    if others:
        fix = f"name one of {listing([first, *others], 'or')}"
        raise problem("arguments", "say which report to measure", None, fix)
    return first


def _kept(rules: Rules, name: str, axis: Axis) -> dict[str, list[str]]:
    ruleset = rules.program.ruleset
    if not axis.who or axis.setting != f"{axis.who}.{LIKE}":
        return {}
    entry = ruleset.scenarios[name]
    starts = (rules.program.profiles.get(each) for each in axis.values)
    given = {key for start in starts if start for key in start.values}
    own = {
        start.name.text: [key.text for key, _ in start.fields if key.text in given]
        for start in entry.cast
        if start.name and start.name.text in called(ruleset, entry, axis.who)
    }
    return {who: keys for who, keys in own.items() if keys}


def _values(figures: dict[str, Figure | None]) -> dict[str, Number | None]:
    return {name: each.value if each else None for name, each in figures.items()}


def _plain(cost: Fraction) -> float:
    return int(cost) if cost.denominator == 1 else float(cost)

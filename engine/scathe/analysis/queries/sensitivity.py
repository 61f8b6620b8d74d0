"""Which numbers matter: each constant and starting value moved a step down and a step up."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from scathe.analysis.batches import results_of
from scathe.analysis.exact.chain import Progress
from scathe.analysis.labels import plain_measure, read_measure, read_number
from scathe.analysis.measures import Figure, Measure, figure_of, gain, is_noise, sureness_json
from scathe.analysis.methods import TRIALS, approach_of
from scathe.analysis.queries.odds import expression_odds, scenario_named
from scathe.analysis.queries.stats import Stat, held_apart, stats_of
from scathe.analysis.queries.subjects import named
from scathe.analysis.results import Answer
from scathe.diagnostics import ScatheError
from scathe.model.written import TRUTHS, inline
from scathe.semantics.checked_rules import Rules, Settings
from scathe.semantics.flow.usage import used_by
from scathe.semantics.program import Scenario
from scathe.semantics.types import BOOL, INT, NUMBER, ListType, Type, parts_of
from scathe.support.wording import number_text


class Step(NamedTuple):
    """A setting's new `value`, and the measure there, or else the `error` that stops it."""

    value: str
    figure: Figure | None
    error: ScatheError | None = None


@dataclass(frozen=True)
class Lever:
    """One setting's effect on one measure. A bool has only one of the two `steps`."""

    name: str
    value: str
    measure: Measure
    base: Figure
    steps: tuple[Step | None, Step | None]

    @property
    def figures(self) -> list[Figure | None]:
        return [step.figure if step else None for step in self.steps]

    @property
    def down(self) -> Fraction | float | None:
        return self._change(0)

    @property
    def up(self) -> Fraction | float | None:
        return self._change(1)

    @property
    def effect(self) -> float:
        return max(abs(float(change or 0)) for change in (self.down, self.up))

    @property
    def within_noise(self) -> bool:
        """Whether neither step can be told from no change."""
        return all(is_noise(self.base, figure) for figure in self.figures if figure)

    def _change(self, side: int) -> Fraction | float | None:
        figure = self.figures[side]
        return None if figure is None else figure.value - self.base.value

    def to_json(self) -> dict[str, Any]:
        found = {"name": self.name, **self.measure.to_json(), "value": self.value}
        steps: dict[str, Any] = {}
        for side, step in zip(("down", "up"), self.steps, strict=True):
            found[side] = gain(self.base, step.figure).number if step and step.figure else None
            if step and step.figure:
                steps[side] = {"set": step.value, **step.figure.to_json()}
                steps[side]["within_noise"] = is_noise(self.base, step.figure)
            elif step:
                errors = step.error.diagnostics if step.error else ()
                steps[side] = {"set": step.value, "diagnostics": [d.to_json() for d in errors]}
        return found | {"steps": steps}


@dataclass(frozen=True)
class Sensitivity:
    """`levers` are ranked by effect, measure by measure. `answers` begins with nothing moved.

    `unreached` settings play no part in the scenario, and `unmoved` ones have no step to take.
    The fields and inputs that are `left_alone` have a value which no lever moves.
    """

    measures: dict[Measure, Figure]
    levers: list[Lever]
    unreached: list[str]
    unmoved: list[str]
    left_alone: list[str]
    answers: list[Answer]

    def to_json(self) -> dict[str, Any]:
        return {
            **sureness_json(self.answers),
            "measures": [m.to_json() | figure.to_json() for m, figure in self.measures.items()],
            "levers": [lever.to_json() for lever in self.levers],
            "unreached": self.unreached,
            "unmoved": self.unmoved,
            "left_alone": self.left_alone,
        }


def sensitivity(
    rules: Rules,
    name: str,
    measure: str | None = None,
    *,
    settings: Settings | None = None,
    given: Settings | None = None,
    method: str = "exact",
    trials: int = TRIALS,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Sensitivity:
    """How a step in each setting changes a `measure` such as `dies`, or else each report.

    The settings are the constants, and what the cast and their profiles give the sheet.
    """
    rules = rules.with_settings(settings or {}, [name])
    scenario, constants = scenario_named(rules, name), rules.program.constants
    asked = None if measure is None else read_measure(scenario, measure, given or {})
    reached = names_reached(rules, name)
    ladders = {each: _ladder(rules, each) for each in constants if each in reached}
    stats = stats_of(rules, name)
    # One that only repeats a constant or an input has nothing of its own to move.
    known = {*constants, *(each.name for each in scenario.entry.inputs)}
    own = {key: each for key, each in stats.items() if each.text not in known}
    ladders |= {key: _stat_ladder(each) for key, each in own.items() if each.field in reached}
    moves = [(each, to) for each, ladder in ladders.items() for to in ladder[::2] if to]
    ask = partial(named(rules, name, given).odds, rules, approach_of(method, trials, seed))
    changes: list[Settings] = [{}, *({each: to} | held_apart(stats, each) for each, to in moves)]
    results = results_of([partial(ask, change) for change in changes], progress)
    if isinstance(base := next(results), ScatheError):
        results.close()
        raise base
    moved = dict(zip(moves, results, strict=True))
    answers = [base, *(each for each in moved.values() if not isinstance(each, ScatheError))]
    wanted = [asked] if asked else _every_measure(scenario, base)
    # A mean is among the runs that finish, so it cannot show that a step moves how many do.
    wanted += [Measure("unfinished")] * any(each.unfinished for each in answers)
    measures = {each: figure for each in wanted if (figure := figure_of(each, base))}
    levers = []
    for each, figure in measures.items():
        found = []
        for setting, (down, value, up) in ladders.items():
            low, high = (_step(each, to, moved[setting, to]) if to else None for to in (down, up))
            found += [Lever(setting, value, each, figure, (low, high))] * bool(value)
        levers += sorted(found, key=lambda lever: -lever.effect)
    return Sensitivity(
        measures,
        levers,
        [each for each in (*constants, *own) if each not in ladders],
        [each for each, (_, value, _) in ladders.items() if not value],
        _left_alone(rules, scenario, reached),
        answers,
    )


def _left_alone(rules: Rules, scenario: Scenario, reached: set[str]) -> list[str]:
    """Inputs, and the fields that start at a default or as a played scenario's cast has them."""
    program = rules.program
    played = [start for each in program.staged_by(scenario) for start in each.cast]
    found = [*scenario.inputs]
    for name, slot in program.fields.items():
        takers = scenario.cast[:1] if name in program.shared else [*scenario.cast, *played]
        values = [start.values[name] for start in played if name in start.values]
        is_written = program.ruleset.fields[name].value is not None
        if slot.default and is_written and any(name not in start.values for start in takers):
            values.append(slot.default)
        if name in reached and any(each.span.text not in program.constants for each in values):
            found.append(slot)
    types = {slot.variable.name: slot.variable.type for slot in found}
    return [name for name, type_ in types.items() if _has_steps(type_)]


def _has_steps(type_: Type) -> bool:
    return not isinstance(type_, ListType) and bool(parts_of([type_]) & {BOOL, INT, NUMBER})


def _step(measure: Measure, value: str, result: Answer | ScatheError) -> Step:
    if isinstance(result, ScatheError):
        return Step(value, None, result)
    return Step(value, figure_of(measure, result))


def _every_measure(scenario: Scenario, base: Answer) -> list[Measure]:
    """A report of names goes by its likeliest outcome."""
    return [
        plain_measure(scenario, label) or Measure("chance", label, max(odds, key=odds.__getitem__))
        for label, odds in base.report.items()
        if odds
    ]


def _ladder(rules: Rules, name: str) -> tuple[str, str, str]:
    """A step down, the constant's value and a step up. Each is empty where there is none."""
    type_ = rules.program.constants[name].variable.type
    if type_ not in (BOOL, INT, NUMBER):
        return "", "", ""
    (value,) = expression_odds(name, rules).report["result"]
    written = rules.program.ruleset.constants[name].value
    return _around(value, type_, inline(written) if written else "")


def _stat_ladder(stat: Stat) -> tuple[str, str, str]:
    if not (stat.is_number or stat.is_truth):
        return "", "", ""
    return _around(
        TRUTHS[stat.text.lower()] if stat.is_truth else read_number(stat.text), stat.type, stat.text
    )


def _around(value: Any, type_: Type, like: str) -> tuple[str, str, str]:
    if type_ is BOOL:
        return ("false", "true", "") if value else ("", "false", "true")
    step = 1 if type_ is INT else abs(Fraction(value or 1)) / 10
    return (
        number_text(value - step, like),
        number_text(value, like),
        number_text(value + step, like),
    )


def names_reached(rules: Rules, name: str) -> set[str]:
    return used_by(rules.program, rules.program.scenarios[name])

"""The same odds asked again for each value of one or two settings."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from itertools import islice, product
from math import prod
from typing import Any

from scathe.analysis.batches import results_of
from scathe.analysis.exact.chain import Progress
from scathe.analysis.methods import TRIALS, Approach, approach_of
from scathe.analysis.previews import Previewing
from scathe.analysis.queries.subjects import Subject, named
from scathe.analysis.results import Answer
from scathe.diagnostics import Diagnostic, ScatheError, problem
from scathe.loading.arguments import as_written
from scathe.loading.profiles import LIKE
from scathe.loading.start_settings import path_of
from scathe.model.ruleset import Ruleset
from scathe.model.written import Scalar, inline, typed_in
from scathe.semantics.checked_rules import Rules, Settings
from scathe.semantics.checking.settings import idle_note
from scathe.support import limits
from scathe.support.wording import listing, number_text

Point = tuple[str, ...]
Ranges = Mapping[str, str | Iterable[object]]
# Gives the result under one point's settings. It must pickle, as a `Task` must.
Ask = Callable[[Settings, Progress | None], Any]

_NUMBER = rf"[-+]?\d{{1,{limits.DIGITS}}}(?:[./]\d{{1,{limits.DIGITS}}})?"
_RANGE = re.compile(rf"({_NUMBER}) ?\.\. ?({_NUMBER})(?:(?: ?: ?| ?\.\. ?| step )({_NUMBER}))?")
_FORMS = "write a range such as 1..5, one with a step such as 0..20:5, or a list such as 1,2,4"
# Faults in what was asked, which no other value would mend unless they lie in a swept value.
_MISTAKES = ("arguments", "no-dice", "syntax", "unknown-name")


@dataclass(frozen=True)
class Sweep:
    """`values` has each swept setting's values as text.

    Each way to take one of each is a key of `points`, or else of `failures`.
    """

    values: dict[str, list[str]]
    points: dict[Point, Answer]
    notes: list[Diagnostic] = field(default_factory=list)
    failures: dict[Point, ScatheError] = field(default_factory=dict)
    fixed: Settings = field(default_factory=dict, repr=False, compare=False)  # at every point

    def to_json(self) -> dict[str, Any]:
        points = [
            {"set": settings_at(self, point), **odds.to_json()}
            for point, odds in self.points.items()
        ]
        is_exact = all(odds.exact for odds in self.points.values())
        found = {"exact": is_exact, "sweep": self.values, "points": points}
        return found | {"failures": self.failures_json()} if self.failures else found

    def failures_json(self) -> list[dict[str, Any]]:
        return [
            {"set": settings_at(self, at), "diagnostics": [d.to_json() for d in error.diagnostics]}
            for at, error in self.failures.items()
        ]


class SweepError(ScatheError):
    """Some points have no odds. The diagnostics are the first one's, and `sweep` has the rest."""

    def __init__(self, found: Sweep) -> None:
        first = next(iter(found.failures.values()))
        where = listing([_point_text(found, point) for point in found.failures], most=5)
        note = Diagnostic("sweep", f"the sweep has no odds at {where}", severity="note")
        super().__init__([*first.diagnostics, note], first.trace)
        self.sweep = found

    def __reduce__(self) -> tuple[Any, ...]:
        return SweepError, (self.sweep,)


def settings_at(found: Sweep, point: Point) -> dict[str, str]:
    return dict(zip(found.values, point, strict=True))


def _point_text(found: Sweep, point: Point) -> str:
    return " ".join(f"{name}={value}" for name, value in settings_at(found, point).items())


def every_point(found: Sweep) -> dict[Point, Answer | None]:
    """In order, with None at a point that failed."""
    return {point: found.points.get(point) for point in product(*found.values.values())}


def sweep(
    rules: Rules,
    name: str,
    over: Ranges,
    *,
    settings: Settings | None = None,
    given: Settings | None = None,
    method: str = "exact",
    trials: int = TRIALS,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Sweep:
    """The odds of a scenario or table at every value of one or two settings.

    `over` gives each setting its values, or text as `--sweep` takes it: `1..5`, `0..20:5`, `a,b`.
    `progress(done, total)` counts points, and may raise to abandon the work. If points fail, the
    others are still answered, and are in the SweepError that is then raised.
    """
    subject, approach = named(rules, name, given), approach_of(method, trials, seed)
    found = sweep_subject(rules, subject, over, settings or {}, approach, progress)
    if found.failures:
        raise SweepError(found)
    return found


def planned(rules: Rules, name: str, over: Ranges, settings: Settings, averaged: int = 0) -> Sweep:
    """With no odds yet. So many more settings may be `averaged`, as those need no axis."""
    if not 1 <= (shown := len(over) - averaged) <= 2:
        message = f"a sweep is over one or two settings, not {shown}"
        raise problem("arguments", message, None, "sweep one or two, and set the others")
    if both := [each for each in over if each in settings]:
        raise problem("arguments", f"'{both[0]}' is both set and swept", None, "keep one of them")
    values = {each: listed_values(rules, each, given) for each, given in over.items()}
    total = prod(map(len, values.values()))
    if total > limits.SWEEP_POINTS:
        message = f"this sweep has more than the limit of {limits.SWEEP_POINTS:,} points"
        raise problem("limit", message, None, "narrow it, or give it a step as in 0..100:10")
    idle = [*_idle(rules, name, values, settings)] if name in rules.scenarios else []
    used = [each for each in over if each not in idle]
    notes = [note for each in idle for note in idle_note(rules.program, each, [name])]
    notes += rules.notes(name, settings=[*settings, *used])
    return Sweep(values, {}, notes, fixed=dict(settings))


def _idle(
    rules: Rules, name: str, values: dict[str, list[str]], settings: Settings
) -> Iterator[str]:
    """Other settings, and another swept one's values, may bring in a rule that uses one."""
    for swept in (each for each in values if idle_note(rules.program, each, [name])):
        others = {each: listed for each, listed in values.items() if each != swept}
        with suppress(ScatheError):  # which the point itself tells of
            changes = (dict(zip(others, at, strict=True)) for at in product(*others.values()))
            programs = (rules.with_settings({**settings, **at}, [name]).program for at in changes)
            if all(idle_note(program, swept, [name]) for program in programs):
                yield swept


def sweep_subject(
    rules: Rules,
    subject: Subject,
    over: Ranges,
    settings: Settings,
    approach: Approach,
    progress: Progress | None,
) -> Sweep:
    """It may have failures, but not at every point."""
    found = planned(rules, subject.name, over, settings)
    fill(found, found.points, partial(subject.odds, rules, approach), progress)
    return found


def fill(found: Sweep, known: dict[Point, Any], ask: Ask, progress: Progress | None) -> None:
    """Ask at each point that is not yet `known` or a failure. Raises only if none has a result."""
    points = [at for at in every_point(found) if at not in known and at not in found.failures]
    tasks = [partial(ask, {**found.fixed, **settings_at(found, point)}) for point in points]
    with closing(results_of(tasks, progress)) as results:
        for point, result in zip(points, results, strict=True):
            if not isinstance(result, ScatheError):
                known[point] = result
                if isinstance(progress, Previewing):
                    progress.show(partial(replace, found, points={**found.points}, failures={}))
                continue
            found.failures[point], first = result, result.diagnostics[0]
            is_in_value = first.file in [f"<{name}>" for name in found.values]
            if first.code in _MISTAKES and not (is_in_value or known):
                raise result
    if not known:
        raise SweepError(found)


def listed_values(rules: Rules, name: str, given: str | Iterable[object]) -> list[str]:
    """The values that are listed for a setting. For a `like`, a roster stands for its profiles."""
    ruleset, values = rules.program.ruleset, _values(name, given)
    if path_of(name)[-1] != LIKE or LIKE in ruleset.names_in_starts:
        return values
    return _values(name, _spelt_out(ruleset, values)) if ruleset.rosters else values


def _spelt_out(ruleset: Ruleset, values: Iterable[str]) -> Iterator[str]:
    for value in values:
        roster = ruleset.rosters.get(value)
        yield from (each.text for each in roster.profiles) if roster else (value,)


def _values(name: str, given: str | Iterable[object]) -> list[str]:
    """At most one more than the limit, so that a vast range costs nothing."""
    if isinstance(given, str):
        written = typed_in(given, f"<{name}>")
        given = (value for part in _parts(given) for value in _expanded(part, written))
    found = [inline(as_written(each, name)) for each in islice(given, limits.SWEEP_POINTS + 1)]
    if not found:
        raise problem("arguments", f"'{name}' has no values to sweep", None, _FORMS)
    return found if len(found) > limits.SWEEP_POINTS else list(dict.fromkeys(found))


def _parts(text: str) -> list[str]:
    """Split at the commas that are outside brackets and quotes."""
    parts, depth = [""], 0
    for token in re.findall(r'"[^"]*"|\'[^\']*\'|[^][(){},"\']+|.', text):
        depth += (token in "([{") - (token in ")]}")
        if token == "," and depth <= 0:
            parts.append("")
        else:
            parts[-1] += token
    return [" ".join(part.split()) for part in parts]


def _expanded(part: str, written: Scalar) -> Iterable[str]:
    def refused(message: str, fix: str = _FORMS) -> ScatheError:
        return problem("arguments", message, written.span, fix)

    part = part.replace("−", "-")
    if not part:
        raise refused("a value to sweep is missing")
    if dashed := re.fullmatch(r"(\d+) ?[-–—] ?(\d+)", part):
        raise refused(f"'{part}' would be a subtraction", f"write {dashed[1]}..{dashed[2]}")
    if not (match := _RANGE.fullmatch(part)):
        if re.fullmatch(r"[^([{\"']*\.\..*", part):
            raise refused(f"'{part}' is not a range of numbers")
        return [part]
    try:
        first, last, step = map(Fraction, match.groups("1"))
    except ZeroDivisionError:
        raise refused(f"'{part}' divides by zero") from None
    if step <= 0:
        raise refused("a step must be more than 0")
    if first > last:
        raise refused(f"'{part}' runs backwards", f"write {match[2]}..{match[1]}")
    return (number_text(first + at * step, part) for at in range((last - first) // step + 1))

"""Tests of a subject against a value that is known before play, which several lints judge."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from scathe.diagnostics import Span
from scathe.semantics import tree
from scathe.semantics.inference.builtins import BUILTINS, COMPARISONS
from scathe.semantics.program import Program
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.tree import Expr, Operation
from scathe.semantics.types import BOOL
from scathe.semantics.value_sets import ValueSet

MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Threshold(NamedTuple):
    """`subject operator value`, where the value is known before play."""

    subject: Expr
    operator: str
    value: Any
    span: Span

    def holds(self, found: Any) -> bool:
        fold = BUILTINS[self.operator].fold
        return bool(fold and fold(found, self.value))


def judged_tests(program: Program) -> list[Expr]:
    """The tests in rules, steps and `until`. A report asks about one value on purpose."""
    parts = [part for rule in program.rules() for part in program.contents.of[rule.entry]]
    for scenario in program.scenarios.values():
        parts += tree.walk([*tree.expressions_in(scenario.all_steps), scenario.until])
    return [part for part in parts if part.type is BOOL]


def thresholds(ranges: Ranges, test: Expr) -> Iterator[Threshold]:
    """A comparison, or one for each value that `in` names."""
    if not isinstance(test, Operation):
        return
    match test.operator, test.operands:
        case "in", [subject, Operation(operator="list", operands=items)]:
            sides = [(subject, "==", item) for item in items]
        case "in", [subject, Operation(operator="..", operands=[low, high])]:
            sides = [(subject, ">=", low), (subject, "<=", high)]
        case operator, [left, right] if operator in COMPARISONS:
            sides = [(left, operator, right), (right, MIRRORED.get(operator, operator), left)]
        case _:
            return
    for subject, operator, other in sides:
        value = ranges.of(other).only
        if value is not None and ranges.of(subject).only is None:
            yield Threshold(subject, operator, value, test.span)


def spelling(expr: Expr) -> str:
    return "".join(expr.span.text.split())


def as_change(step: tree.Assign) -> tuple[str, Expr]:
    """Its operator and amount, with `x = x + 3` read as `x += 3`."""
    match step:
        case tree.Assign(place, "=", Operation(operator="+" | "-" as sign, operands=[left, right])):
            if spelling(left) == spelling(place):
                return sign, right
    return step.operator, step.value


def near(found: Iterable[Threshold], spread: ValueSet) -> list[Any]:
    """The values at these thresholds and beside them that their subject may have, in order."""
    values = sorted({each.value + step for each in found for step in (-1, 0, 1)})
    return [v for v in values if spread.low <= v <= spread.high and v in (spread.points or [v])]

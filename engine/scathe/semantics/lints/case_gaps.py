"""Cases with no last one for the rest, which cover all but one value between them."""

from collections.abc import Iterator
from typing import Any

from scathe.diagnostics import Problems
from scathe.semantics import tree
from scathe.semantics.display import show
from scathe.semantics.lints.thresholds import MIRRORED, near, spelling, thresholds
from scathe.semantics.program import Program
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.tree import Expr
from scathe.support.wording import shortened

_CASE_WORK = 10_000


def check_case_gaps(program: Program, ranges: Ranges, problems: Problems) -> None:
    for branch in program.contents.steps(tree.Branch):
        tests = [case.test for case in branch.cases if case.test]
        if len(tests) == len(branch.cases) > 1 and (
            missed := _missed_value(ranges, tests) or _missed_tie(ranges, tests)
        ):
            fix = "widen a case with '<=' or '>=', or add one for it, even with 'do: []'"
            problems.warning("case-gap", f"no case is for {missed}", tests[0].span, fix)


def _missed_value(ranges: Ranges, tests: list[Expr]) -> str:
    leaves = {leaf: list(thresholds(ranges, leaf)) for leaf in _leaves(tests)}
    bounds = [bound for each in leaves.values() for bound in each]
    if not all(leaves.values()) or len({spelling(bound.subject) for bound in bounds}) != 1:
        return ""
    subject = bounds[0].subject
    is_ranged = any(bound.operator in MIRRORED for bound in bounds)
    if not is_ranged or "roll" in map(tree.operator_of, tree.walk([subject])):
        return ""

    def holds(test: Expr, value: Any) -> bool:
        if test in leaves:
            is_range = tree.operator_of([*test.parts()][-1]) == ".."
            return (all if is_range else any)(bound.holds(value) for bound in leaves[test])
        found = [holds(part, value) for part in test.parts()]
        return {"and": all(found), "or": any(found)}.get(tree.operator_of(test), not found[0])

    values = near(bounds, ranges.of(subject))
    if len(values) * len(bounds) > _CASE_WORK:
        return ""
    missed = [value for value in values if not any(holds(test, value) for test in tests)]
    if len(missed) != 1 or missed[0] in (values[0], values[-1]):
        return ""
    return f"'{shortened(subject.span.text)}' being {show(missed[0], subject.type)}"


def _missed_tie(ranges: Ranges, tests: list[Expr]) -> str:
    """`a > b` and `a < b`, however each is turned."""
    if len(tests) != 2 or not all(tree.operator_of(test) in ("<", ">") for test in tests):
        return ""
    rising = [[*test.parts()][:: 1 if tree.operator_of(test) == "<" else -1] for test in tests]
    (low, high), swapped = rising
    if [*map(spelling, (high, low))] != [*map(spelling, swapped)]:
        return ""
    is_known = any(ranges.of(side).only is not None for side in (low, high))
    if is_known or "roll" in map(tree.operator_of, tree.walk(tests)):
        return ""
    return f"a tie between '{shortened(low.span.text)}' and '{shortened(high.span.text)}'"


def _leaves(tests: list[Expr]) -> Iterator[Expr]:
    for test in tests:
        is_logic = tree.operator_of(test) in ("and", "or", "not")
        yield from _leaves([*test.parts()]) if is_logic else [test]

"""Two tests of the same dice, which could be meant for one roll or for two."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from scathe.diagnostics import Diagnostic, Problems
from scathe.semantics import tree
from scathe.semantics.flow.dependencies import ROLLS, effects_of
from scathe.semantics.lints.thresholds import near, spelling, thresholds
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.tree import Expr
from scathe.support.wording import shortened

# How two tests must be able to come out on one throw, for neither to be idle.
_ONE_THROW = {
    "cases": {(False, True)},
    "or": {(True, False), (False, True)},
    "and": {(True, True), (True, False), (False, True)},
}


def check_rolled_twice(ranges: Ranges, tests: list[Expr], problems: Problems) -> None:
    pairs = [
        ("cases", *pair)
        for branch in ranges.program.contents.steps(tree.Branch)
        for pair in pairwise(case.test for case in branch.cases if case.test)
    ]
    for joined in (*pairs, *_joined_tests(tests)):
        if twice := _tested_twice(ranges, *joined):
            first, error = twice
            fix = f"name one roll with 'let roll = {shortened(first.span.text)}' and test that"
            fix += ", or give each its own 'let'"
            ranges.program.refuse(first, replace(error, fix=fix), problems)


def check_typed_rolls(expr: Expr, ranges: Ranges, problems: Problems) -> None:
    """For an expression that is asked by itself, and so has no `let`."""
    for joint, *tests in _joined_tests(tree.walk([expr])):
        if twice := _tested_twice(ranges, joint, *tests):
            dice, (one, other) = twice[0].span.text, (test.span.text for test in tests)
            single = f" {joint} ".join(each.replace(dice, "roll", 1) for each in (one, other))
            both = f"{'all' if joint == 'and' else 'any'}([{one}, {other}])"
            fix = f"for one roll, write any({single} for roll in [{dice}]); for two, write {both}"
            problems.add(replace(twice[1], fix=fix))


def _joined_tests(parts: Iterable[Expr]) -> Iterator[tuple[str, Expr, Expr]]:
    for part in parts:
        if (joint := tree.operator_of(part)) in ("and", "or"):
            left, right = part.parts()
            yield joint, tree.chain(left, joint)[-1], tree.chain(right, joint)[0]


def _tested_twice(
    ranges: Ranges, joint: str, earlier: Expr, later: Expr
) -> tuple[Expr, Diagnostic] | None:
    """Two tests of the same dice, each of which would also make sense of a single throw."""
    sides = list(thresholds(ranges, earlier)), list(thresholds(ranges, later))
    if any(len(bounds) != 1 for bounds in sides):
        return None
    (first,), (second,) = sides
    dice = second.subject
    if spelling(first.subject) != spelling(dice) or ROLLS not in effects_of(ranges.program, dice):
        return None
    values = near((first, second), ranges.of(dice))
    seen = {(first.holds(each), second.holds(each)) for each in values}
    if not seen >= _ONE_THROW[joint]:
        return None
    message = f"'{shortened(dice.span.text)}' is tested twice here, so it could be one roll or two"
    return first.subject, Diagnostic("rolled-twice", message, dice.span, related=first.subject.span)

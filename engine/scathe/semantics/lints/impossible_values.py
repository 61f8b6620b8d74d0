"""Values that cannot work, and tests that always come out the same."""

from dataclasses import replace

from scathe.diagnostics import Problems, ScatheError
from scathe.semantics import tree
from scathe.semantics.flow.dependencies import ROLLS, effects_of
from scathe.semantics.inference.builtins import COMPARISONS
from scathe.semantics.lints.exploded_counts import check_count
from scathe.semantics.program import Program, Start, slot_parts
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.tree import Expr, Operation, Slot
from scathe.semantics.types import BOOL, INT, UNKNOWN
from scathe.support.wording import shortened


def check_values(program: Program, ranges: Ranges, problems: Problems) -> None:
    slots = [*program.constants.values(), *program.fields.values()]
    for expr in (
        *tree.walk_for(Operation, slot_parts(*slots)),
        *program.contents.expressions(Operation),
    ):
        check_operation(expr, ranges, problems)
        if expr.operator in COMPARISONS:
            _check_test(expr, ranges, problems)
    for branch in tree.steps_of(tree.Branch, *program.step_lists()):
        for case in branch.cases:
            if isinstance(case.test, tree.Literal) and case.test.type is BOOL:
                _always(case.test, case.test.value, problems)
    for slot in [*slots, *program.inputs()]:
        _check_bounds(slot, slot.default, ranges, problems)
    for start in program.starts():
        for name, value in start.levels.items():
            if level := program.conditions[name].level:
                _check_bounds(level, value, ranges, problems)
        for name, value in start.values.items():
            field = program.fields[name]
            low, high = (_at_start(program, start, bound) for bound in (field.low, field.high))
            _check_bounds(field._replace(low=low, high=high), value, ranges, problems)


def _at_start(program: Program, start: Start, bound: Expr | None) -> Expr | None:
    """A bound that is just another field is, to begin with, that field's starting value."""
    if isinstance(bound, tree.Field) and bound.name in program.sheet:
        return program.starting_value(start, bound.name)
    return bound


def _check_held(dice: Operation, ranges: Ranges, problems: Problems) -> None:
    """A bonus is worked out once, so dice in it would not be rolled afresh."""
    for part in dice.operands:
        if part.type is INT and ROLLS in effects_of(ranges.program, part):
            message = f"'{shortened(part.span.text)}' would be rolled once, not at each use"
            fix = "hold dice added to a number, as in 2d6 + 1, and do the rest where they are used"
            problems.error("dice", message, part.span, fix)


def check_operation(expr: Operation, ranges: Ranges, problems: Problems) -> None:
    check_count(expr, ranges, problems)
    if expr.operator == "dice_sum":
        _check_held(expr, ranges, problems)
    if expr.operator in (*tree.THROWS, "dice_sum"):
        try:
            ranges.dice.pools(expr if expr.operator == "dice_sum" else expr.operands[0])
        except ScatheError as error:
            if error.diagnostics[0].code != "exploded-count":  # that one lets the file load
                problems.add(replace(error.diagnostics[0], span=expr.span))
    elif expr.operator in ("/", "mod"):
        divisor = expr.operands[1]
        # A constant of 0 may be guarded by an `if`; a written 0 is never meant.
        if isinstance(divisor, tree.Literal) and divisor.value == 0:
            problems.error("arithmetic", "this divides by zero", divisor.span, "change the divisor")


def _check_bounds(slot: Slot, value: Expr | None, ranges: Ranges, problems: Problems) -> None:
    if value is None or value.type is UNKNOWN or not (slot.low or slot.high):
        return
    spread, name = ranges.of_each(value), slot.variable.name
    for bound, word in ((slot.low, "min"), (slot.high, "max")):
        limit = ranges.of_each(bound) if bound else None
        if (
            bound
            and limit
            and (spread.high < limit.low if word == "min" else spread.low > limit.high)
        ):
            side = "below" if word == "min" else "above"
            message = f"this puts '{name}' {side} its {word} of {shortened(bound.span.text)}"
            fix = "give it a 'default'" if value.span == slot.variable.span else "change the value"
            problems.error("out-of-bounds", message, value.span, f"{fix}, or the {word}")


def _check_test(test: Operation, ranges: Ranges, problems: Problems) -> None:
    result = ranges.of(test).only
    if result is None:
        return
    parts = list(tree.walk([test]))
    if any(part.type is UNKNOWN for part in parts):
        return
    # A test that a designer's setting decides is a switch, not a mistake.
    uses = [part for part in parts if isinstance(part, tree.Use | tree.Local)]
    rolls = any(tree.operator_of(part) in tree.ROLLING for part in parts)
    if any(ranges.of(use).only is not None for use in uses) and not rolls:
        return
    _always(test, result, problems)


def _always(test: Expr, result: object, problems: Problems) -> None:
    message = f"'{shortened(test.span.text)}' is always {'true' if result else 'false'}"
    problems.warning(
        "constant-test", message, test.span, "check its numbers against the dice and bounds"
    )

"""Tests for one exact value that miss it: a counter jumps past it, or a d20 has modifiers."""

from collections import defaultdict
from collections.abc import Iterator
from math import gcd
from typing import Any, NamedTuple

from scathe.diagnostics import Problems, Span
from scathe.semantics import tree, types
from scathe.semantics.inference.builtins import COMPARISONS
from scathe.semantics.lints.thresholds import (
    Threshold,
    as_change,
    thresholds,
)
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.tree import Expr, Operation, Slot, Variable
from scathe.support.wording import shortened

_NATURAL = 20  # the die whose highest and lowest faces games single out
_DEPTH = 30  # how many names are followed back to their values
Counter = str | Variable  # a sheet field, a condition's level or a local name


class Increment(NamedTuple):
    operator: str
    value: Expr
    span: Span


def _counter(place: Expr) -> Counter | None:
    match place:
        case (
            tree.Field(name=name) | Operation(operator="index", operands=[tree.Field(name=name), _])
        ):
            return name
        case tree.Level(name=name):
            return name
        case tree.Local(variable=variable):
            return variable
    return None


def check_exact_tests(ranges: Ranges, tests: list[Expr], problems: Problems) -> None:
    _ExactTests(ranges, tests, problems).check()


class _ExactTests:
    def __init__(self, ranges: Ranges, tests: list[Expr], problems: Problems) -> None:
        program = ranges.program
        self.program, self.ranges, self.problems = program, ranges, problems
        self.usual = Ranges(program, usual=True)
        self.thresholds = [each for test in tests for each in thresholds(ranges, test)]
        self.tests: dict[object, set[tuple[str, Any]]] = defaultdict(set)
        for bound in self.thresholds:
            self.tests[_counter(bound.subject)].add((bound.operator, bound.value))
        self.changes: dict[Counter | None, list[Increment]] = defaultdict(list)
        for step in program.contents.steps(tree.Assign):
            span = step.place.span.through(step.value.span)
            self.changes[_counter(step.place)].append(Increment(*as_change(step), span))
        self.slots = program.sheet | {n: c.level for n, c in program.conditions.items() if c.level}
        for gain in program.contents.steps(tree.Signal):
            levels = program.ruleset.conditions[gain.name].levels if gain.verb == "gain" else None
            if levels and levels.stack == "sum":
                by = gain.level or tree.Literal(types.INT, gain.span, 1)
                self.changes[gain.name].append(Increment("+", by, gain.span))
        self._throws: dict[Expr, str] = {}

    def check(self) -> None:
        judged: dict[object, tuple[Increment, int] | None] = {}
        for bound in self.thresholds:
            if bound.operator not in ("==", "!=") or bound.subject.type is not types.INT:
                continue
            if bound.value in (1, _NATURAL) and self._throw(bound.subject) == "modified":
                self._warn_of_total(bound)
            elif counter := _counter(bound.subject):
                if (key := (counter, bound.value)) not in judged:
                    judged[key] = self._jump(counter, bound.value)
                if jump := judged[key]:
                    self._warn_of_jump(bound, *jump)

    def _looks_past(self, counter: Counter | None, value: int, way: int) -> bool:
        """Whether another test tells this value from the next, so that passing it is foreseen."""
        strict, loose = (">", ">=") if way > 0 else ("<", "<=")
        telling = {(strict, value), (loose, value + way), ("==", value + way)}
        return counter is not None and bool(telling & self.tests[counter])

    def _jump(self, counter: Counter, target: int) -> tuple[Increment, int] | None:
        """A step that can carry a counter from short of the target to past it, and which way."""
        origin = self.slots.get(counter) if isinstance(counter, str) else counter.origin
        first, low, high = origin[1:] if isinstance(origin, Slot) else (origin, None, None)
        start = self.usual.of_each(first).only if first else None
        if start is None or start == target:
            return None
        way, stop = (1, high) if start < target else (-1, low)
        if self._looks_past(counter, target, way):
            return None
        if stop and self.usual.of_each(stop).only == target:
            return None
        stride, jumps = 0, []
        for change in self.changes[counter]:
            amount, sign = self.ranges.of(change.value), {"+": 1, "-": -1}.get(change.operator, 0)
            moved = 1 if amount.only is None else amount.only - (0 if sign else start)
            stride = gcd(stride, 1 if change.operator == "*" else int(moved))
            # An amount that reads the counter is taken to stop where it should.
            is_measured = counter in map(_counter, tree.walk([change.value]))
            if sign and max(sign * way * end for end in amount[:2]) > 1 and not is_measured:
                jumps.append((change, amount))
        lands = (target - start) % (stride or 1) == 0
        missing = (step for step, by in jumps if not (lands and abs(by.only or 0) == stride))
        return next(((step, way) for step in missing), None)

    def _warn_of_jump(self, test: Threshold, jump: Increment, way: int) -> None:
        subject, step = shortened(test.subject.span.text), shortened(jump.span.text)
        sign, bound = (">=", "max") if way > 0 else ("<=", "min")
        sign = sign if test.operator == "==" else COMPARISONS[sign].opposite
        step = "a gain" if isinstance(test.subject, tree.Level) else f"'{step}'"
        message = f"{step} can take '{subject}' past {test.value} without landing on it"
        fix = f"write '{subject} {sign} {test.value}', or stop it there with a '{bound}'"
        self.problems.warning("jumped-test", message, test.span, fix, related=jump.span)

    def _throw(self, expr: Expr, depth: int = 0) -> str:
        """`natural` for the face of one d20, `modified` for a sum that holds one, or nothing."""
        if expr not in self._throws:
            self._throws[expr] = ""
            found = set(self._throws_in(expr, depth + 1)) if depth < _DEPTH else set()
            self._throws[expr] = "modified" if "modified" in found else max(found, default="")
        return self._throws[expr]

    def _throws_in(self, expr: Expr, depth: int) -> Iterator[str]:
        sources: list[Expr] = []
        match expr:
            case Operation(operator="roll", operands=[dice]):
                count, lowest, highest = self.ranges.dice.pool_limits(dice)
                yield "natural" * ((count.high, lowest, highest) == (1, 1, _NATURAL))
            case Operation(operator="+" | "-" as sign, operands=[left, right]):
                for die, other in [(left, right), (right, left)][: 1 + (sign == "+")]:
                    kind = self._throw(die, depth)
                    # To take a modifier off a total again is one way to get the face.
                    if sign == "-" and kind == "modified" and _counter(die):
                        continue
                    yield kind and (kind if self.ranges.of(other).only == 0 else "modified")
            case Operation(operator="if" | "min" | "max"):
                sources = list(expr.operands[expr.operator == "if" :])
            case tree.Use(kind="formula", name=name) if name in self.program.formulas:
                sources = [self.program.formulas[name].value]
            case tree.Local(variable=Variable(role="input") as variable):
                sources = self.program.contents.arguments.get(variable, [])
            case tree.Local(variable=Variable(role="let") as variable):
                if variable.origin and not isinstance(variable.origin, Slot):
                    kind = self._throw(variable.origin, depth)
                    earlier = (c for c in self.changes[variable] if c.span.end <= expr.span.start)
                    is_moved = any(change.operator != "=" for change in earlier)
                    yield kind and ("modified" if is_moved else kind)
        yield from (self._throw(source, depth) for source in sources)

    def _warn_of_total(self, test: Threshold) -> None:
        if not self._looks_past(_counter(test.subject), test.value, -1 if test.value == 1 else 1):
            subject = shortened(test.subject.span.text)
            message = f"'{subject}' has modifiers in it, so this is no natural {test.value}"
            fix = f"name the die by itself, as in 'let die = d20', and test 'die == {test.value}'"
            self.problems.warning("modified-natural", message, test.span, fix)

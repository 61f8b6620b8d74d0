"""Tests that miss what they were meant to catch, as published games' tests have."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from math import gcd
from typing import Any, NamedTuple

from scathe.diagnostics import Diagnostic, Problems, Span
from scathe.semantics import tree, types
from scathe.semantics.display import show
from scathe.semantics.flow.dependencies import ROLLS, effects_of
from scathe.semantics.inference.builtins import BUILTINS, COMPARISONS
from scathe.semantics.program import Program
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.tree import Expr, Operation, Slot, Variable
from scathe.semantics.value_sets import ValueSet
from scathe.support.wording import shortened

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_NATURAL = 20  # the die whose highest and lowest faces games single out
_CASE_WORK = 10_000
_DEPTH = 30  # how many names are followed back to their values
# How two tests must be able to come out on one throw, for neither to be idle.
_ONE_THROW = {
    "cases": {(False, True)},
    "or": {(True, False), (False, True)},
    "and": {(True, True), (True, False), (False, True)},
}

Counter = str | Variable  # a sheet field, a condition's level or a local name


class Bound(NamedTuple):
    """`subject operator value`, where the value is known before play."""

    subject: Expr
    operator: str
    value: Any
    span: Span

    def holds(self, found: Any) -> bool:
        fold = BUILTINS[self.operator].fold
        return bool(fold and fold(found, self.value))


class Increment(NamedTuple):
    operator: str
    value: Expr
    span: Span


def check_pitfalls(program: Program, ranges: Ranges, problems: Problems) -> None:
    _Pitfalls(program, ranges, problems).check()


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
    sides = list(_bounds(ranges, earlier)), list(_bounds(ranges, later))
    if any(len(bounds) != 1 for bounds in sides):
        return None
    (first,), (second,) = sides
    dice = second.subject
    if _spelling(first.subject) != _spelling(dice) or ROLLS not in effects_of(ranges.program, dice):
        return None
    near = {bound.value + step for bound in (first, second) for step in (-1, 0, 1)}
    spread = ranges.of(dice)
    seen = {(first.holds(each), second.holds(each)) for each in near if _may_be(spread, each)}
    if not seen >= _ONE_THROW[joint]:
        return None
    message = f"'{shortened(dice.span.text)}' is tested twice here, so it could be one roll or two"
    return first.subject, Diagnostic("rolled-twice", message, dice.span, related=first.subject.span)


def _bounds(ranges: Ranges, test: Expr) -> Iterator[Bound]:
    """A comparison, or one for each value that `in` names."""
    match tree.operator_of(test), tuple(test.parts()):
        case "in", [subject, Operation(operator="list", operands=items)]:
            sides = [(subject, "==", item) for item in items]
        case "in", [subject, Operation(operator="..", operands=[low, high])]:
            sides = [(subject, ">=", low), (subject, "<=", high)]
        case operator, [left, right] if operator in COMPARISONS:
            sides = [(left, operator, right), (right, _MIRRORED.get(operator, operator), left)]
        case _:
            return
    for subject, operator, other in sides:
        value = ranges.of(other).only
        if value is not None and ranges.of(subject).only is None:
            yield Bound(subject, operator, value, test.span)


def _spelling(expr: Expr) -> str:
    return "".join(expr.span.text.split())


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


class _Pitfalls:
    def __init__(self, program: Program, ranges: Ranges, problems: Problems) -> None:
        self.program, self.ranges, self.problems = program, ranges, problems
        self.usual = Ranges(program, usual=True)
        scenarios = program.scenarios.values()
        self.lists = [*program.step_lists(), *(s.all_steps for s in scenarios)]
        # A report asks about one value on purpose, so only the rules and `until` are judged.
        roots = [root for rule in program.rules() for root in rule.roots()]
        roots += [root for s in scenarios for root in tree.expressions_in(s.all_steps)]
        roots += [scenario.until for scenario in scenarios]
        self.parts = list(tree.walk(roots))
        self.bounds = [bound for test in self.parts for bound in _bounds(self.ranges, test)]
        self.tests: dict[object, set[tuple[str, Any]]] = defaultdict(set)
        for bound in self.bounds:
            self.tests[_counter(bound.subject)].add((bound.operator, bound.value))
        self.changes: dict[Counter | None, list[Increment]] = defaultdict(list)
        for place, operator, value in tree.steps_of(tree.Assign, *self.lists):
            span = place.span.through(value.span)
            match value:  # `x = x + 3` is `x += 3`
                case Operation(operator="+" | "-" as sign, operands=[left, right]) if (
                    operator == "="
                ):
                    if _spelling(left) == _spelling(place):
                        operator, value = sign, right
            self.changes[_counter(place)].append(Increment(operator, value, span))
        self.slots = program.sheet | {n: c.level for n, c in program.conditions.items() if c.level}
        for step in tree.steps_of(tree.Signal, *self.lists):
            levels = program.ruleset.conditions[step.name].levels if step.verb == "gain" else None
            if levels and levels.stack == "sum":
                by = step.level or tree.Literal(types.INT, step.span, 1)
                self.changes[step.name].append(Increment("+", by, step.span))
        self.arguments: dict[Variable, list[Expr]] = defaultdict(list)
        for use in tree.walk_for(tree.Use, roots):
            for at, value in use.arguments:
                self.arguments[program.names.signature(use.name).inputs[at][1]].append(value)
        self._throws: dict[Expr, str] = {}

    def check(self) -> None:
        judged: dict[object, tuple[Increment, int] | None] = {}
        for bound in self.bounds:
            if bound.operator not in ("==", "!=") or bound.subject.type is not types.INT:
                continue
            if bound.value in (1, _NATURAL) and self._throw(bound.subject) == "modified":
                self._warn_of_total(bound)
            elif counter := _counter(bound.subject):
                if (key := (counter, bound.value)) not in judged:
                    judged[key] = self._jump(counter, bound.value)
                if jump := judged[key]:
                    self._warn_of_jump(bound, *jump)
        for branch in tree.steps_of(tree.Branch, *self.lists):
            tests = [case.test for case in branch.cases if case.test]
            if len(tests) == len(branch.cases) > 1:
                self._check_cases(tests)
            for pair in pairwise(tests):
                self._check_throws("cases", *pair)
        for joined in _joined_tests(self.parts):
            self._check_throws(*joined)

    def _check_throws(self, joint: str, earlier: Expr, later: Expr) -> None:
        if twice := _tested_twice(self.ranges, joint, earlier, later):
            first, error = twice
            roll = shortened(first.span.text)
            fix = (
                f"name one roll with 'let roll = {roll}' and test that, or give each its own 'let'"
            )
            self.program.refuse(first, replace(error, fix=fix), self.problems)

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

    def _warn_of_jump(self, test: Bound, jump: Increment, way: int) -> None:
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
                sources = self.arguments[variable]
            case tree.Local(variable=Variable(role="let") as variable):
                if variable.origin and not isinstance(variable.origin, Slot):
                    kind = self._throw(variable.origin, depth)
                    earlier = (c for c in self.changes[variable] if c.span.end <= expr.span.start)
                    is_moved = any(change.operator != "=" for change in earlier)
                    yield kind and ("modified" if is_moved else kind)
        yield from (self._throw(source, depth) for source in sources)

    def _warn_of_total(self, test: Bound) -> None:
        if not self._looks_past(_counter(test.subject), test.value, -1 if test.value == 1 else 1):
            subject = shortened(test.subject.span.text)
            message = f"'{subject}' has modifiers in it, so this is no natural {test.value}"
            fix = f"name the die by itself, as in 'let die = d20', and test 'die == {test.value}'"
            self.problems.warning("modified-natural", message, test.span, fix)

    def _check_cases(self, tests: list[Expr]) -> None:
        """Cases with no last one for the rest, which cover all but one value between them."""
        missed = self._missed_value(tests) or self._missed_tie(tests)
        if missed:
            fix = "widen a case with '<=' or '>=', or add one for it, even with 'do: []'"
            self.problems.warning("case-gap", f"no case is for {missed}", tests[0].span, fix)

    def _missed_value(self, tests: list[Expr]) -> str:
        leaves = {leaf: list(_bounds(self.ranges, leaf)) for leaf in _leaves(tests)}
        bounds = [bound for each in leaves.values() for bound in each]
        if not all(leaves.values()) or len({_spelling(bound.subject) for bound in bounds}) != 1:
            return ""
        subject = bounds[0].subject
        spread = self.ranges.of(subject)
        is_ranged = any(bound.operator in _MIRRORED for bound in bounds)
        if not is_ranged or "roll" in map(tree.operator_of, tree.walk([subject])):
            return ""

        def holds(test: Expr, value: Any) -> bool:
            if test in leaves:
                is_range = tree.operator_of([*test.parts()][-1]) == ".."
                return (all if is_range else any)(bound.holds(value) for bound in leaves[test])
            found = [holds(part, value) for part in test.parts()]
            return {"and": all(found), "or": any(found)}.get(tree.operator_of(test), not found[0])

        near = sorted({bound.value + step for bound in bounds for step in (-1, 0, 1)})
        near = [value for value in near if _may_be(spread, value)]
        if len(near) * len(bounds) > _CASE_WORK:
            return ""
        missed = [value for value in near if not any(holds(test, value) for test in tests)]
        if len(missed) != 1 or missed[0] in (near[0], near[-1]):
            return ""
        return f"'{shortened(subject.span.text)}' being {show(missed[0], subject.type)}"

    def _missed_tie(self, tests: list[Expr]) -> str:
        """`a > b` and `a < b`, however each is turned."""
        if len(tests) != 2 or not all(tree.operator_of(test) in ("<", ">") for test in tests):
            return ""
        rising = [[*test.parts()][:: 1 if tree.operator_of(test) == "<" else -1] for test in tests]
        (low, high), swapped = rising
        if [*map(_spelling, (high, low))] != [*map(_spelling, swapped)]:
            return ""
        is_known = any(self.ranges.of(side).only is not None for side in (low, high))
        if is_known or "roll" in map(tree.operator_of, tree.walk(tests)):
            return ""
        return f"a tie between '{shortened(low.span.text)}' and '{shortened(high.span.text)}'"


def _leaves(tests: list[Expr]) -> Iterator[Expr]:
    for test in tests:
        is_logic = tree.operator_of(test) in ("and", "or", "not")
        yield from _leaves([*test.parts()]) if is_logic else [test]


def _may_be(spread: ValueSet, value: Any) -> bool:
    return bool(spread.low <= value <= spread.high and value in (spread.points or [value]))

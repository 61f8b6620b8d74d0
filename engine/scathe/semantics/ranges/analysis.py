"""Range analysis: what an expression can give, from dice, constants and declared bounds."""

from collections.abc import Iterable
from itertools import product
from math import inf, prod
from typing import Any

from scathe.diagnostics import ScatheError
from scathe.semantics import tree, types
from scathe.semantics.dice.distributions import TooLarge, bounds, distribution
from scathe.semantics.inference.builtins import BUILTINS, COMPARISONS, Builtin
from scathe.semantics.inference.dice_functions import COUNTS
from scathe.semantics.program import Program, Term
from scathe.semantics.ranges.dice import CASES, DiceRanges
from scathe.semantics.tree import Expr, Operation, Slot
from scathe.semantics.types import BOOL, INT, NUMBER, Type
from scathe.semantics.value_sets import (
    ANY,
    LISTED,
    ValueSet,
    independent,
    is_dense,
    of_points,
    pointwise,
    union,
)
from scathe.support import limits
from scathe.syntax.dice import Pool

_DEPTH = 100
_WORK = 300_000
_LARGEST: int = 10**limits.DIGITS


class Ranges:
    """With `usual`, everything but the dice has its default, and the chances are meaningful."""

    def __init__(self, program: Program, usual: bool = False) -> None:
        self.program = program
        self.usual = usual
        self._known: dict[Expr, ValueSet] = {}
        self._bound: dict[tree.Variable, ValueSet] = {}
        self._pools: dict[Pool, ValueSet] = {}
        self._depth = 0
        self._work = _WORK

    @property
    def dice(self) -> DiceRanges:
        return DiceRanges(self.program, self.usual, self.of)

    def given(self, inputs: Iterable[Slot]) -> "Ranges":
        """Takes it that a scenario's inputs have their defaults."""
        for slot in inputs:
            if slot.default and not slot.variable.written:
                self._bound[slot.variable] = self.of(slot.default)
        return self

    def take(self, slot: Slot, given: ValueSet) -> ValueSet:
        """Takes it that an input is given one of these values, and gives those that it accepts."""
        own = self._slot(slot, slot.variable) if _is_countable(slot.variable.type) else ANY
        low, high = max(given.low, own.low), min(given.high, own.high)
        found = ValueSet(low, high, whole=own.whole) if low <= high else own
        if not slot.variable.written:
            self._bound[slot.variable] = found
        return found

    def in_rounds(self, roots: Iterable[Expr | None], most: float) -> None:
        """Takes it that these are worked out in one of so many rounds, or for 0 before any."""
        for expr in tree.walk(roots):
            if tree.operator_of(expr) == tree.ROUND_NUMBER:
                self._known[expr] = ValueSet(min(1, most), most)

    def of(self, expr: Expr) -> ValueSet:
        if expr not in self._known:
            self._known[expr] = _of_type(expr.type)
            if self._depth < _DEPTH and _is_countable(expr.type):
                self._depth += 1
                found = self._work_out(expr)
                self._depth -= 1
                if found and _is_small(found.low) and _is_small(found.high):
                    self._known[expr] = found
        return self._known[expr]

    def _afford(self, parts: list[ValueSet]) -> bool:
        work = prod(part.size for part in parts)
        # Each expression earns a little more, so that a long file is judged like a short one.
        self._work += 50
        if work > min(10 * LISTED, self._work):
            return False
        self._work -= int(work)
        return True

    def _work_out(self, expr: Expr) -> ValueSet | None:
        match expr:
            case tree.Literal():
                return of_points({expr.value: 1.0}, True)
            case Operation():
                return self._operation(expr)
            case tree.Local():
                return self._bound.get(expr.variable) or self._local(expr.variable)
            case tree.Field():
                field = self.program.fields.get(expr.name)
                return field and self._slot(field, expr.name)
            case tree.Use():
                return self._use(expr)
            case tree.Holds():
                points = {0: 1.0} if self.usual else {0: 0.5, 1: 0.5}
                return of_points(points, True, frozenset([expr.name]))
            case tree.Level():
                held = self.program.conditions.get(expr.name)
                spread = held and held.level and self._slot(held.level, expr.name)
                if spread and not self.usual:  # one that is only implied is at 1, whatever its max
                    return spread._replace(high=max(1, spread.high))
                return spread
            case tree.Member(owner=tree.Use(name=table)):
                return self._column(table, expr.name)
        return None

    def _use(self, use: tree.Use) -> ValueSet | None:
        program = self.program
        if use.kind == "constant" and use.name in program.constants:
            value = program.constants[use.name].default
            return self.of(value) if value else None
        if use.kind == "formula" and use.name in program.formulas:
            spread = self.of(program.formulas[use.name].value)
            # Its arguments may be narrower than its inputs' bounds.
            return spread._replace(sure=spread.sure and not program.formulas[use.name].inputs)
        if use.kind == "modifier" and use.name in program.modifiers:
            return self._modifier(use)
        return self._column(use.name, "value")

    def _column(self, name: str, column: str) -> ValueSet | None:
        table = self.program.tables.get(name)
        if not table or not table.rows or column not in table.rows[0].cells or self.usual:
            return None
        cells = [self.of(row.cells[column]) for row in table.rows[:LISTED]]
        return union(cells, [1.0] * len(cells), False) if len(table.rows) < LISTED else None

    def _modifier(self, use: tree.Use) -> ValueSet:
        modifier = self.program.modifiers[use.name]
        zero = of_points({0: 1.0}, True)
        free = [term for term in modifier.terms if not term.kind]
        always = [self.of(t.value) for t in free if not t.when and not t.condition]
        always += self._kinds(modifier.terms, zero)
        others = [self.of(t.value) for t in free if t.when or t.condition]
        others = [] if self.usual else others
        function = BUILTINS[{"sum": "+", "highest": "max", "lowest": "min"}[modifier.entry.stack]]
        total = always[0] if always else zero
        for term in always[1:]:
            total = self._apply(function, [total, term])
        for term in others:
            stacked = self._apply(function, [total, term])
            alone = [] if always or modifier.entry.stack == "sum" else [term]
            total = union([total, stacked, *alone], [1.0] * (2 + len(alone)), False)
        return total

    def _kinds(self, terms: tuple[Term, ...], zero: ValueSet) -> list[ValueSet]:
        """The bonus and the penalty of each kind."""
        counted: dict[tuple[str, str], ValueSet] = {}
        for term, end in product((term for term in terms if term.kind), ("max", "min")):
            value = self.of(term.value)
            if term.when or term.condition:
                value = zero if self.usual else union([zero, value], [1.0, 1.0], False)
            best = counted.get((term.kind, end), zero)
            counted[term.kind, end] = self._apply(BUILTINS[end], [best, value])
        return list(counted.values())

    def _local(self, variable: tree.Variable) -> ValueSet | None:
        match None if variable.written else variable.origin:
            case None:
                return None
            case Slot() as slot:
                return self._slot(slot, variable)
            case value if variable.role == "let":
                spread = self.of(value)
                return spread._replace(reads=spread.reads | {variable})
            case Operation(operator="..", operands=ends):
                first, last = map(self.of, ends)
                return ValueSet(first.low, last.high) if first.low <= last.high else None
        return None

    def _slot(self, slot: Slot, key: object) -> ValueSet:
        type_ = slot.variable.type
        whole = _of_type(types.each_of(type_))
        low = self.of_each(slot.low) if slot.low else whole
        high = self.of_each(slot.high) if slot.high else whole
        if self.usual:
            default = self.of_each(slot.default) if slot.default else ANY
            value = max(low.low, min(0, high.high)) if default.only is None else default.only
            return of_points({value: 1.0}, True)
        if low.low > high.high:
            return whole
        if slot.low and low.high > high.high and isinstance(key, str):
            # Where a field's bounds cross, its `min` wins.
            return ValueSet(low.low, low.high, None, False, frozenset([key]), whole.whole)
        return ValueSet(low.low, high.high, None, whole.whole, frozenset([key]), whole.whole)

    def of_each(self, expr: Expr) -> ValueSet:
        """As `of`, but for a `per` value it covers every member."""
        match expr:
            case Operation(operator="per"):
                each = [self.of(part) for part in dict.fromkeys(expr.operands)]
                return union(each, [1.0] * len(each), True)
            case tree.Field() if self._depth < _DEPTH and expr.name in self.program.fields:
                if expr not in self._known:
                    self._known[expr] = ANY._replace(whole=False)
                    self._depth += 1
                    self._known[expr] = self._slot(self.program.fields[expr.name], expr.name)
                    self._depth -= 1
                return self._known[expr]
        return self.of(expr)

    def _operation(self, expr: Operation) -> ValueSet | None:
        match expr.operator, expr.operands:
            case "roll", [dice]:
                return self._roll(dice)
            case "count", _ if self.usual:
                return of_points({0: 1.0}, True)
            case "index", [tree.Field(type=types.PerType()) as field, _]:
                return self.of_each(field)
            case "index", [whole, _] if tree.operator_of(_source(whole)) == "symbols":
                return ValueSet(0, inf)
            case "pick", [Operation(operator="list", operands=items)] if 0 < len(items) < LISTED:
                each = list(map(self.of, items))
                sure, reads = independent(each)
                return union(each, [1 / len(each)] * len(each), sure)._replace(reads=reads)
            case "index" | "pick" | "first" | "last" | "least" | "greatest", [whole, *key]:
                if (thrown := faces_of(whole)) and (expr.operator == "index" or not key):
                    return ValueSet(*self.dice.pool_limits(thrown)[1:])
            case "count_items", [whole, _]:
                thrown = faces_of(whole)
                return ValueSet(0, self.dice.pool_limits(thrown)[0].high if thrown else inf)
        builtin, parts = BUILTINS[expr.operator], [self.of(part) for part in expr.operands]
        if not builtin.fold and builtin.interval:
            return ValueSet(*builtin.interval(*parts), whole=expr.type is not NUMBER)
        if not builtin.fold and (definition := self.program.names.definitions.get(expr)):
            return self._defined(definition, parts)
        if not all(_is_countable(operand.type) for operand in expr.operands):
            return None
        if expr.operator == "if":
            test, *branches = parts
            if test.only is not None:
                return branches[not test.only]
            chance = test.listed().get(1, 0.5)
            sure = all(independent([test, branch])[0] for branch in branches)
            either = union(branches, [chance, 1 - chance], sure)
            return either._replace(reads=either.reads | test.reads)
        if expr.operator in COMPARISONS:
            return self._compare(expr.operator, *parts)
        return self._apply(builtin, parts) if builtin.fold else None

    def _defined(self, definition: tree.Definition, parts: list[ValueSet]) -> ValueSet:
        """The body is folded for each case, if they are few, since it may read a value twice."""
        (parameters, body), (sure, reads) = definition, independent(parts)
        if prod(part.size for part in parts) > CASES or not self._afford(parts):
            return self.of(body)._replace(sure=False, reads=reads)
        results, chances = [], []
        for case in product(*(part.listed().items() for part in parts)):
            inner = Ranges(self.program, self.usual)
            for parameter, (value, _) in zip(parameters, case, strict=True):
                inner._bound[parameter] = of_points({value: 1.0}, True)
            results.append(inner.of(body))
            chances.append(prod(chance for _, chance in case))
        return union(results, chances, sure)._replace(reads=reads)

    def _compare(self, name: str, left: ValueSet, right: ValueSet) -> ValueSet:
        compare = COMPARISONS[name].fold
        assert compare
        if self.usual and self._afford([left, right]):
            return pointwise(compare, [left, right])
        results = {compare(left.low, right.high), compare(left.high, right.low)}
        if name in ("==", "!="):
            apart = left.high < right.low or right.high < left.low
            for one, other in ((left, right), (right, left)):
                apart |= one.only is not None and one.only not in (other.points or [one.only])
            same = left.only is not None and left.only == right.only
            results = {compare(0, 1)} if apart else {compare(0, 0)} if same else {True, False}
        return of_points(dict.fromkeys(results, 0.5), *independent([left, right]))

    def _apply(self, builtin: Builtin, parts: list[ValueSet]) -> ValueSet:
        gapless = builtin.gapless and all(map(is_dense, parts))
        if builtin.fold and (self.usual or not gapless) and self._afford(parts):
            return pointwise(builtin.fold, parts)
        sure, reads = independent(parts)
        whole = builtin.result is INT or all(part.whole for part in parts)
        low, high = builtin.interval(*parts) if builtin.interval else ANY[:2]
        # Adding something without bounds fills every hole.
        endless = builtin.operator in ("+", "-") and any(
            p.whole and p[:2] == ANY[:2] for p in parts
        )
        sure = sure and whole and (endless or (gapless and not self.usual))
        return ValueSet(low, high, None, sure, reads, whole and builtin.result is not NUMBER)

    def _roll(self, expr: Expr) -> ValueSet | None:
        try:
            found = self.dice.pools(expr)
        except ScatheError:
            return None
        if found:
            inner = [
                self.of(p) for p in tree.walk([expr]) if isinstance(p, tree.Local | tree.Named)
            ]
            sure, reads = independent(part for part in inner if part.reads)
            each = [self._pool(pool) for pool in found]
            spread = each[0] if len(each) == 1 else union(each, [1 / len(each)] * len(each), sure)
            return spread._replace(reads=reads)
        if tree.operator_of(expr) not in COUNTS and any(
            part.type is types.DICE for part in tree.walk([expr])
        ):
            return None  # their bonus may be anything
        count, lowest, highest = self.dice.pool_limits(expr)
        low = lowest and (count.low if lowest > 0 else count.high) * lowest
        return ValueSet(low, highest and (count.high if highest > 0 else count.low) * highest)

    def _pool(self, pool: Pool) -> ValueSet:
        if pool not in self._pools:
            dense = pool.counted is None and all(
                d.kind != "tens" and not (d.depth or d.design or d.until) for _, d in pool.groups
            )
            self._pools[pool] = ValueSet(*bounds(pool), sure=dense)
            if self.usual or not dense:
                try:
                    weights = distribution(pool, min(self._work, _WORK) * 4)
                except TooLarge:
                    self._work = 0
                else:
                    total = sum(weights.values())
                    self._work = max(0, self._work - len(weights) * pool.size)
                    self._pools[pool] = of_points({v: w / total for v, w in weights.items()}, True)
        return self._pools[pool]


def _source(expr: Expr) -> Expr:
    """Past a `let` name that never changes."""
    match expr:
        case tree.Local(variable=tree.Variable(role="let", written=False, origin=origin)):
            return origin if isinstance(origin, Operation) else expr
    return expr


def faces_of(items: Expr) -> Expr | None:
    """The dice whose faces a list is."""
    match _source(items):
        case Operation(operator="faces", operands=(dice,)):
            return dice
    return None


def _is_countable(type_: Type) -> bool:
    return type_ in (INT, NUMBER, BOOL) or bool(types.members_of(type_))


def _is_small(end: Any) -> bool:
    return bool(abs(end) == inf or max(abs(end.numerator), end.denominator) < _LARGEST)


def _of_type(type_: Type) -> ValueSet:
    if members := types.members_of(type_):
        return ValueSet(0, len(members) - 1)
    return ANY if type_ is INT else ValueSet(0, 1) if type_ is BOOL else ValueSet(whole=False)

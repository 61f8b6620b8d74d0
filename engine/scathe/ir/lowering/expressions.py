"""Lowering expressions."""

from collections.abc import Callable
from functools import reduce
from typing import assert_never

from scathe.ir import checks, ops
from scathe.ir import primitives as p
from scathe.ir.lowering import dice, sides
from scathe.ir.lowering.builder import Builder
from scathe.ir.ops import ABSENT, FALSE, ONE, TRUE, ZERO, Const, Operand, Var
from scathe.ir.slots import ROUND_SLOT, SlotKey, field_slot
from scathe.model.ruleset import Row
from scathe.semantics import tree, types
from scathe.semantics.inference.builtins import COMPARISONS
from scathe.semantics.ranges.analysis import faces_of
from scathe.semantics.tree import Expr, Operation
from scathe.semantics.types import BOOL, INT, NUMBER, POOL, UNKNOWN, ListType, PerType, Type

# Few results from many rolls, so merging at once saves work.
_MERGING = {*COMPARISONS, "in", "floor", "ceil", "round", "min", "max", "clamp"}
# How each reduction takes in one more item, and what it starts from.
_REDUCTIONS = {
    "sum": (p.ADD, ZERO),
    "count": (p.ADD, ZERO),
    "any": (p.MAX, FALSE),
    "all": (p.MIN, TRUE),
    "least": (p.LOWEST, ABSENT),
    "greatest": (p.HIGHEST, ABSENT),
}
_Take = Callable[[Operand], None]


class Expressions(Builder):
    def value(self, expr: Expr) -> Operand:
        if self.outside is not None and not self.unit.branches(expr):
            # What does not roll is worked out before its group, which then depends on less.
            with self.into(self.outside):
                return self.value(expr)
        self.fail_if_refused(expr)
        if not self.unit.traced or expr.type is POOL:
            return self._untraced(expr)
        if isinstance(expr, tree.Literal | tree.Local | tree.Self):
            self.trace("leaf", Const(expr), value := self._untraced(expr))
            return value
        mark, method = self.mark(), "rolled" if tree.operator_of(expr) in tree.ROLLING else "note"
        self.trace(method, Const(expr), mark, value := self._untraced(expr))
        return value

    def fail_if_refused(self, part: Expr | Row) -> None:
        if error := self.program.refused.get(part):
            self.check(p.FAIL, Const(error), fails=True)

    def silent(self, expr: Expr) -> Operand:
        mark, value = self.mark(), self.value(expr)
        self.trace("mute", mark)
        return value

    def condition(self, test: Expr | None) -> Operand:
        """One that is not written holds."""
        return self.value(test) if test else TRUE

    def owner(self, expr: Expr) -> Operand:
        match expr:
            case tree.Self():
                self.fail_if_refused(expr)
                return self.me
            case tree.Local(variable=variable) if _is_somebody(variable):
                return self.value(expr)
        who = self.value(expr)
        self.check(p.SOMEBODY, who, Const(expr.span), fails=self.unit.may_meet_nobody)
        return who

    def _untraced(self, expr: Expr) -> Operand:
        match expr:
            case tree.Self():
                return self.me
            case tree.CastName():
                return sides.named(self, expr)
            case tree.Literal():
                return Const(expr.value, expr.type)
            case tree.Local():
                return self.read(expr.variable)
            case tree.Field():
                return self.load(field_slot(self.program, expr.name), self.owner(expr.owner))
            case tree.Holds():
                return self.holds(expr.name, self.owner(expr.owner))
            case tree.Level():
                return self._level(expr.name, self.owner(expr.owner))
            case tree.Member():
                return self.project(self.value(expr.owner), field_of(expr))
            case tree.Allowed():
                return self.call_for(self.owner(expr.owner), "allowed", expr.name, type_=BOOL)
            case tree.Use():
                return self._use(expr)
            case tree.Operation():
                return self._operation(expr)
            case tree.Construct():
                return self.build(expr.type, {n: self.value(v) for n, v in expr.fields.items()})
            case tree.Comprehension():
                return self.collect(expr)
            case _:
                assert_never(expr)

    def holds(self, name: str, who: Operand) -> Operand:
        condition = self.program.conditions[name]
        if not condition.test and not condition.implied_by:
            return self.load(SlotKey("held", name), who)
        mark, held = self.mark(), self.call_for(who, "holds", name, type_=BOOL)
        self.trace("mute", mark)
        return held

    def _level(self, name: str, who: Operand) -> Operand:
        level = self.load(SlotKey("level", name), who)
        if self.program.conditions[name].implied_by:
            with self.when(self.holds(name, who)):
                self.accumulate(level, p.MAX, ops.ONE)
        return level

    def _use(self, use: tree.Use) -> Operand:
        match self.program.constants[use.name].default if use.kind == "constant" else None:
            case tree.Literal() as literal:
                return Const(literal.value, literal.type)
        return self.call(self.unit.function(use.kind, use.name), self.arguments(use), use.type)

    def arguments(self, use: tree.Use) -> tuple[Operand, ...]:
        """Evaluates in written order, and gives the values in the function's."""
        who = self.owner(use.owner)
        given = {position: self.value(value) for position, value in use.arguments}
        inputs = len(self.program.names.signature(use.name).inputs) * (use.kind != "constant")
        keys = [self.value(key) for key in use.keys]
        if use.kind == "table" and not keys:
            keys = [ABSENT] * len(self.program.tables[use.name].keys)
        return self.passing(who, *(given.get(at, ABSENT) for at in range(inputs)), *keys)

    def collect(self, expr: tree.Comprehension, pinned: frozenset[str] | None = None) -> Var:
        source = self.value(expr.source)
        return self._gather(
            expr, expr.type, source, lambda take: self._comprehend(expr, source, take, pinned)
        )

    def _gather(
        self, expr: tree.Comprehension, type_: Type, source: Operand, loop: Callable[[_Take], None]
    ) -> Var:
        """The list of what a loop over a comprehension's source hands on."""
        if not any(self.unit.branches(part) for part in (expr.where, expr.item) if part):
            items = self.compute(type_, p.RESERVE, source)
            loop(lambda item: self.accumulate(items, p.PUSH, item))
            return self.compute(type_, p.FREEZE, items)
        items = self.new(ops.blank(type_))

        def append(item: Operand) -> None:
            self.accumulate(items, p.APPEND, item)
            self.check(p.SHORT, items, Const(expr.span))

        loop(append)
        return items

    def _ordered(self, expr: Operation) -> Operand:
        """A whole key and its member's place are sorted as one number, so ties keep their order."""
        (keys,) = expr.operands
        assert isinstance(keys, tree.Comprehension)
        source, is_whole = self.value(keys.source), keys.item.type is not NUMBER
        length = self.length(source)
        sign = Const(1 if expr.operator == "lowest_first" else -1, INT)

        def rank(take: _Take) -> None:
            at = self.new(ZERO)
            with self.each(source, self.local(keys.variable)):
                with self.when(self.condition(keys.where)):
                    key = self.value(keys.item)
                    key = self.compute(INT if is_whole else NUMBER, p.MULTIPLY, key, sign)
                    if is_whole:
                        scaled = self.compute(INT, p.MULTIPLY, key, length)
                        take(self.compute(INT, p.ADD, scaled, at))
                    else:
                        take(self.listed([key, at]))
                self.accumulate(at, p.ADD, ONE)

        ranks = self._gather(keys, ListType(INT if is_whole else UNKNOWN), source, rank)
        ranks = self.compute(ListType(INT), p.SORT if is_whole else p.PLACES, ranks)
        members = self.compute(expr.type, p.RESERVE, source)
        with self.each(ranks) as code:
            at = self.compute(INT, p.MOD, code, length)
            self.accumulate(members, p.PUSH, self.compute(keys.variable.type, p.AT, source, at))
        return self.compute(expr.type, p.FREEZE, members)

    def _comprehend(
        self,
        expr: tree.Comprehension,
        source: Operand,
        take: _Take,
        pinned: frozenset[str] | None = None,
    ) -> None:
        member = self.local(expr.variable)
        with self.each(source, member, pinned), self.when(self.condition(expr.where)):
            take(self.value(expr.item))

    def _reduction(self, expr: Operation) -> Operand:
        name, items = expr.operator, expr.operands[0]
        # Only a trace would show the list that a comprehension makes.
        fused = items if isinstance(items, tree.Comprehension) and not self.unit.traced else None
        source = self.value(fused.source if fused else items)
        if name == "count" and not fused:
            return self.length(source)
        combine, initial = _REDUCTIONS[name]
        total = self.new(initial, expr.type)

        def take(item: Operand) -> None:
            self.accumulate(total, combine, ONE if name == "count" else item)
            if name == "sum" and expr.type is NUMBER:
                self.check(p.LIMITED, total, Const(expr.span))

        if fused:
            self._comprehend(fused, source, take)
        else:
            with self.each(source) as item:
                take(item)
        if initial is ABSENT:
            self._or_otherwise(expr, total, self.test(p.IS_ABSENT, total))
        return total

    def _end(self, expr: Operation) -> Operand:
        items = self.value(expr.operands[0])
        if expr.operator == "last" and faces_of(expr.operands[0]):
            items = self.compute(items.type, p.TAKE_LAST, items, ONE)  # all that fusion must follow
        length, result = self.length(items), Var(expr.type)
        with self.into(self._or_otherwise(expr, result, self.test(p.EQUAL, length, ZERO))):
            if expr.operator == "pick":
                dice.pick(self, expr, items, length, result)
            else:
                is_first = expr.operator == "first"
                at = ZERO if is_first else self.compute(INT, p.SUBTRACT, length, ONE)
                self.emit(ops.compute(result, p.AT, items, at))
        return result

    def _or_otherwise(self, expr: Operation, result: Var, is_empty: Operand) -> ops.Block:
        """What a pick from an empty list does. It gives the block for any other list."""
        items, *others = expr.operands
        otherwise = [self.value(other) for other in others]
        with self.when(is_empty) as filled:
            if otherwise:
                self.set(result, otherwise[0])
            elif not isinstance(items.type, PerType):
                self.check(p.FAIL, Const(checks.no_item(expr.operator, expr.span)), fails=True)
        return filled

    def _operation(self, expr: Operation) -> Operand:
        name, operands = expr.operator, expr.operands
        if name in ("and", "or", "if"):
            return self._lazy(expr)
        if name in _REDUCTIONS:
            return self._reduction(expr)
        if name in ("first", "last", "pick"):
            return self._end(expr)
        if name in tree.ORDERS:
            return self._ordered(expr)
        if name in tree.BY_SIDE:
            return sides.fellows(self, name, self.owner(operands[0]))
        if name == "roll":
            return dice.roll(self, self.value(operands[0]), expr.span)
        if name in ("faces", "symbols"):
            throw = dice.faces if name == "faces" else dice.symbols
            return throw(self, expr, self.value(operands[0]))
        if name in _MERGING and self.unit.rolls(expr):
            with self.group():
                return self._shortcut(expr) or self._strict(expr)
        return self._shortcut(expr) or self._strict(expr)

    def _lazy(self, expr: Operation) -> Operand:
        test, first, *second = expr.operands
        result, decided = Var(expr.type), self.value(test)
        with self.into([]) as taken:
            self.set(result, self.value(first))
        with self.into([]) as other:
            settled = Const(expr.operator == "or", BOOL)
            self.set(result, self.value(second[0]) if second else settled)
        self.emit(ops.when(decided, *((other, taken) if expr.operator == "or" else (taken, other))))
        return result

    def _shortcut(self, expr: Operation) -> Operand | None:
        """Ways past a long range, and past the fractions that only a trace would show."""
        name = expr.operator
        match expr.operands[-1:]:
            case [Operation(operator="..", operands=ends)] if name == "in":
                return self.test(p.BETWEEN, *map(self.value, (expr.operands[0], *ends)))
            case [Operation(operator="/", operands=(top, by))] if not self.unit.traced:
                if name == "floor":
                    return self.compute(INT, p.FLOOR_DIVIDE, self.value(top), self._divisor(by))
                if name == "ceil":
                    negated = self.compute(top.type, p.NEGATE, self.value(top))
                    below = self.compute(INT, p.FLOOR_DIVIDE, negated, self._divisor(by))
                    return self.compute(INT, p.NEGATE, below)
                if name in COMPARISONS and (factor := _whole(by)) and factor > 0:
                    left = self.value(expr.operands[0])
                    scaled = self.compute(left.type, p.MULTIPLY, left, Const(factor, INT))
                    return self.test(p.builtin(name), scaled, self.value(top))
        return None

    def _strict(self, expr: Operation) -> Operand:
        name, type_, place = expr.operator, expr.type, Const(expr.span)
        divides = name in ("/", "mod")
        values = [self.value(operand) for operand in expr.operands[: 1 if divides else None]]
        values += [self._divisor(expr.operands[1])] if divides else []
        if definition := self.program.names.definitions.get(expr):
            self.fixed.update(zip(definition[0], values, strict=True))
            with self.into(self.block):  # it must follow its operands, which may have rolled
                return self.silent(definition[1])
        if type_ is POOL or name == "dice_sum":
            return self.compute(type_, p.placed(name), *values, place, fails=self._may_fail(expr))
        match name:
            case "everyone":
                return self.everyone()
            case tree.ROUND_NUMBER:
                return self.load(ROUND_SLOT)
            case "list" | "per":
                return self.compute(type_, p.LIST, *values)
            case "..":
                return self.compute(type_, p.SPAN, *values, place)
            case "in":
                return self.test(p.CONTAINS, values[1], values[0])
            case "index":
                return self.compute(type_, p.AT, values[0], self.position(*values, place=expr.span))
            case "join":
                self.check(p.SHORT, joined := self.compute(type_, p.JOIN, *values), place)
                return joined
            case "min" | "max":
                return reduce(lambda a, b: self.compute(type_, p.builtin(name), a, b), values)
            case "clamp":
                return self.clamped(type_, *values)
            case "position":
                return self.compute(INT, p.ADD, values[0], ONE)
            case "shift":
                last = Const(len(types.members_of(type_)) - 1, INT)
                return self.clamped(type_, self.compute(INT, p.ADD, *values), ZERO, last)
        result = self.compute(type_, p.DIVIDE if name == "/" else p.builtin(name), *values)
        if name in ("*", "/") or (name in ("+", "-") and type_ is NUMBER):
            self.check(p.LIMITED, result, place)
        return result

    def _may_fail(self, pool: Operation) -> bool:
        if pool.operator != "dice":
            return not self.unit.ranges.dice.is_sound_pool(pool)
        count, sides = map(self.unit.ranges.of, pool.operands)
        return bool(count.low < 0 or sides.low < 1)

    def _divisor(self, expr: Expr) -> Operand:
        divisor = self.value(expr)
        if not _whole(expr):
            # Bounds rule 0 out only once they are checked, which is after a sheet is filled in.
            spread = self.unit.ranges.of(expr)
            self.check(p.NONZERO, divisor, Const(expr.span), fails=spread.low <= 0 <= spread.high)
        return divisor


def field_of(member: tree.Member) -> ops.Field:
    assert isinstance(member.owner.type, types.RecordType)
    return member.owner.type, member.name


def _whole(expr: Expr) -> int | None:
    return expr.value if isinstance(expr, tree.Literal) and expr.type is INT else None


def _is_somebody(variable: tree.Variable) -> bool:
    is_of_cast = variable.role == "member" and tree.operator_of(variable.origin) == "everyone"
    return variable.role == "fixed" or (is_of_cast and not variable.written)

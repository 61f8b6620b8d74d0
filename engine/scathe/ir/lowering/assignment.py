"""Lowering writes to a field, a local name or a part of either, within their bounds."""

from typing import NamedTuple

from scathe.ir import checks, ops
from scathe.ir import primitives as p
from scathe.ir.lowering import conditions
from scathe.ir.lowering.builder import place_of
from scathe.ir.lowering.expressions import Expressions, field_of
from scathe.ir.ops import ABSENT, ZERO, Const, Operand, Var
from scathe.ir.slots import SlotKey, field_slot
from scathe.semantics import tree, types
from scathe.semantics.tree import Expr, Slot
from scathe.semantics.types import INT, NUMBER, ListType, PerType

_COMBINING = {"append": p.APPEND, "extend": p.JOIN, "remove": p.WITHOUT}
_MOVING = {"remove": p.MARKS_WITHOUT, "=": p.MARKS_IN}


class Walk(NamedTuple):
    """A loop that writes through to a list on a sheet, and which mark follows its member."""

    items: SlotKey
    who: Operand
    top: Operand

    def mark(self, body: Expressions) -> Operand:
        return body.compute(INT, p.AT, body.load(self.items.marks, self.who), self.top)

    def refresh(self, body: Expressions, member: Var) -> None:
        """A member that has left the list keeps its last value."""
        with body.when(body.test(p.AT_LEAST, mark := self.mark(body), ZERO)):
            body.emit(ops.compute(member, p.AT_MARK, body.load(self.items, self.who), mark))


class _Part(NamedTuple):
    """One step of the way from the root of a place to the place."""

    container: Operand
    key: Operand
    field: ops.Field | None


def assign(body: Expressions, step: tree.Assign, walks: dict[tree.Variable, Walk]) -> None:
    walk, slot, program = None, None, body.program
    if root := step.field:
        field, who, slot = root.name, body.owner(root.owner), program.fields[root.name]
        whole: Operand = body.load(field_slot(program, field), who)
    else:
        if walk := walks.get(step.local):
            walk.refresh(body, body.local(step.local))
        field, who = (walk.items.name, walk.who) if walk else ("", body.me)
        whole = body.read(step.local)
    home = field_slot(program, field)
    path, old = _path(body, step.place, whole)
    value = body.value(step.value)
    wanted = new = _combined(body, step, old, value, slot)
    with body.acting_as(who):
        if slot and (slot.low or slot.high):
            new = _clamped(body, slot, wanted, path[0].key if path else None)
        if body.unit.traced:
            keys = body.listed(part.key for part in path)
            body.event("change", step, keys, old, new, wanted, whole)
    if slot and field in program.walked_lists and not path and step.operator in _MOVING:
        body.change(home.marks, who, _MOVING[step.operator], old, value)
    with body.into([]) as writing:
        for part in reversed(path):
            new = _replaced(body, part, new)
        if root:
            body.store(home, who, new)
        else:
            body.write(step.local, new)
        if walk:
            with body.when(body.test(p.AT_LEAST, mark := walk.mark(body), ZERO)):
                body.change(home, who, p.PUT_AT_MARK, mark, new)
        conditions.settle(body, field, who, is_shared=home.of_game)
    gates = [part.field for part in path if part.field]
    body.block += [ops.Gated((), (), (writing,), gates[-1])] if gates else writing


def _path(body: Expressions, place: Expr, whole: Operand) -> tuple[list[_Part], Operand]:
    """The way to a place, and the value that is there."""
    match place:
        case tree.Member():
            path, record = _path(body, place.owner, whole)
            field = field_of(place)
            return [*path, _Part(record, place_of(field), field)], body.project(record, field)
        case tree.Operation(operands=(owner, key)):
            path, items = _path(body, owner, whole)
            at = body.position(items, body.value(key), place=place.span)
            return [*path, _Part(items, at, None)], body.compute(place.type, p.AT, items, at)
    return [], whole


def _replaced(body: Expressions, part: _Part, value: Operand) -> Operand:
    if part.field is None:
        return body.compute(part.container.type, p.PUT, part.container, part.key, value)
    result, operands = Var(part.container.type), (part.container, part.key, value)
    return body.produce(ops.Update((result,), operands, (), p.PUT, part.field))


def _combined(
    body: Expressions, step: tree.Assign, old: Operand, value: Operand, slot: Slot | None
) -> Operand:
    type_, operator, place = step.place.type, step.operator, Const(step.place.span)
    if operator != "=":
        value = body.compute(type_, _COMBINING.get(operator) or p.builtin(operator), old, value)
    is_small = isinstance(step.value, tree.Literal) and type_ is INT and operator != "*"
    if isinstance(type_, ListType) and operator != "remove":
        body.check(p.SHORT, value, place)
    elif types.is_numeric(type_) and not is_small:
        only_falls = operator == "-" and body.unit.ranges.of(step.value).low >= 0
        if type_ is NUMBER or not (slot and slot.low and (slot.high or only_falls)):
            body.check(p.LIMITED, value, place)
    return value


def _bound(body: Expressions, expr: Expr | None, key: Operand | None = None) -> Operand:
    """A bound's value, or for a `per` field and a key, that member's."""
    match expr:
        case None:
            return ABSENT
        case tree.Operation(operator="per", operands=each) if key and len(set(each)) == 1:
            return body.silent(each[0])
    bound = body.silent(expr)
    return body.compute(types.each_of(expr.type), p.AT, bound, key) if key else bound


def _clamped(body: Expressions, slot: Slot, value: Operand, key: Operand | None) -> Operand:
    type_ = slot.variable.type
    low, high = _bound(body, slot.low, key), _bound(body, slot.high, key)
    if isinstance(type_, PerType) and not key:
        return body.compute(type_, p.CLAMP_EACH, value, low, high)
    return body.clamped(types.each_of(type_), value, low, high)


def refuse_outside(
    body: Expressions, slot: Slot, value: Operand, where: Expr | None = None
) -> None:
    if slot.low or slot.high:
        place = Const(checks.BoundedValue(slot.variable, (where or slot.variable).span))
        bounds = _bound(body, slot.low), _bound(body, slot.high)
        body.check(p.WITHIN, value, *bounds, place, fails=True)

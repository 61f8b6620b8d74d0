"""Recognising loops whose outcome does not depend on the order of their items."""

from collections import Counter
from typing import assert_never

from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.dataflow import backward, liveness
from scathe.ir.effects import Effects
from scathe.ir.ops import Const, Function, Op, Operand
from scathe.ir.slots import SlotKey

Total = Operand | SlotKey
Totals = dict[Total, object]  # each with the family of its updates, or None if it has none

_SYMMETRIC = {p.ADD, p.MULTIPLY, p.MIN, p.MAX}
# Updates of one family can be applied in any order. Lists come out with the same items.
_FAMILIES = {p.SUBTRACT: p.ADD, p.PUSH: p.APPEND} | {
    each: each for each in (p.ADD, p.MULTIPLY, p.MIN, p.MAX, p.LOWEST, p.HIGHEST, p.APPEND)
}
_FAMILIES |= {each: each for each in (p.KEEP_HIGH, p.KEEP_LOW)}


def reductions(function: Function, effects: Effects) -> dict[Op, Totals]:
    """Each such loop, with the variables and slots that it gathers its totals in."""
    found: dict[Op, Totals] = {}

    def observe(op: Op, live: set[Operand]) -> None:
        if isinstance(op, ops.Each):
            (body,) = op.blocks
            carried = live | (backward(body, (), liveness) - {*op.results})
            turn = _Turn({*carried & ops.written([op]), *effects.of(op).stores}, op.marks, effects)
            if op.results[0] not in turn.totals and all(map(turn.allows, ops.walk(body))):
                found[op] = turn.totals

    backward(function.body, list[Operand](function.results), liveness, observe)
    return found


class _Turn:
    """One turn of a loop, met operation by operation.

    Turns commute if each total goes only into its own next value, by one family of updates, and
    nothing else depends on it. A variable on that way must hold nothing else, on any path.
    A loop that writes through may also read and write its own member, as no other turn does.
    """

    def __init__(self, totals: set[Total], marks: SlotKey | None, effects: Effects) -> None:
        self.totals: Totals = {total: None for total in totals if total != marks}
        self._marks = marks
        self._walked = marks and marks._replace(kind="field")
        self._effects = effects
        self._origin: dict[Total, Total | None] = {total: total for total in self.totals}
        self._holders: dict[SlotKey, object] = {}
        self._writes = Counter[Operand]()

    def allows(self, op: Op) -> bool:
        running = [each for each in op.operands if self._origin.get(each)]
        is_walked = bool(running) and self._origin[running[0]] == self._walked
        self._writes.update(op.results)
        match op:
            case ops.Store() if op.slot == self._marks:
                pass
            case ops.Compute(primitive=p.AT_MARK) if is_walked:
                return self._holds(op.results[0], None)
            case ops.Compute(primitive=p.PUT_AT_MARK) if is_walked and len(running) == 1:
                return self._moves(op.operands[0], op.results[0], p.PUT_AT_MARK)
            case ops.Load() if op.slot in self.totals:
                return self._has_one_holder(op) and self._moves(op.slot, op.results[0])
            case ops.Store():
                return self._has_one_holder(op) and self._moves(op.operands[1], op.slot)
            case ops.Copy():
                return self._moves(op.operands[0], op.results[0])
            case ops.Compute(results=(), can_fail=False):
                return True  # it guards a limit
            case ops.Compute() if op.primitive in _FAMILIES and len(running) == 1:
                is_update = running[0] is op.operands[0] or op.primitive in _SYMMETRIC
                return is_update and self._moves(running[0], op.results[0], _FAMILIES[op.primitive])
            case ops.Veil():
                return False
            case ops.Call() | ops.Choose():
                effect = self._effects.of(op)
                if effect.stores or effect.chooses or not effect.loads.isdisjoint(self.totals):
                    return False
            case ops.Pure() | ops.Nested() | ops.Load() | ops.External():
                pass
            case _:
                assert_never(op)
        return not running and all(self._holds(result, None) for result in op.results)

    def _moves(self, source: Total, target: Total, family: object = None) -> bool:
        total = self._origin.get(source)
        if target in self.totals and isinstance(source, Const):
            total, family = target, (source.value,)  # setting one value is a family by itself
        if total and family:
            if self.totals[total] not in (None, family):
                return False
            self.totals[total] = family
        return self._holds(target, total)

    def _holds(self, target: Total, total: Total | None) -> bool:
        return self._origin.setdefault(target, total) == total

    def _has_one_holder(self, op: ops.Load | ops.Store) -> bool:
        """What is read from one character must go back to the same one."""
        who = op.operands[0]
        holder = known.value if (known := ops.constant(who)) else (who, self._writes[who])
        return self._holders.setdefault(op.slot, holder) == holder and not self._origin.get(who)

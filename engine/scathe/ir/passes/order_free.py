"""Keeping sorted the lists whose order nothing reads, so that equal states merge."""

from collections import defaultdict
from typing import assert_never

from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.effects import Effects
from scathe.ir.ops import Block, Field, Function, Module, Op, Var
from scathe.ir.passes.reductions import Total, Totals, reductions
from scathe.ir.slots import SlotKey, Slots
from scathe.semantics.types import ListType, RecordType
from scathe.support.graphs import reachable

# Of the first operand, these read no order, and those keep it in their result.
_BLIND = {p.LENGTH, p.CONTAINS, p.SHORT, p.RESERVE, p.AT_MARK, p.IS_ABSENT, p.SORT, p.RANKED}
_MARKING = {p.MARKS_WITHOUT, p.MARKS_IN}  # they do nothing outside a walk
_KEEPING = {p.APPEND, p.PUSH, p.FREEZE, p.WITHOUT, p.PUT_AT_MARK, p.JOIN}


def sort_order_free(
    module: Module, slots: Slots, fields: set[Field]
) -> tuple[Module, set[SlotKey]]:
    """Also gives the slots that are kept sorted. `fields` are those that anything reads."""
    lists = {key for key, type_ in slots.items() if isinstance(type_, ListType)}
    if not lists and not any(p.APPEND in each.primitives for each in module.values()):
        return module, set()
    order = _Order(module, fields)
    ordered = set(reachable(order.read, order.sources.__getitem__))
    bags = {key for key in lists - ordered if key.kind != "marks"}

    def rewrite(op: Op) -> Block:
        match op:
            case ops.Store() if op.slot in bags:
                return _sorted_store(op, slots)
            case ops.Compute(primitive=p.APPEND) if op.results[0] is op.operands[0]:
                return [op if op.results[0] in ordered else op.having(primitive=p.INSERT)]
        return [op]

    return ops.all_rewritten(module, rewrite), bags


def _sorted_store(store: ops.Store, slots: Slots) -> Block:
    who, items = store.operands
    in_order = Var(slots[store.slot])
    block = [ops.compute(in_order, p.SORT, items), store.having(operands=(who, in_order))]
    if (key := store.slot.marks) not in slots or store.slot.kind != "field":
        return block
    before, after = Var(slots[key]), Var(slots[key])
    return [
        *block,
        ops.Load((before,), (who,), (), key),
        ops.compute(after, p.MARKS_IN, before, items, in_order),
        ops.Store((), (who, after), (), key),
    ]


class _Order:
    """The values whose order is `read`, and the `sources` that each value has its order from."""

    def __init__(self, module: Module, fields: set[Field]) -> None:
        self.module = module
        self.fields = fields
        self.read: list[Total] = []
        self.sources: dict[Total, list[Total]] = defaultdict(list)
        self._effects = Effects(module)
        for function in module.values():
            self._function(function, reductions(function, self._effects))

    def _function(self, function: Function, totals: dict[Op, Totals]) -> None:
        for op in function.operations:
            match op:
                case ops.Copy():
                    self.sources[op.results[0]] += op.operands
                case ops.Load():
                    self.sources[op.results[0]].append(op.slot)
                case ops.Store():
                    self.sources[op.slot].append(op.operands[1])
                case ops.Call():
                    callee = self.module[op.callee]
                    targets, given = callee.parameters + op.results, op.operands + callee.results
                    for to, source in zip(targets, given, strict=True):
                        self.sources[to].append(source)
                case ops.Compute() if op.primitive in _KEEPING:
                    lists = 2 if op.primitive is p.JOIN else 1
                    self.sources[op.results[0]] += op.operands[:lists]
                    self.read += op.operands[lists:]
                case ops.Compute() if op.primitive in _MARKING:
                    pass
                case ops.Compute():
                    self.read += op.operands[op.primitive in _BLIND :]
                case ops.Each():
                    self._loop(op, totals.get(op))
                case ops.Nested() | ops.External():
                    self.read += op.operands
                case _:
                    assert_never(op)

    def _loop(self, loop: ops.Each, totals: Totals | None) -> None:
        (body,) = loop.blocks
        if loop.marks and sum(loop.marks in self._effects.of(op).stores for op in body) > 1:
            # What else moves the marks can tell the member from an equal one by its place.
            self.read.append(loop.marks._replace(kind="field"))
        if self._picks_equal_items(loop):
            return
        gathered: list[Total] = []
        if loop.pinned is not None:
            adding = (op for op in ops.walk(body) if ops.primitive_of(op) in (p.APPEND, p.PUSH))
            gathered += [op.results[0] for op in adding]
        elif totals is not None:
            gathered += [total for total, family in totals.items() if family is p.APPEND]
        else:
            self.read += loop.operands
        for items in gathered:
            self.sources[items] += loop.operands

    def _picks_equal_items(self, loop: ops.Each) -> bool:
        record = loop.results[0].type
        if loop.pinned is None or not isinstance(record, RecordType):
            return False
        return all(name in loop.pinned for each, name in self.fields if each is record)

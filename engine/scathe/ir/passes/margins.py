"""Keeping the margin between two running totals, where rules only compare or subtract them.

Successes against failures are then one number while the dice are rolled, not every pair. A margin
adds no states even if its totals are still read, since it follows from them.
"""

from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.ops import Block, Function, Module, Op, Operand, Var
from scathe.ir.passes.folding import folded
from scathe.semantics.types import INT

_COMBINING = {p.ADD: p.ADD, p.SUBTRACT: p.SUBTRACT} | dict.fromkeys(p.COMPARING, p.SUBTRACT)
_OPPOSITE = {p.ADD: p.SUBTRACT, p.SUBTRACT: p.ADD}


def keep_margins(module: Module) -> Module:
    kept = dict(module)
    for name, function in module.items():
        loops: Block = [op for op in function.operations if isinstance(op, ops.Each)]
        if any(isinstance(op, ops.Roll) for op in ops.walk(loops)):
            while better := _with_margin(kept[name]):
                kept[name] = folded(better)
    return kept


def _with_margin(function: Function) -> Function | None:
    """With one more margin, or None if there is none to keep."""
    writers = function.writers
    totals = {each for each, its in writers.items() if _is_total(each, its)}
    totals.difference_update(function.parameters)
    for op in function.operations:
        if ops.primitive_of(op) in _COMBINING and len({*op.operands} & totals - {*op.results}) == 2:
            left, right = (writers[each] for each in op.operands)
            if _start_together(function, left[0], right[0]):
                return _kept(function, op, left, right)
    return None


def _is_total(variable: Operand, writers: list[Op]) -> bool:
    """Whether it starts as a constant, and is only added to after that."""
    start, *updates = writers
    is_started = isinstance(start, ops.Copy) and ops.constant(start.operands[0])
    return bool(variable.type is INT and is_started and updates) and all(
        ops.primitive_of(op) in _OPPOSITE and op.operands[0] is variable for op in updates
    )


def _start_together(function: Function, left: Op, right: Op) -> bool:
    home, totals = function.block_of(left), {*left.results, *right.results}
    if right not in home:
        return False
    first, last = sorted(map(home.index, (left, right)))
    return all(totals.isdisjoint(op.operands) for op in ops.walk(home[first:last]))


def _kept(function: Function, reader: Op, left: list[Op], right: list[Op]) -> Function:
    margin, reading = Var(INT), ops.primitive_of(reader)
    assert reading
    combine, starts = _COMBINING[reading], (left[0].operands[0], right[0].operands[0])
    first = ops.Const(combine.apply(*(c.value for c in map(ops.constant, starts) if c)), INT)

    def rewrite(op: Op) -> Block:
        if op is reader:
            if reading in p.COMPARING:
                return [ops.compute(op.results[0], reading, margin, ops.ZERO)]
            return [ops.copy(op.results[0], margin)]
        if op is left[0]:
            return [op, ops.copy(margin, first)]
        if (update := ops.primitive_of(op)) and (op in left or op in right):
            update = _OPPOSITE[update] if op in right and combine is p.SUBTRACT else update
            return [ops.compute(margin, update, margin, op.operands[1]), op]
        return [op]

    return function.rewritten(rewrite)

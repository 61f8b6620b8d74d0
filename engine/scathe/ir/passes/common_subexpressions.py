"""Reusing what a formula or a slot gave, where nothing that it reads has changed since."""

from collections.abc import Container, Set
from typing import NamedTuple

from scathe.ir import ops
from scathe.ir.effects import Effects
from scathe.ir.ops import Block, Function, Module, Op, Operand
from scathe.ir.slots import SlotKey

Key = tuple[object, ...]

_REMEMBERED = 32


class _Known(NamedTuple):
    """A value, which holds until one of these slots or operands is written."""

    value: Operand
    slots: Set[SlotKey]
    operands: tuple[Operand, ...]


def reuse_calls(module: Module) -> Module:
    calls = {
        n: [op.callee for op in f.operations if op.callee and op.results] for n, f in module.items()
    }
    repeating = [name for name, names in calls.items() if len(names) > len({*names})]
    if not repeating:
        return module
    effects = Effects(module)
    return module | {name: reuse(module[name], effects) for name in repeating}


def reuse(function: Function, effects: Effects, slots: Container[SlotKey] = ()) -> Function:
    """Of calls, and of what was last loaded from or stored in one of these slots."""

    def reused(block: Block, known: dict[Key, _Known]) -> Block:
        done: Block = []
        for op in block:
            key = _key(op, slots)
            if op.results and key in known:
                op, key = ops.copy(op.results[0], known[key].value), ()
            effect, written, before = effects.of(op), ops.written([op]), known
            known = {
                its_key: each
                for its_key, each in known.items()
                if effect.stores.isdisjoint(each.slots) and written.isdisjoint(each.operands)
            }
            # A loop's later turns come after its own changes.
            inside = before if isinstance(op, ops.If) else known
            done.append(op.having(blocks=tuple(reused(each, inside) for each in op.blocks)))
            parts = op.operands + op.results
            if key and isinstance(op, ops.Load | ops.Store):
                known[key] = _Known(parts[-1], {op.slot}, parts)
            elif key and not (effect.stores or effect.branches) and len(known) < _REMEMBERED:
                known[key] = _Known(parts[-1], effect.loads, parts)
        return done

    return function.having(reused(function.body, {}))


def _key(op: Op, slots: Container[SlotKey]) -> Key:
    values = [known.value if (known := ops.constant(each)) else each for each in op.operands]
    if isinstance(op, ops.Load | ops.Store) and op.slot in slots:
        return op.slot, values[0]
    return (op.callee, *values) if op.callee and op.results else ()

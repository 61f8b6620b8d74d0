"""Turning slots into variables, which functions take and give back.

Each function then names just the part of the state that it reads and the part that it writes, and
exact odds remember its outcomes by no more than that. With several characters, a variable holds
a slot's value for each of them.
"""

from collections.abc import Collection
from typing import assert_never

from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.dataflow import live_before
from scathe.ir.effects import Effects
from scathe.ir.ops import Block, Function, Module, Op, Var
from scathe.ir.slots import SlotKey, Slots
from scathe.semantics.types import ListType


def is_column(slot: SlotKey, characters: int) -> bool:
    return characters > 1 and not slot.is_shared


def promote(
    module: Module, slots: Slots, characters: int, steps: Collection[str], tests: Collection[str]
) -> Module:
    """The entries take every slot in order, and the `steps` among them give every slot back."""
    effects = Effects(module)
    held = {
        slot: Var(ListType(type_) if is_column(slot, characters) else type_)
        for slot, type_ in slots.items()
    }

    def variables(among: Collection[SlotKey]) -> tuple[Var, ...]:
        return tuple(variable for slot, variable in held.items() if slot in among)

    taken = {n: variables(e.loads | e.stores) for n, e in effects.functions.items()}
    given = {n: variables(e.stores) for n, e in effects.functions.items()}
    taken |= dict.fromkeys([*steps, *tests], variables(slots))
    given |= dict.fromkeys(steps, variables(slots))

    def rewrite(op: Op) -> Block:
        match op:
            case ops.Load() if is_column(op.slot, characters):
                return [ops.compute(op.results[0], p.AT, held[op.slot], *op.operands)]
            case ops.Load():
                return [ops.copy(op.results[0], held[op.slot])]
            case ops.Store() if is_column(op.slot, characters):
                return [ops.compute(held[op.slot], p.PUT, held[op.slot], *op.operands)]
            case ops.Store():
                return [ops.copy(held[op.slot], op.operands[1])]
            case ops.Call(callee=name):
                operands, results = op.operands + taken[name], op.results + given[name]
                return [op.having(operands=operands, results=results)]
            case ops.Pure() | ops.Nested() | ops.External():
                return [op]
            case _:
                assert_never(op)

    promoted: Module = {}
    for name in effects.functions:
        function = module[name]
        body, results = ops.rewritten(function.body, rewrite), function.results + given[name]
        if given[name] and not (name in effects.recursive or name in steps or name in tests):
            taken[name] = tuple(filter(live_before(body, results).__contains__, taken[name]))
        parameters = function.parameters + taken[name]
        promoted[name] = Function(name, parameters, results, body, function.cascade)
    return promoted

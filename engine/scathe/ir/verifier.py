"""Checks that a module is well formed. Tests run it after every pass."""

from typing import assert_never

from scathe.ir import ops
from scathe.ir.ops import Function, Module, Op
from scathe.ir.printer import function_text
from scathe.ir.slots import Slots
from scathe.semantics.types import BOOL, CHARACTER, INT, POOL, UNKNOWN, Type, fits, item_of


class Malformed(Exception):
    pass


def verify(module: Module, slots: Slots) -> None:
    for function in module.values():
        defined = {*function.writers, *function.parameters}
        for op in function.operations:
            if not defined.issuperset(ops.variables(op.operands)):
                raise _malformed(function, op, "reads a variable that nothing writes")
            if (name := op.callee) and name not in module:
                raise _malformed(function, op, f"calls '{name}', which is missing")
            taken, given, blocks = _signature(op, module, slots)
            has = len(op.operands), len(op.results), len(op.blocks)
            if has != (len(taken), len(given), blocks):
                raise _malformed(function, op, "has the wrong number of parts")
            if not all(map(fits, [each.type for each in op.operands], taken)):
                raise _malformed(function, op, "has an operand of the wrong type")
            if not all(map(fits, given, [each.type for each in op.results])):
                raise _malformed(function, op, "has a result of the wrong type")


def _malformed(function: Function, op: Op, fault: str) -> Malformed:
    alone = function_text(function.having([op])).splitlines()[1].strip()
    return Malformed(f"'{alone}' {fault}, in\n{function_text(function)}")


def _signature(op: Op, module: Module, slots: Slots) -> tuple[list[Type], list[Type], int]:
    """The types that it takes, the types that it gives, and how many blocks it has."""
    match op:
        case ops.Copy():
            return [op.results[0].type], [UNKNOWN], 0
        case ops.Build():
            return list(op.record.fields.values()), [op.record], 0
        case ops.Project():
            return [op.field[0], INT], [op.field[0].fields[op.field[1]]], 0
        case ops.Update():
            return [op.field[0], INT, op.field[0].fields[op.field[1]]], [op.field[0]], 0
        case ops.Compute() | ops.Trace():
            return [UNKNOWN] * len(op.operands), [UNKNOWN] * bool(op.results), 0
        case ops.Load():
            return [CHARACTER], [slots[op.slot]], 0
        case ops.Store():
            return [CHARACTER, slots[op.slot]], [], 0
        case ops.Call():
            callee = module[op.callee]
            return [each.type for each in callee.parameters], [r.type for r in callee.results], 0
        case ops.Roll():
            return [POOL], [INT], 0
        case ops.Choose():
            return [UNKNOWN] * max(1 + op.quoted, len(op.operands)), [op.choice.type], 0
        case ops.Checkpoint() | ops.Veil():
            return [], [], 0
        case ops.If():
            return [BOOL], [], 2
        case ops.Each():
            return [UNKNOWN], [item_of(op.operands[0].type) or UNKNOWN], 1
        case ops.While():
            return [BOOL], [], 1
        case ops.Group() | ops.Gated():
            return [], [], 1
        case _:
            assert_never(op)

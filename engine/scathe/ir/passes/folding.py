"""Constant folding and copy propagation."""

from collections.abc import Iterable
from typing import assert_never

from scathe.diagnostics import ScatheError
from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.ops import Block, Const, Function, Module, Op, Operand, Var
from scathe.semantics.types import PerType

# The first two change in place, and a constant could not say the types of a tuple's items.
_NEVER_FOLDED = (p.RESERVE, p.PUSH, p.TUPLE)
_LONGEST_SPAN = 100
_LARGEST_BITS = 400


def fold(module: Module) -> Module:
    return {name: folded(function) for name, function in module.items()}


def folded(function: Function) -> Function:
    return function.having(_Folder().block(function.body))


class _Folder:
    def __init__(self) -> None:
        self._same: dict[Operand, Operand] = {}
        self._copies: dict[Operand, list[Var]] = {}
        self._items: dict[Operand, tuple[Operand, ...]] = {}  # of a `per` value
        self._written: list[Var] = []

    def block(self, block: Block) -> Block:
        return [each for op in block for each in self._op(op)]

    def _forget(self, variables: Iterable[Var]) -> None:
        for variable in variables:
            self._same.pop(variable, None)
            self._items.pop(variable, None)
            for copy in self._copies.pop(variable, ()):
                self._same.pop(copy, None)
                self._items.pop(copy, None)

    def _maybe(self, block: Block) -> Block:
        """Fold a block that may not run. What it wrote is unknown after it."""
        first = len(self._written)
        block = self.block(block)
        self._forget(self._written[first:])
        return block

    def _op(self, op: Op) -> Block:
        same = self._same
        if not isinstance(op, ops.While) and not same.keys().isdisjoint(op.operands):
            op = op.having(operands=tuple([same.get(each, each) for each in op.operands]))
        match op:
            case ops.Copy():
                return self._assign(op, op.operands[0])
            case ops.Build() | ops.Project() | ops.Update():
                pass  # slicing has yet to blank the fields that nothing reads
            case ops.Compute():
                if value := _value_of(op):
                    return self._assign(op, value) if op.results else []
                members = self._items.get(op.operands[0]) if op.primitive is p.AT else None
                if members and (at := ops.constant(op.operands[1])):
                    return self._assign(op, members[at.value])
            case ops.If():
                if test := ops.constant(op.operands[0]):
                    return self.block(op.blocks[not test.value])
                return [op.having(blocks=tuple(map(self._maybe, op.blocks)))]
            case ops.Each() | ops.While():
                if (items := ops.constant(op.operands[0])) and not items.value:
                    return []
                self._forget(ops.written([op]))
                op = op.having(blocks=(self._maybe(op.blocks[0]),))
            case ops.Group():
                return [op.having(blocks=(self.block(op.blocks[0]),))]
            case ops.Gated():
                return [op.having(blocks=(self._maybe(op.blocks[0]),))]
            case ops.Load() | ops.Store() | ops.Call() | ops.External():
                pass
            case _:
                assert_never(op)
        self._forget(op.results)
        self._written += op.results
        if ops.primitive_of(op) is p.LIST and isinstance(op.results[0].type, PerType):
            self._items[op.results[0]] = op.operands
            for item in op.operands:
                self._copies.setdefault(item, []).append(op.results[0])
        return [op]

    def _assign(self, op: Op, source: Operand) -> Block:
        (result,) = op.results
        if source is result:
            return []
        self._forget(op.results)
        self._written.append(result)
        self._same[result] = source
        self._copies.setdefault(source, []).append(result)
        return [ops.copy(result, source)]


def _value_of(op: ops.Compute) -> Const | None:
    constants = [each for each in map(ops.constant, op.operands) if each]
    if len(constants) < len(op.operands) or op.primitive in _NEVER_FOLDED:
        return None
    values = [each.value for each in constants]
    try:
        if op.primitive is p.SPAN and values[1] - values[0] > _LONGEST_SPAN:
            return None
        value = op.primitive.apply(*values)
    except (ScatheError, ArithmeticError, LookupError, TypeError, AttributeError):
        return None  # a check before it fails, or it cannot be reached
    if op.primitive is p.JOIN and len(value) > _LONGEST_SPAN:
        return None
    is_product = op.primitive in (p.MULTIPLY, p.DIVIDE)
    if is_product and max(value.as_integer_ratio(), key=abs).bit_length() > _LARGEST_BITS:
        return None
    return Const(value, op.results[0].type if op.results else ops.OPAQUE)

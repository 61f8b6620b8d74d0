"""Backward dataflow over structured blocks, and the liveness of variables by it."""

from collections.abc import Callable, Iterable
from typing import TypeVar, assert_never

from scathe.ir import ops
from scathe.ir.ops import Block, Op, Operand, Var

Fact = TypeVar("Fact")


def backward(
    block: Block,
    after: Iterable[Fact],
    transfer: Callable[[Op, set[Fact]], None],
    observe: Callable[[Op, set[Fact]], None] | None = None,
) -> set[Fact]:
    """The facts that may hold before a block.

    `transfer` turns the facts after an operation's own work, without its blocks, into those before.
    It must treat each fact by itself, so that one pass settles a loop. `observe` sees each
    operation with the facts after it.
    """
    facts = set(after)
    for op in reversed(block):
        if observe:
            observe(op, facts)
        if isinstance(op, ops.Nested):
            facts = _before_blocks(op, facts, transfer, observe)
        else:
            transfer(op, facts)
    return facts


def _before_blocks(
    op: ops.Control,
    after: set[Fact],
    transfer: Callable[[Op, set[Fact]], None],
    observe: Callable[[Op, set[Fact]], None] | None,
) -> set[Fact]:
    first = op.blocks[0]
    match op:
        case ops.If():
            before = backward(first, after, transfer, observe)
            before |= backward(op.blocks[1], after, transfer, observe)
            transfer(op, before)
        case ops.Each():
            before = backward(first, (), transfer)
            transfer(op, before)
            before |= after
            if observe:
                backward(first, before, transfer, observe)
        case ops.While():
            transfer(op, after)
            before = backward(first, after, transfer)
            if observe:
                backward(first, after | before, transfer, observe)
        case ops.Group() | ops.Gated():
            before = backward(first, after, transfer, observe)
        case _:
            assert_never(op)
    return before


def liveness(op: Op, live: set[Operand]) -> None:
    live.difference_update(op.results)
    live.update(op.operands)


def live_before(block: Block, after: Iterable[Operand]) -> set[Var]:
    """The variables whose values on entry to the block may still be read."""
    return set(ops.variables(backward(block, after, liveness)))

"""Lowering throws that give more than a total.

Untraced code rolls them one die at a time, as play does, so that passes can drop what is not read.
"""

from scathe.diagnostics import Span
from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.lowering.builder import Builder
from scathe.ir.ops import FALSE, TRUE, ZERO, Const, Operand, Var
from scathe.semantics import tree
from scathe.semantics.tree import Expr, Operation
from scathe.semantics.types import DICE, INT, POOL, ListType, PerType

_SPAWNING = {"explode_pool", "explode_pool_on"}
_DROPPING = {"drop_highest", "drop_lowest"}
_MODES = {"keep_highest", "keep_lowest", *_SPAWNING, *_DROPPING}


def roll(body: Builder, dice: Operand, span: Span) -> Var:
    return body.produce(ops.Roll((Var(INT),), (dice,), (), span))


def faces(body: Builder, expr: Operation, dice: Operand) -> Operand:
    if body.unit.traced:
        roll(body, dice, expr.span)
        return body.ask(expr.type, "kept_values")
    modes = _modes(body, expr.operands[0])
    ends = [
        (take, body.compute(INT, p.KEPT, dice, Const(take is p.TAKE, TRUE.type)))
        for mode, take in (("keep_highest", p.TAKE), ("keep_lowest", p.TAKE_LAST))
        if mode in modes
    ]
    items, on_top = body.new(ops.blank(expr.type)), body.new(FALSE)
    with body.each(body.compute(ListType(POOL), p.SINGLES, dice)) as die:
        if modes & _SPAWNING:
            with body.when(body.test(p.MAX, on_top, body.test(p.IS_FIRST, die))):
                face = roll(body, body.compute(POOL, p.UNLIMITED, die), expr.span)
                body.accumulate(items, p.APPEND, body.compute(INT, p.COUNTS_AS, die, face))
                body.emit(ops.compute(on_top, p.EXPLODES, die, face))
        else:
            body.accumulate(items, p.APPEND, roll(body, die, expr.span))
    ranked = body.compute(expr.type, p.RANKED, items)
    if modes & _DROPPING:
        ranked = _undropped(body, ranked, dice)
    for take, count in ends:
        ranked = body.compute(expr.type, take, ranked, count)
    return ranked


def _undropped(body: Builder, ranked: Operand, dice: Operand) -> Var:
    left = body.new(ranked)
    for end, take in enumerate((p.TAKE, p.TAKE_LAST)):
        dropped = body.compute(INT, p.DROPPED, dice, Const(end, INT))
        with body.when(body.test(p.MORE, dropped, ZERO)):
            count = body.compute(INT, p.SUBTRACT, body.length(left), dropped)
            body.accumulate(left, take, body.compute(INT, p.MAX, count, ZERO))
    return left


def _modes(body: Builder, dice: Expr) -> set[str]:
    """The functions that may have made these dice, of those that change which faces there are."""
    match dice:
        case tree.Literal(value=pool):
            selections = (f"{verb}_{end}" for verb, end, _ in pool.selections())
            return {*selections, "explode_pool" * pool.spawns}
        case tree.Use(kind="constant", name=name) if value := body.program.constants[name].default:
            return _modes(body, value)
    if dice.type is DICE:
        return _MODES
    inner = (_modes(body, part) for part in dice.parts() if part.type in (POOL, DICE))
    return {tree.operator_of(dice)}.union(*inner)


def symbols(body: Builder, expr: Operation, dice: Operand) -> Operand:
    assert isinstance(expr.type, PerType)
    members = [Const(at, INT) for at in range(len(expr.type.enum.members))]
    if body.unit.traced:
        roll(body, dice, expr.span)
        return body.compute(expr.type, p.LIST, *(body.ask(INT, "symbols", at) for at in members))
    counts = [body.new(ZERO) for _ in members]
    with body.each(body.compute(ListType(POOL), p.SINGLES, dice)) as die:
        face = roll(body, die, expr.span)
        for count, member in zip(counts, members, strict=True):
            body.accumulate(count, p.ADD, body.compute(INT, p.SYMBOLS, die, face, member))
    return body.compute(expr.type, p.LIST, *counts)


def pick(body: Builder, expr: Operation, items: Operand, length: Operand, item: Var) -> None:
    """The list is not empty."""
    with body.group():
        place = roll(body, body.compute(POOL, p.DIE, length), expr.span)
        at = body.compute(INT, p.SUBTRACT, place, ops.ONE)
        # Every place is as likely, so this reads no more of the list's order than a mark does.
        body.emit(ops.compute(item, p.AT_MARK, items, at))

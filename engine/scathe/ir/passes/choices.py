"""Answering choices by their defaults, but for those that a solver is to search."""

from collections.abc import Callable
from typing import NamedTuple

from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.ops import ABSENT, Block, Const, Module, Op, Operand, Var
from scathe.semantics import tree
from scathe.semantics.program import Choice
from scathe.semantics.types import BOOL, CHARACTER, INT, ListType, values_of


class Search(NamedTuple):
    """The choices to leave open, and for which characters, if not for all."""

    choices: frozenset[str] = frozenset()
    characters: tuple[int, ...] | None = None


def resolve_choices(
    module: Module,
    characters: int,
    search: Search,
    ask: Callable[[ops.Choose, Operand], Block] | None = None,
) -> Module:
    """With `ask`, a searched choice is what that makes of it and its options, and is not open."""

    def resolve(op: Op) -> Block:
        if not isinstance(op, ops.Choose):
            return [op]
        if op.choice.entry.name not in search.choices:
            return _by_default(op)
        options, type_ = op.operands[0], op.choice.type
        if options is ABSENT:
            options = Const(values_of(type_, characters), ListType(type_))
        searched = (ask or _left_open)(op, options)
        if search.characters is None or characters == 1:
            return searched
        chosen, is_chosen = Const(search.characters, ListType(CHARACTER)), Var(BOOL)
        return [
            ops.compute(is_chosen, p.CONTAINS, chosen, op.arguments[0]),
            ops.when(is_chosen, searched, _by_default(op)),
        ]

    choices = {n: f for n, f in module.items() if n.rpartition(":")[2].startswith("choice.")}
    return module | ops.all_rewritten(choices, resolve)


def _by_default(op: ops.Choose) -> Block:
    block: Block = [ops.Call(op.results, op.arguments, (), callee=op.callee)]
    if op.choice.options and (op.choice.own or not _picks_an_option(op.choice)):
        operands = *op.results, op.operands[0], Const(op.choice)
        block.append(ops.Compute((), operands, (), p.OFFERED, can_fail=True))
    return block


def _left_open(op: ops.Choose, options: Operand) -> Block:
    count, is_empty = Var(INT), Var(BOOL)
    refusal = ops.Compute((), (ABSENT, Const(()), Const(op.choice)), (), p.OFFERED, can_fail=True)
    return [
        ops.compute(count, p.LENGTH, options),
        ops.compute(is_empty, p.EQUAL, count, ops.ZERO),
        ops.when(is_empty, [refusal]),
        op.having(operands=(options, *op.arguments), callee="", quoted=0),
    ]


def _picks_an_option(choice: Choice) -> bool:
    """Whether the default is plainly one of the options, as `first(candidates)` is."""
    match choice.default, choice.options:
        case (tree.Operation(operands=[tree.Local() as source]) as pick, tree.Local() as options):
            is_pick = pick.operator in ("first", "last", "least", "greatest")
            return is_pick and source.variable is options.variable
    return False

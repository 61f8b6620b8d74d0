"""Three-address operations over typed values, with structured control flow.

Every operation has the same three parts, so most passes need not know its kind: the `results`
that it writes, the `operands` that it reads, and the `blocks` under it. A variable may be written
more than once. `Op` is a closed union, so mypy finds each `match` that a new kind is missing from,
unless that treats its whole family alike: `Pure`, `Nested` or `External`.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from dataclasses import KW_ONLY
from functools import cached_property
from itertools import count
from typing import Any, Self

from scathe.diagnostics import Span
from scathe.ir.primitives import EQUAL, LESS, Primitive
from scathe.ir.slots import SlotKey
from scathe.semantics.program import Choice, Staging
from scathe.semantics.types import BOOL, INT, UNKNOWN, RecordType, Simple, Type, blank_value
from scathe.support import graphs
from scathe.support.frozen import Frozen

OPAQUE = Simple("opaque")  # a position, a diagnostic or a node, which the code only hands on

_numbers = count()


class Var:
    __slots__ = ("number", "type")

    def __init__(self, type_: Type) -> None:
        self.type = type_
        self.number = next(_numbers)


class Const:
    """None is the value of whatever is absent, such as an input that was not given."""

    __slots__ = ("type", "value")

    def __init__(self, value: Any, type_: Type = OPAQUE) -> None:
        self.value = value
        self.type = type_


Operand = Var | Const
Field = tuple[RecordType, str]

ABSENT, TRUE, FALSE = Const(None, UNKNOWN), Const(True, BOOL), Const(False, BOOL)
ZERO, ONE = Const(0, INT), Const(1, INT)


def blank(type_: Type) -> Const:
    return Const(blank_value(type_), type_)


def constant(operand: Operand) -> Const | None:
    return operand if isinstance(operand, Const) else None


def variables(operands: Iterable[Operand]) -> list[Var]:
    return [operand for operand in operands if isinstance(operand, Var)]


def in_order(among: Iterable[Var]) -> tuple[Var, ...]:
    return tuple(sorted(among, key=lambda variable: variable.number))


class _Op(Frozen):
    results: tuple[Var, ...]
    operands: tuple[Operand, ...]
    blocks: tuple[Block, ...]

    _: KW_ONLY
    can_fail: bool = False  # whether the rules can fail here; passing a limit does not count
    callee: str = ""  # the function that it may call

    def having(self, **parts: Any) -> Self:
        """As `dataclasses.replace`, which is too slow for every operation in every pass."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, **parts)
        return twin


class Pure(_Op):
    """It reads only its operands, and writes only its results."""


class Nested(_Op):
    """It touches slots and dice only through its blocks."""


class External(_Op):
    """It deals with dice, a chooser or an onlooker, and touches no slot itself."""


class Copy(Pure):
    """result = operand"""


class Compute(Pure):
    """A pure function of the operands. One without a result is a check."""

    primitive: Primitive


class Build(Compute):
    """The `TUPLE` that is a record. Slicing follows its fields by this and the next two."""

    record: RecordType


class Project(Compute):
    """The `AT` that reads a field of a record."""

    field: Field


class Update(Compute):
    """The `PUT` that gives a record another value in one field."""

    field: Field


class Load(_Op):
    """Reads a slot. The operand is the character, who is 0 for a shared slot."""

    slot: SlotKey


class Store(_Op):
    """Writes a slot. The operands are the character and the value."""

    slot: SlotKey


class Call(_Op):
    """Runs its callee."""


class Roll(External):
    """The total of the operand, a pool of dice."""

    span: Span


class Choose(External):
    """An answer to a choice.

    The operands are the options, which may be absent, then the values that the question quotes,
    then the arguments of its callee, which gives the default: the character and the inputs.
    A choice that is left open for a solver has its options, and no callee.
    """

    choice: Choice
    quoted: int
    staging: Staging | None = None  # of the played scenario in which it is asked

    @property
    def arguments(self) -> tuple[Operand, ...]:
        return self.operands[1 + self.quoted :]


class Trace(External):
    """Tells the recorder, by one of its methods. Only traced code has these."""

    method: str


class Checkpoint(External):
    """A round begins, or the last step of an example. The state here can be looked at."""


class Veil(External):
    """Where choices made at once `begin`, come to their next `part`, or `end`.

    Only code with open choices has these. Each is marked `can_fail`, so that no pass drops it.
    """

    stage: str


class If(Nested):
    """Runs the first block if the operand holds, and otherwise the second."""


class Each(Nested):
    """Runs its block with its result set to each item of the operand in turn.

    If it is a filter, `pinned` are the fields in which the records that pass are all equal.
    If it writes through to a list, `marks` is the slot that follows its members.
    """

    pinned: frozenset[str] | None = None
    marks: SlotKey | None = None


class While(Nested):
    """Runs its block, which sets the operand, until that is false. It fails if it never is.

    But with `patience`, a run that never leaves it is unfinished. A single run is given up after
    so many turns, and each turn may take as many steps as a round.
    """

    span: Span
    patience: int = 0


class Group(Nested):
    """Runs its block. It marks dice that give few results, which are worth merging at once."""


class Gated(Nested):
    """Runs its block, which matters only if this field of a record does."""

    field: Field


Control = If | Each | While | Group | Gated
Op = Copy | Compute | Load | Store | Call | Roll | Choose | Trace | Checkpoint | Veil | Control
Block = list[Op]


class Function(Frozen):
    name: str
    parameters: tuple[Var, ...]
    results: tuple[Var, ...]
    body: Block
    cascade: Span | None = None  # of a trigger: where to point when triggers nest too deeply

    @cached_property
    def operations(self) -> Block:
        """Every operation in it, in order."""
        return walk(self.body)

    @cached_property
    def callees(self) -> list[str]:
        """One name for each call."""
        return [op.callee for op in self.operations if op.callee]

    @cached_property
    def primitives(self) -> set[Primitive]:
        return {op.primitive for op in self.operations if isinstance(op, Compute)}

    @cached_property
    def writers(self) -> dict[Operand, Block]:
        """Of each variable, in order."""
        found: dict[Operand, Block] = {}
        for op in self.operations:
            for result in op.results:
                found.setdefault(result, []).append(op)
        return found

    def block_of(self, op: Op) -> Block:
        inner = (block for each in self.operations for block in each.blocks)
        return next(block for block in (self.body, *inner) if op in block)

    def having(self, body: Block) -> Function:
        return Function(self.name, self.parameters, self.results, body, self.cascade)

    def rewritten(self, change: Callable[[Op], Block]) -> Function:
        body = rewritten(self.body, change)
        return self if body == self.body else self.having(body)


Module = dict[str, Function]


def copy(result: Var, source: Operand) -> Op:
    return Copy((result,), (source,), ())


def compute(result: Var, primitive: Primitive, *operands: Operand) -> Op:
    return Compute((result,), operands, (), primitive)


def when(test: Operand, then: Block, otherwise: Block | None = None) -> Op:
    return If((), (test,), (then, otherwise or []))


def switch(number: Operand, cases: list[tuple[int, Block]]) -> Block:
    """Finds a number's block by halving. The cases are all that it can be, in order."""
    filled = [case for case in cases if case[1]]
    if len(cases) == 1 or not filled:
        return filled[0][1] if filled else []
    test, (middle, block) = Var(BOOL), filled[len(filled) // 2]
    if len(filled) == 1:
        return [compute(test, EQUAL, number, Const(middle, INT)), when(test, block)]
    below = switch(number, [case for case in cases if case[0] < middle])
    above = switch(number, [case for case in cases if case[0] >= middle])
    return [compute(test, LESS, number, Const(middle, INT)), when(test, below, above)]


def walk(block: Block) -> Block:
    """Every operation in and under the block, in order."""
    found: Block = []
    for op in block:
        found.append(op)
        for inner in op.blocks:
            found += walk(inner) if inner else ()
    return found


def rewritten(block: Block, change: Callable[[Op], Block]) -> Block:
    """The block with each operation replaced, those under it first. Others are not copied."""
    changed: Block = []
    for op in block:
        if op.blocks and (blocks := tuple([rewritten(b, change) for b in op.blocks])) != op.blocks:
            op = op.having(blocks=blocks)
        changed += change(op)
    return changed


def all_rewritten(module: Module, change: Callable[[Op], Block]) -> Module:
    return {name: function.rewritten(change) for name, function in module.items()}


def renamed(block: Block, names: dict[Var, Var], only: Container[Var] | None = None) -> Block:
    """A copy with fresh variables, or with `only` those fresh. `names` collects them."""

    def fresh(variable: Var) -> Var:
        if variable not in names and (only is None or variable in only):
            names[variable] = Var(variable.type)
        return names.get(variable, variable)

    def rename(op: Op) -> Block:
        operands = tuple(fresh(each) if isinstance(each, Var) else each for each in op.operands)
        return [op.having(results=tuple(map(fresh, op.results)), operands=operands)]

    return rewritten(block, rename)


def primitive_of(op: Op) -> Primitive | None:
    return op.primitive if isinstance(op, Compute) else None


def written(block: Block) -> set[Var]:
    return {result for op in walk(block) for result in op.results}


def reachable(module: Module, entries: Iterable[str]) -> Module:
    return {name: module[name] for name in graphs.reachable(entries, lambda n: module[n].callees)}


def weight(block: Block) -> int:
    """The steps of the longest path through a block, apart from its calls and repeats."""
    steps = 0
    for op in block:
        steps += not isinstance(op, Copy | Trace)
        if op.blocks and not isinstance(op, Each | While):
            steps += max(map(weight, op.blocks))
    return steps

"""Emitting operations into one function."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from itertools import groupby

from scathe.diagnostics import Diagnostic, Span
from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.lowering.unit import Unit
from scathe.ir.ops import ABSENT, ONE, TRUE, Block, Const, Function, Op, Operand, Var
from scathe.ir.primitives import Primitive
from scathe.ir.slots import SlotKey, variable_slot
from scathe.semantics.program import Staging
from scathe.semantics.tree import Variable
from scathe.semantics.types import (
    BOOL,
    CHARACTER,
    INT,
    UNKNOWN,
    ListType,
    PerType,
    RecordType,
    Type,
    item_of,
)

FIRST_CHARACTER = Const(0, CHARACTER)
CHARACTERS = ListType(CHARACTER)


def place_of(field: ops.Field) -> Const:
    return Const(list(field[0].fields).index(field[1]), INT)


class Builder:
    """The function being written: its current block, character and variables."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.program = unit.program
        self.parameters: list[Var] = []
        self.result: Var | None = None
        self.cascade: Span | None = None
        self.block: Block = []
        self.me: Operand = FIRST_CHARACTER
        self.locals: dict[Variable, Var] = {}
        self.fixed: dict[Variable, Operand] = {}  # names that are never assigned
        self.outside: Block | None = None  # where an open group puts what does not roll

    def finish(self, name: str) -> Function:
        results = (self.result,) if self.result else ()
        return Function(name, tuple(self.parameters), results, self.block, self.cascade)

    def parameter(self, type_: Type) -> Var:
        self.parameters.append(Var(type_))
        return self.parameters[-1]

    def take_character(self) -> None:
        """In a cast of one, no function needs to be told whom it is about."""
        if self.unit.characters != 1:
            self.me = self.parameter(CHARACTER)

    def passing(self, who: Operand, *arguments: Operand) -> tuple[Operand, ...]:
        return arguments if self.unit.characters == 1 else (who, *arguments)

    def emit(self, op: Op) -> None:
        self.block.append(op)

    def produce(self, op: Op) -> Var:
        """Emits it, and gives its one result."""
        self.block.append(op)
        return op.results[0]

    def set(self, variable: Var, value: Operand) -> None:
        self.emit(ops.copy(variable, value))

    def new(self, value: Operand, type_: Type | None = None) -> Var:
        """A variable that starts with this value."""
        variable = Var(type_ or value.type)
        self.set(variable, value)
        return variable

    def give(self, value: Operand) -> None:
        self.result = self.result or Var(value.type)
        self.set(self.result, value)

    def compute(
        self, type_: Type, primitive: Primitive, *operands: Operand, fails: bool = False
    ) -> Var:
        return self.produce(ops.Compute((Var(type_),), operands, (), primitive, can_fail=fails))

    def accumulate(self, total: Var, primitive: Primitive, value: Operand) -> None:
        self.emit(ops.compute(total, primitive, total, value))

    def test(self, primitive: Primitive, *operands: Operand) -> Var:
        return self.compute(BOOL, primitive, *operands)

    def length(self, items: Operand) -> Var:
        return self.compute(INT, p.LENGTH, items)

    def listed(self, values: Iterable[Operand]) -> Var:
        return self.compute(ListType(UNKNOWN), p.TUPLE, *values)

    def look_up(self, type_: Type, constants: Iterable[object], at: Operand) -> Var:
        return self.compute(type_, p.AT, Const(tuple(constants), ListType(type_)), at)

    def project(self, record: Operand, field: ops.Field) -> Var:
        result, at = Var(field[0].fields[field[1]]), place_of(field)
        return self.produce(ops.Project((result,), (record, at), (), p.AT, field))

    def build(self, record: Type, fields: dict[str, Operand]) -> Var:
        assert isinstance(record, RecordType)
        values = tuple(fields[name] for name in record.fields)
        return self.produce(ops.Build((Var(record),), values, (), p.TUPLE, record))

    def clamped(self, type_: Type, value: Operand, low: Operand, high: Operand) -> Operand:
        """Where the bounds cross, the lower wins. Either may be absent."""
        value = value if high is ABSENT else self.compute(type_, p.MIN, value, high)
        return value if low is ABSENT else self.compute(type_, p.MAX, value, low)

    def position(self, items: Operand, key: Operand, *, place: Span) -> Operand:
        """From 0, of a member in a `per` value or a numbered item in a list."""
        if isinstance(items.type, PerType):
            return key
        self.check(p.HAS_ITEM, key, self.length(items), Const(place), fails=True)
        return self.compute(INT, p.SUBTRACT, key, ONE)

    def check(self, primitive: Primitive, *operands: Operand, fails: bool = False) -> None:
        """One that cannot fail guards a limit, and is left out with the value that it guards."""
        self.emit(ops.Compute((), operands, (), primitive, can_fail=fails))

    def fail_if(self, test: Operand, failure: Diagnostic) -> None:
        with self.when(test):
            self.check(p.FAIL, Const(failure), fails=True)

    def load(self, slot: SlotKey, who: Operand = FIRST_CHARACTER) -> Var:
        return self.produce(
            ops.Load((Var(self.unit.slots[slot]),), (self._holder(slot, who),), (), slot)
        )

    def store(self, slot: SlotKey, who: Operand, value: Operand) -> None:
        self.emit(ops.Store((), (self._holder(slot, who), value), (), slot))

    def change(self, slot: SlotKey, who: Operand, primitive: Primitive, *by: Operand) -> Var:
        value = self.compute(self.unit.slots[slot], primitive, self.load(slot, who), *by)
        self.store(slot, who, value)
        return value

    def _holder(self, slot: SlotKey, who: Operand) -> Operand:
        return FIRST_CHARACTER if slot.is_shared or self.unit.characters == 1 else who

    def call(
        self, function: str, arguments: tuple[Operand, ...] = (), type_: Type | None = None
    ) -> Operand:
        results = () if type_ is None else (Var(type_),)
        self.emit(ops.Call(results, arguments, (), callee=function))
        return results[0] if results else ABSENT

    def call_for(self, who: Operand, kind: str, *names: str, type_: Type | None = None) -> Operand:
        """Calls a function that takes only a character."""
        return self.call(self.unit.function(kind, *names), self.passing(who), type_)

    def local(self, variable: Variable) -> Var:
        if variable not in self.locals:
            self.locals[variable] = Var(variable.type)
        return self.locals[variable]

    def read(self, variable: Variable) -> Operand:
        if variable in self.fixed:
            return self.fixed[variable]
        slot = variable_slot(variable)
        return self.load(slot) if slot in self.unit.slots else self.local(variable)

    def write(self, variable: Variable, value: Operand) -> None:
        if (slot := variable_slot(variable)) in self.unit.slots:
            self.store(slot, self.me, value)
        else:
            self.set(self.local(variable), value)

    def everyone(self) -> Operand:
        unit = self.unit
        if unit.staging:
            return self.present(unit.staging, range(len(unit.staging.cast)))
        if (count := len(unit.cast) if unit.cast else unit.characters) is not None:
            return Const(tuple(range(count)), CHARACTERS)
        return self.ask(CHARACTERS, "everyone")

    def present(self, staging: Staging, positions: Iterable[int]) -> Operand:
        """Those at these positions in a played cast, without the copies that it lacks this time."""
        parts: list[Operand] = []
        needs = ((staging.places[at], staging.copy_at(at) or (None, 0)) for at in positions)
        for copies, run in groupby(needs, lambda each: each[1][0]):
            members = [(place, size) for place, (_, size) in run]
            if not copies:
                parts.append(Const(tuple(place for place, _ in members), CHARACTERS))
                continue
            counts = range(len(copies.members) + 1)
            lists = (tuple(place for place, size in members if size <= n) for n in counts)
            parts.append(self.look_up(CHARACTERS, lists, self.read(copies.counter)))
        return reduce(partial(self.compute, CHARACTERS, p.JOIN), parts or [ops.blank(CHARACTERS)])

    def trace(self, method: str, *operands: Operand) -> None:
        if self.unit.traced:
            self.emit(ops.Trace((), operands, (), method))

    def event(self, kind: str, subject: object, *values: Operand, opens: bool = False) -> None:
        self.trace("open" if opens else "event", Const(kind), Const(subject), self.me, *values)

    def ask(self, type_: Type, method: str, *operands: Operand) -> Var:
        return self.produce(ops.Trace((Var(type_),), operands, (), method))

    def mark(self) -> Operand:
        """Where the workings of what follows begin."""
        return self.ask(ops.OPAQUE, "mark") if self.unit.traced else ABSENT

    @contextmanager
    def into(self, block: Block, outside: Block | None = None) -> Iterator[Block]:
        before = self.block, self.outside
        self.block, self.outside = block, outside
        yield block
        self.block, self.outside = before

    @contextmanager
    def when(self, test: Operand) -> Iterator[Block]:
        """Writes what runs if the test holds, and gives the block for when it does not."""
        branch = ops.when(test, [])
        if test is not TRUE:
            self.emit(branch)
        with self.into(self.block if test is TRUE else branch.blocks[0]):
            yield branch.blocks[1]

    @contextmanager
    def each(
        self,
        items: Operand,
        member: Var | None = None,
        pinned: frozenset[str] | None = None,
        marks: SlotKey | None = None,
    ) -> Iterator[Var]:
        member = member or Var(item_of(items.type) or UNKNOWN)
        loop = ops.Each((member,), (items,), ([],), pinned, marks)
        self.emit(loop)
        with self.into(loop.blocks[0]):
            yield member

    @contextmanager
    def group(self) -> Iterator[None]:
        if self.unit.traced or self.outside is not None:
            yield
            return
        with self.into([], outside=self.block) as block:
            yield
        self.emit(ops.Group((), (), (block,)))

    @contextmanager
    def acting_as(self, who: Operand) -> Iterator[None]:
        before, self.me = self.me, who
        yield
        self.me = before

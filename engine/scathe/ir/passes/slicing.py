"""Dead-code elimination across functions: keep only what can move a result or cause a failure.

It works down to single fields of records. Triggers, bounds, durations and choice defaults are
ordinary operations by now, so none of them needs a rule of its own here.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple, assert_never

from scathe.ir import ops
from scathe.ir.ops import Block, Field, Function, Module, Op, Operand
from scathe.ir.slots import SlotKey
from scathe.semantics.types import RecordType, Type, parts_of

Need = Operand | SlotKey | Field


class Slice(NamedTuple):
    module: Module
    slots: set[SlotKey]
    fields: set[Field]


def slice_module(module: Module, entries: Collection[str], after: Slice | None = None) -> Slice:
    """The part of the entries that their results, their failures and a later slice depend on."""
    slicer = _Slicer(ops.reachable(module, entries))
    slicer.needs += [result for name in entries for result in module[name].results]
    slicer.needs += [*after.slots, *after.fields] if after else []
    slicer.run()
    swept = {name: slicer.function(function) for name, function in slicer.module.items()}
    inherited = after or Slice({}, set(), set())
    slots = slicer.slots & slicer.needed | inherited.slots
    return Slice(ops.reachable(swept, entries), slots, slicer.fields | inherited.fields)


def _kept_for(slot: SlotKey) -> SlotKey:
    """A flag that a `depth` skipped a call must not bring back a rule that nothing else needs."""
    is_flag = slot.variable and slot.variable.role == "skipped"
    return SlotKey("depth", slot.name) if is_flag else slot


class _Slicer:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.needs: list[Need] = []
        self.needed: set[Need] = set()
        self.slots: set[SlotKey] = set()
        self.fields: set[Field] = set()
        self._wants: list[Op] = []
        self._kept: set[Op] = set()
        self._effects: set[Op | str] = set()  # what is kept for its own sake, and its functions
        self._place: dict[Op, tuple[str, Op | None, Field | None]] = {}
        self._writers: dict[Need, list[Op]] = defaultdict(list)
        self._then: dict[Need, list[Need]] = defaultdict(list)
        self._callers: dict[str, list[Op]] = defaultdict(list)
        self._whole: set[Type] = set()
        for name, function in module.items():
            self._index(function.body, (name, None, None))

    def _index(self, block: Block, place: tuple[str, Op | None, Field | None]) -> None:
        for op in block:
            self._place[op] = place
            for result in op.results:
                self._writers[result].append(op)
            match op:
                case ops.Store():
                    self._writers[_kept_for(op.slot)].append(op)
                    self._effects.add(op)
                case ops.Call():
                    self._callers[op.callee].append(op)
                    for result, own in zip(op.results, self.module[op.callee].results, strict=True):
                        self._then[result].append(own)
                case ops.Gated():
                    self._index(op.blocks[0], (*place[:2], op.field))
                    continue
                case ops.Pure() | ops.Nested() | ops.Load() | ops.External():
                    pass
                case _:
                    assert_never(op)
            if op.can_fail:
                self._effects.add(op)
                self._wants.append(op)
            for inner in op.blocks:
                self._index(inner, (place[0], op, place[2]))

    def run(self) -> None:
        while self.needs or self._wants:
            if self._wants:
                self._want(self._wants.pop())
            elif (need := self.needs.pop()) not in self.needed:
                self.needed.add(need)
                self._wants += self._writers.get(need, ())
                self.needs += self._then.get(need, ())

    def _want(self, op: Op) -> None:
        home, parent, gate = self._place[op]
        if gate and gate not in self.needed:
            self._writers[gate].append(op)
            return
        if op not in self._kept:
            self._kept.add(op)
            self._wants += [parent] if parent else []
            self._read(op)
        if op in self._effects and home not in self._effects:
            self._effects.update([home], self._callers[home])
            self._wants += self._callers[home]

    def _read(self, op: Op) -> None:
        match op:
            case ops.Build():
                self._if_needed([(op.record, name) for name in op.record.fields], op.operands)
            case ops.Update():
                self.needs.append(op.operands[0])
                self._if_needed([op.field], op.operands[2:])
            case ops.Call():
                self._if_needed(self.module[op.callee].parameters, op.operands)
            case ops.Project():
                self.fields.add(op.field)
                self.needs += [op.field, *op.operands]
            case ops.Load():
                self.slots.add(op.slot)
                self.needs += [op.slot, *op.operands]
            case ops.Compute() if op.primitive.shallow:
                self.needs += op.operands
            case ops.Compute() | ops.Choose() | ops.Trace():
                self.needs += op.operands
                self._read_whole({operand.type for operand in op.operands})
            case ops.Copy() | ops.Store() | ops.Nested() | ops.External():
                self.needs += op.operands
            case _:
                assert_never(op)

    def _if_needed(self, uses: Iterable[Need], operands: Iterable[Operand]) -> None:
        for use, operand in zip(uses, operands, strict=True):
            (self.needs if use in self.needed else self._then[use]).append(operand)

    def _read_whole(self, types: set[Type]) -> None:
        for type_ in parts_of(types - self._whole):
            self._whole.add(type_)
            if isinstance(type_, RecordType):
                self.fields.update(fields := [(type_, name) for name in type_.fields])
                self.needs += fields

    def function(self, function: Function) -> Function:
        parameters = tuple(each for each in function.parameters if each in self.needed)
        results = tuple(each for each in function.results if each in self.needed)
        body = self._sweep(function.body)
        return Function(function.name, parameters, results, body, function.cascade)

    def _sweep(self, block: Block) -> Block:
        swept: Block = []
        needed = self.needed
        for op in block:
            match op:
                case ops.Gated():
                    swept += self._sweep(op.blocks[0]) if op.field in needed else []
                case ops.Compute(results=()) if needed.issuperset(ops.variables(op.operands)):
                    swept += [op] if op in self._kept or not op.can_fail else []
                case _ if op not in self._kept:
                    pass
                case ops.Build():
                    fields = zip(op.record.fields.items(), op.operands, strict=True)
                    kept = (v if (op.record, n) in needed else ops.blank(t) for (n, t), v in fields)
                    swept.append(op.having(operands=tuple(kept)))
                case ops.Update() if op.field not in needed:
                    swept.append(ops.copy(op.results[0], op.operands[0]))
                case ops.Call():
                    swept.append(self._trimmed(op, self.module[op.callee]))
                case ops.Nested():
                    swept.append(op.having(blocks=tuple(map(self._sweep, op.blocks))))
                case _:
                    swept.append(op)
        return swept

    def _trimmed(self, call: Op, callee: Function) -> Op:
        operands = zip(call.operands, callee.parameters, strict=True)
        results = zip(call.results, callee.results, strict=True)
        return call.having(
            operands=tuple(given for given, own in operands if own in self.needed),
            results=tuple(result for result, own in results if own in self.needed),
        )

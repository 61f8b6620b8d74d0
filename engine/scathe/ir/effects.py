"""What running an operation can do beyond writing its results, with the calls followed."""

from collections.abc import Set
from typing import NamedTuple, assert_never

from scathe.ir import ops
from scathe.ir.ops import Block, Module, Op
from scathe.ir.slots import SlotKey
from scathe.support.graphs import components


class Effect(NamedTuple):
    loads: Set[SlotKey] = frozenset()
    stores: Set[SlotKey] = frozenset()
    branches: bool = False  # it rolls, leaves a choice open, begins a round or may never end
    fails: bool = False
    chooses: bool = False

    @property
    def is_pure(self) -> bool:
        """Whether nobody could tell if it ran, or how often."""
        return not (self.stores or self.branches or self.fails)


class Effects:
    def __init__(self, module: Module) -> None:
        self.functions: dict[str, Effect] = {}  # callees come first
        self.recursive: set[str] = set()
        for group in components(module, lambda name: module[name].callees):
            effect = self._of_each([op for name in group for op in module[name].operations])
            self.functions.update(dict.fromkeys(group, effect))
            if len(group) > 1 or group[0] in module[group[0]].callees:
                self.recursive.update(group)

    def of(self, *block: Op) -> Effect:
        return self._of_each(ops.walk([*block]))

    def _of_each(self, operations: Block) -> Effect:
        loads, stores = set[SlotKey](), set[SlotKey]()
        branches = fails = chooses = False
        for op in operations:
            fails |= op.can_fail
            if op.callee and (called := self.functions.get(op.callee)):
                loads |= called.loads
                stores |= called.stores
                branches |= called.branches
                fails |= called.fails
                chooses |= called.chooses
            match op:
                case ops.Pure() | ops.If() | ops.Call() | ops.Each() | ops.Group() | ops.Gated():
                    pass
                case ops.Load():
                    loads.add(op.slot)
                case ops.Store():
                    stores.add(op.slot)
                case ops.Roll() | ops.Checkpoint() | ops.Veil():
                    branches = True
                case ops.Choose():
                    branches = chooses = True
                case ops.Trace():
                    fails = True
                case ops.While():
                    branches |= bool(op.patience)
                case _:
                    assert_never(op)
        return Effect(loads, stores, branches, fails, chooses)

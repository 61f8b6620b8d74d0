"""Blanking slots that will be overwritten before they are read, so that equal states merge.

A fact is a slot that may still be read, and of whom: a number, a variable, or None for anyone.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from itertools import dropwhile
from typing import assert_never

from scathe.ir import ops
from scathe.ir.dataflow import backward
from scathe.ir.effects import Effects
from scathe.ir.ops import Block, Const, Function, Module, Op, Operand, Var
from scathe.ir.slots import SlotKey, Slots
from scathe.semantics.types import CHARACTER, ListType

Whom = int | Var | None
Fact = tuple[SlotKey, Whom]


def blank_dead_slots(
    module: Module, main: str, slots: Slots, characters: int
) -> tuple[Module, set[SlotKey]]:
    """Also gives the slots that it may blank: those that no round reads of the one before."""
    if _read_first(module, main) >= slots.keys():
        return module, set()
    liveness = _Liveness(module, characters)
    dead = set(slots)

    def observe(op: Op, facts: set[Fact]) -> None:
        if isinstance(op, ops.Checkpoint):
            dead.difference_update(slot for slot, _ in facts)

    backward(module[main].body, (), liveness.transfers[main], observe)
    if not dead:
        return module, dead
    blanker = _Blanker(liveness, {slot: slots[slot] for slot in slots if slot in dead})
    callers_first = reversed(liveness.effects.functions)
    return {name: blanker.function(module[name]) for name in callers_first}, dead


def _read_first(module: Module, main: str) -> set[SlotKey]:
    """Slots that a round names in a load before any store, which are surely live. Most are."""
    after = dropwhile(lambda op: not isinstance(op, ops.Checkpoint), module[main].operations)
    pending, entered = [op for op in after if op.callee][:1], {""}
    first: dict[SlotKey, bool] = {}
    while pending:
        match op := pending.pop():
            case ops.Load() | ops.Store():
                first.setdefault(op.slot, bool(op.results))
            case _ if op.callee not in entered:
                entered.add(op.callee)
                pending += module[op.callee].operations[::-1]
    return {slot for slot, is_load in first.items() if is_load}


class _Liveness:
    def __init__(self, module: Module, characters: int) -> None:
        self.module = module
        self.characters = characters
        self.effects = Effects(module)
        self.transfers: dict[str, Callable[[Op, set[Fact]], None]] = {}
        self._reads: dict[str, set[Fact]] = {}
        self._overwrites: dict[str, set[Fact]] = {}
        for name in self.effects.recursive:
            self._reads[name] = {(slot, None) for slot in self.effects.functions[name].loads}
            self._overwrites[name] = set()
        for name, effect in self.effects.functions.items():
            function = module[name]
            transfer = self.transfers[name] = partial(self._transfer, self._steady(function))
            if name not in self._reads:
                self._reads[name] = backward(function.body, (), transfer)
                whom: list[Whom] = [v for v in function.parameters if v.type is CHARACTER]
                stored = {(s, who) for s in effect.stores for who in [*whom, *range(characters)]}
                # What it may store without reading is overwritten, unless some path passes it by.
                if unread := stored - self._reads[name]:
                    unread -= backward(function.body, unread, transfer)
                self._overwrites[name] = unread

    def _steady(self, function: Function) -> set[Var]:
        """The variables that name the same character wherever they are read."""
        if self.characters == 1:
            return set()
        writes = Counter(v for op in function.operations for v in op.results)
        writes.update(function.parameters)
        return {v for v, count in writes.items() if count == 1 and v.type is CHARACTER}

    def _transfer(self, steady: set[Var], op: Op, facts: set[Fact]) -> None:
        if steady and not steady.isdisjoint(op.results):
            stale = [fact for fact in facts if fact[1] in op.results]
            facts.difference_update(stale)
            facts.update((slot, None) for slot, _ in stale)
        match op:
            case ops.Load():
                facts.add((op.slot, _whom(op.operands[0], steady)))
            case ops.Store() if (who := _whom(op.operands[0], steady)) is not None:
                facts.discard((op.slot, who))
            case ops.Call():
                pairs = zip(self.module[op.callee].parameters, op.operands, strict=True)
                given: dict[Whom, Whom] = {
                    v: _whom(value, steady) for v, value in pairs if v.type is CHARACTER
                }
                gone = ((slot, given.get(who, who)) for slot, who in self._overwrites[op.callee])
                facts.difference_update(fact for fact in gone if fact[1] is not None)
                for slot, who in self._reads[op.callee]:
                    facts.add((slot, who if isinstance(who, int) else given.get(who)))
            case ops.Pure() | ops.Nested() | ops.Store() | ops.External():
                pass
            case _:
                assert_never(op)


def _whom(operand: Operand, steady: set[Var]) -> Whom:
    if isinstance(operand, Var):
        return operand if operand in steady else None
    return operand.value  # type: ignore[no-any-return]


class _Blanker:
    def __init__(self, liveness: _Liveness, dead: Slots) -> None:
        self.liveness = liveness
        self.dead = dead
        self._live_out: dict[str, set[SlotKey]] = defaultdict(set)
        self._after: dict[Op, set[SlotKey]] = {}

    def function(self, function: Function) -> Function:
        """Its callers must have been seen."""
        name, effects = function.name, self.liveness.effects
        if name in effects.recursive:
            self._live_out[name] = set(self.dead)
        facts: set[Fact] = {(slot, None) for slot in self._live_out[name]}
        before = backward(function.body, facts, self.liveness.transfers[name], self._observe)
        if not effects.functions[name].stores:
            return function
        return function.having(self._block(function.body, {slot for slot, _ in before}))

    def _observe(self, op: Op, facts: set[Fact]) -> None:
        self._after[op] = {slot for slot, _ in facts if slot in self.dead}
        if name := op.callee:
            self._live_out[name] |= self._after[op]

    def _block(self, block: Block, live: set[SlotKey]) -> Block:
        blanked: Block = []
        for op in block:
            after = self._after[op]
            match op:
                case ops.Store() if op.slot in self.dead and op.slot not in after:
                    pass
                case ops.Checkpoint():
                    blanked += [*self._blanking(set(self.dead)), op]
                case ops.Call():
                    blanked.append(op)
                    live = live.union(self.liveness.effects.functions[op.callee].stores)
                case ops.If() | ops.Each() | ops.While():
                    blanked.append(op.having(blocks=tuple(self._block(b, live) for b in op.blocks)))
                case ops.Pure() | ops.Nested() | ops.Load() | ops.Store() | ops.External():
                    blanked.append(op)
                case _:
                    assert_never(op)
            blanked += self._blanking(live - after)
            live = after
        return blanked

    def _blanking(self, slots: set[SlotKey]) -> Block:
        block: Block = []
        everyone = Const(tuple(range(self.liveness.characters)), ListType(CHARACTER))
        for slot in filter(slots.__contains__, self.dead) if slots else ():
            alone = slot.is_shared or self.liveness.characters == 1
            who = Var(CHARACTER)
            operands = Const(0, CHARACTER) if alone else who, ops.blank(self.dead[slot])
            store = ops.Store((), operands, (), slot)
            block.append(store if alone else ops.Each((who,), (everyone,), ([store],)))
        return block

"""Storing what is read of a throw in place of the throw.

A throw that is kept for a report or a later step would hide its readers from fusion. So each pure
reading moves to where the throw is stored, and gets a slot of its own. Slicing then drops the
readings that only feed others, and the throw itself if nothing else looks at it.
"""

from collections.abc import Collection

from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.dataflow import backward, live_before, liveness
from scathe.ir.effects import Effects
from scathe.ir.ops import Block, Function, Module, Op, Operand, Var
from scathe.ir.passes.common_subexpressions import reuse
from scathe.ir.passes.folding import fold
from scathe.ir.passes.fusion import HARMLESS, gathers, narrowed
from scathe.ir.slots import SlotKey, Slots
from scathe.semantics.types import INT, ListType, PerType

_RANKING = (p.RANKED, p.TAKE, p.TAKE_LAST)
_MAYBE_ABSENT = {p.HIGHEST, p.LOWEST}
_SAFE = {*HARMLESS, *_MAYBE_ABSENT, *_RANKING, *p.COMPARING, p.CONTAINS, p.BETWEEN}


def summarise(module: Module, slots: Slots, start: str) -> tuple[Module, Slots] | None:
    """None if no throw is stored. `start` is the function that runs before play."""
    throws = {slot for function in module.values() for slot in _stored_throws(function)}
    throws = {slot for slot in throws if slot.marks not in slots}  # no loop writes through to it
    if not throws:
        return None
    effects = Effects(module)
    module = fold({n: reuse(f, effects, throws) for n, f in module.items()})
    at_start = ops.reachable(module, [start])
    in_play = [op for n, f in module.items() if n not in at_start for op in f.operations]
    settled = set(slots) - {op.slot for op in in_play if isinstance(op, ops.Store)}
    slots, readings = dict(slots), []
    for name, function in module.items():
        for load in [op for op in function.operations if isinstance(op, ops.Load)]:
            if load.slot in throws:
                # While the start runs, nothing is settled yet.
                is_early = load.slot in effects.functions[start].stores
                readings.append(_Readings(load, slots, () if is_early else settled))
                module[name] = readings[-1].taken_from(module[name])

    def with_readings(op: Op) -> Block:
        return [op, *(each for reading in readings for each in reading.after(op))]

    return ops.all_rewritten(module, with_readings), slots


def _stored_throws(function: Function) -> set[SlotKey]:
    everything, used = function.operations, function.primitives
    if used.isdisjoint((p.APPEND, p.RANKED, p.SYMBOLS)):
        return set()
    makers = {*_RANKING * (p.RANKED in used), *[p.LIST] * (p.SYMBOLS in used)}
    thrown = {op.results[0] for op in everything if gathers(op) or ops.primitive_of(op) in makers}
    thrown = {each for each in thrown if each.type == ListType(INT) or _is_per(each)}
    return {op.slot for op in everything if isinstance(op, ops.Store) and op.operands[1] in thrown}


def _is_per(operand: Operand) -> bool:
    return isinstance(operand.type, PerType)


class _Readings:
    """All that is worked out from one load, with nothing else that play can change."""

    def __init__(self, load: ops.Load, slots: Slots, settled: Collection[SlotKey]) -> None:
        self._load = load
        self._slots = slots
        self._settled = settled
        self._who, self._throw = Var(load.operands[0].type), Var(load.results[0].type)
        self._recipe: Block = []  # works the readings out from `_throw`, and stores them for `_who`
        self._loads: Block = []
        self._of_throw = {self._throw}
        self._live: dict[Op, set[Var]] = {}

    def taken_from(self, function: Function) -> Function:
        (loaded,) = self._load.results
        body = ops.rewritten(function.body, lambda op: narrowed(op, loaded))

        def observe(op: Op, live: set[Operand]) -> None:
            self._live[op] = ops.written([op]) & live

        backward(body, set[Operand](function.results), liveness, observe)
        rest = function.having(self._block(body, {}))
        return rest.rewritten(lambda op: [op, *self._loads] if op is self._load else [op])

    def after(self, op: Op) -> Block:
        if not isinstance(op, ops.Store) or op.slot != self._load.slot:
            return []
        given = map(ops.copy, (self._who, self._throw), op.operands)
        own = ops.written(self._recipe) | {self._who, self._throw}
        return ops.renamed([*given, *self._recipe], {}, own)

    def _block(self, block: Block, known: dict[Var, Var]) -> Block:
        """`known` has the recipe's name for each variable that it can work out."""
        rest: Block = []
        for op in block:
            needs = live_before([op], self._live[op])
            given = {each: known[each] for each in needs if each in known}
            for each in ops.written([op]):
                known.pop(each, None)
            if op is self._load:
                known[op.results[0]] = self._throw
                rest.append(op)
            elif self._live[op] and len(given) == len(needs) and self._is_safe(op):
                rest += self._take(op, given, known)
            else:
                inner = tuple(self._block(each, dict(known)) for each in op.blocks)
                rest.append(op.having(blocks=inner) if inner else op)
        return rest

    def _is_safe(self, op: Op) -> bool:
        """Whether it may run sooner than it was written, or where it would not have run at all."""
        return all(
            isinstance(each, ops.Copy | ops.If | ops.Each)
            or (isinstance(each, ops.Load) and each.slot in self._settled)
            or ops.primitive_of(each) in _SAFE
            or (ops.primitive_of(each) is p.AT and _is_per(each.operands[0]))
            for each in ops.walk([op])
        )

    def _take(self, op: Op, given: dict[Var, Var], known: dict[Var, Var]) -> Block:
        """Adds it to the recipe, and gives what stands in its place."""
        names = {each: Var(each.type) for each in ops.in_order({*given, *ops.written([op])})}
        self._recipe += [ops.copy(names[each], given[each]) for each in ops.in_order(given)]
        self._recipe += ops.renamed([op], names)
        results = ops.in_order(self._live[op])
        if _MAYBE_ABSENT.isdisjoint(map(ops.primitive_of, ops.walk([op]))):
            known.update((each, names[each]) for each in results)
        if self._of_throw.isdisjoint(given.values()):
            return [op]
        in_place: Block = []
        for result in results:
            slot = self._load.slot._replace(event=f"reading{len(self._slots)}")
            self._slots[slot], loaded = result.type, Var(result.type)
            self._of_throw.add(names[result])
            self._recipe.append(ops.Store((), (self._who, names[result]), (), slot))
            self._loads.append(ops.Load((loaded,), self._load.operands, (), slot))
            in_place.append(ops.copy(result, loaded))
        return in_place

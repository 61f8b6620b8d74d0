"""Reducing a throw to what is read of it.

A list of dice that is only counted or summed is never made: the loops that read it move into the
loop that rolls it. Twenty dice read for ones and sixes are then two counts, not 6^20 lists.
Of a list that is ranked and then read only at one end, just that end is made.
"""

from collections import Counter
from typing import NamedTuple

from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.dataflow import live_before
from scathe.ir.effects import Effects
from scathe.ir.ops import Block, Function, Module, Op, Operand, Var
from scathe.ir.passes.folding import fold
from scathe.ir.passes.reductions import reductions
from scathe.semantics.types import BOOL, INT, UNKNOWN, ListType, item_of

# These may run sooner than they were written, or where they would not have run at all.
HARMLESS = {p.ADD, p.SUBTRACT, p.NEGATE, p.MIN, p.MAX, p.NOT, p.LIST, p.SPAN, p.LENGTH}
_KEEPING = {p.TAKE: p.KEEP_HIGH, p.TAKE_LAST: p.KEEP_LOW}


class _Moved(NamedTuple):
    """A reader of the list, in three parts."""

    before: Block
    member: Var
    body: Block
    in_place: Block


def fuse(module: Module) -> Module:
    gathering = [function for function in module.values() if p.APPEND in function.primitives]
    if not gathering:
        return module
    effects, fused = Effects(module), {}
    for function in gathering:
        for items in [op.results[0] for op in function.operations if gathers(op)]:
            if changed := _Fusion(_unranked(function, items, effects), items, effects).fused():
                function = fused[function.name] = changed
    return module | fold(fused)


def gathers(op: Op) -> bool:
    return ops.primitive_of(op) is p.APPEND and op.results[0] is op.operands[0]


def narrowed(op: Op, items: Var) -> Block:
    """An item of the list is read from no more of it than leads up to there."""
    is_item = ops.primitive_of(op) is p.AT and op.operands[0] is items
    if not is_item or items.type != ListType(INT):
        return [op]
    count, front, at = Var(INT), Var(items.type), op.operands[1]
    taking = [ops.compute(count, p.ADD, at, ops.ONE), ops.compute(front, p.TAKE, items, count)]
    return [*taking, op.having(operands=(front, at))]


def _unranked(function: Function, items: Var, effects: Effects) -> Function:
    """The readers of the ranked list read the items as they were rolled, if they all can."""
    everything = function.operations
    ranking = [op for op in everything if ops.primitive_of(op) is p.RANKED and items in op.operands]
    if not ranking or (ranked := ranking[0].results[0]) in function.results:
        return function
    order_free = {
        loop.results[0]
        for loop in reductions(function, effects)
        if {p.APPEND, p.PUSH}.isdisjoint(map(ops.primitive_of, ops.walk([loop])))
    }

    def rewrite(op: Op) -> Block:
        primitive = ops.primitive_of(op)
        if op.operands[:1] != (ranked,):
            return [] if op is ranking[0] else [op]
        if primitive in _KEEPING:
            end, item = Var(items.type), Var(INT)
            keeping: Block = [ops.compute(end, _KEEPING[primitive], end, item, op.operands[1])]
            loop = ops.Each((item,), (items,), (keeping,))
            return [ops.copy(end, ops.blank(end.type)), loop, ops.copy(op.results[0], end)]
        if primitive in (p.LENGTH, p.CONTAINS, p.SHORT) or order_free.intersection(op.results):
            return [op.having(operands=(items, *op.operands[1:]))]
        return [op]

    changed = function.rewritten(lambda op: narrowed(op, ranked)).rewritten(rewrite)
    return function if any(ranked in op.operands for op in changed.operations) else changed


class _Fusion:
    def __init__(self, function: Function, items: Var, effects: Effects) -> None:
        self.items = items
        self.effects = effects
        self.function = function.rewritten(self._as_loop)
        self.totals = reductions(self.function, effects)

    def _as_loop(self, op: Op) -> Block:
        primitive = ops.primitive_of(op)
        if primitive not in (p.LENGTH, p.CONTAINS) or op.operands[0] is not self.items:
            return [op]
        total, equal = Var(op.results[0].type), Var(BOOL)
        member = Var(item_of(self.items.type) or UNKNOWN)
        body: Block = [ops.compute(total, p.ADD, total, ops.ONE)]
        if primitive is p.CONTAINS:
            body = [ops.compute(equal, p.EQUAL, member, op.operands[1])]
            body.append(ops.compute(total, p.MAX, total, equal))
        loop = ops.Each((member,), (self.items,), (body,))
        return [ops.copy(total, ops.blank(total.type)), loop, ops.copy(op.results[0], total)]

    def fused(self) -> Function | None:
        items, function = self.items, self.function
        writers = function.writers.get(items, [])
        appends = list(filter(gathers, writers))
        empty = ops.constant(writers[0].operands[0]) if writers and writers[0].operands else None
        if not empty or empty.value != () or writers[1:] != appends or items in function.results:
            return None
        home = function.block_of(writers[0])
        rest = home[home.index(writers[0]) :]
        last = max(at for at, op in enumerate(rest) if items in ops.written([op]))
        if not self.effects.of(*rest[: last + 1]).branches or {*appends} - {*ops.walk(rest)}:
            return None
        changes: dict[Op, Block] = {op: [] for op in writers}
        later = {inner: at for at, op in enumerate(rest) if at > last for inner in ops.walk([op])}
        for op in function.operations:
            if ops.primitive_of(op) is p.SHORT and op.operands[0] is items:
                changes[op] = []
            elif items in op.operands and op not in appends:
                moved = op in later and self._move(op, rest[: later[op] + 1])
                if not moved:
                    return None
                changes[op] = moved.in_place
                changes[writers[0]] += moved.before
                for append in appends:
                    changes[append] += [
                        ops.copy(moved.member, append.operands[1]),
                        *ops.renamed(moved.body, {}, ()),
                    ]
        return function.rewritten(lambda op: changes.get(op, [op]))

    def _move(self, loop: Op, between: Block) -> _Moved | None:
        """A reading loop, if all that it needs is known before the first of `between`."""
        effect, stored = self.effects.of(loop), self.effects.of(*between).stores
        (body,) = loop.blocks or ([],)
        if loop not in self.totals or not effect.is_pure or effect.loads & stored:
            return None
        if any(
            self.items in op.operands or ops.primitive_of(op) is p.PUSH for op in ops.walk(body)
        ):
            return None
        own = {*ops.walk([loop])}
        writers = [op for op in ops.walk(between) if op not in own]
        writes = Counter(result for op in writers for result in op.results)
        home = self.function.block_of(loop)
        # What surely runs on the way to the loop, in order.
        sure = between[:-1] + ([] if loop in between else home[: home.index(loop)])
        totals = ops.in_order(ops.written(body).intersection(self.totals[loop]))
        names = {each: Var(each.type) for each in ops.written([loop])}
        before: Block = []

        def is_known(operand: Operand, sure: Block) -> bool:
            if not isinstance(operand, Var):
                return True
            is_total = operand in totals
            if not writes[operand]:
                if is_total:
                    before.append(ops.copy(names[operand], operand))
                return not is_total or loop in between
            op = next((op for op in sure if operand in op.results), None)
            if not op or writes[operand] > 1 or (is_total and op not in home):
                return False
            is_harmless = ops.primitive_of(op) in HARMLESS or isinstance(op, ops.Copy | ops.Load)
            if not is_harmless or self.effects.of(op).loads & stored:
                return False
            sooner = sure[: sure.index(op)]
            if any(each in totals or not is_known(each, sooner) for each in op.operands):
                return False
            names.setdefault(operand, Var(operand.type))
            before.extend(ops.renamed([op], names, names))
            return True

        needs = ops.in_order(live_before(body, totals) - {*loop.results} | {*totals})
        if not all(is_known(each, sure) for each in needs):
            return None
        in_place: Block = [ops.copy(total, names[total]) for total in totals]
        return _Moved(before, names[loop.results[0]], ops.renamed(body, names, names), in_place)

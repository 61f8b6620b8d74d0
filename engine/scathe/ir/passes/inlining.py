"""Putting small functions, and those that are called once, in place of their calls."""

from collections import Counter
from collections.abc import Collection
from functools import partial

from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.effects import Effects
from scathe.ir.ops import Block, Function, Module, Op, Var
from scathe.semantics.types import item_of

_SMALL, _LARGEST = 30, 200  # in operations


def inline(module: Module, entries: Collection[str]) -> Module:
    effects = Effects(module)
    calls = Counter(name for function in module.values() for name in function.callees)
    throws = any(p.SINGLES in function.primitives for function in module.values())
    done: Module = {}

    def pays(name: str, caller: str) -> bool:
        if name in entries or name in effects.recursive or module[name].cascade:
            return False
        effect, body = effects.functions[name], done[name].operations
        if len(body) > (_LARGEST if calls[name] == 1 else _SMALL):
            return False
        # Fusion must see a list being made, and a throw being read.
        passed = done[name].results + (done[name].parameters if throws else ())
        if not effect.branches or any(item_of(each.type) for each in passed):
            return True
        # Exact odds remember the outcomes of a call that rolls, by the slots that it reads.
        outer = effects.functions[caller]
        is_futile = len(body) <= _SMALL or effect.loads >= outer.loads & outer.stores
        return calls[name] == 1 and bool(effect.stores) and is_futile

    def expand(chosen: set[str], op: Op) -> Block:
        if op.callee not in chosen:
            return [op]
        return _in_place(op, done[op.callee], is_only=calls[op.callee] == 1)

    for name in effects.functions:
        function = module[name]
        if chosen := {callee for callee in function.callees if pays(callee, name)}:
            function = function.rewritten(partial(expand, chosen))
        done[name] = function
    kept = {*entries, *(name for function in done.values() for name in function.callees)}
    return {name: function for name, function in done.items() if name in kept}


def _in_place(call: Op, callee: Function, *, is_only: bool) -> Block:
    own = callee.parameters + callee.results
    names = {each: each if is_only else Var(each.type) for each in own}
    return [
        *map(ops.copy, map(names.__getitem__, callee.parameters), call.operands),
        *(callee.body if is_only else ops.renamed(callee.body, names)),
        *map(ops.copy, call.results, map(names.__getitem__, callee.results)),
    ]

"""IR to Python that follows every roll of the dice. It takes a module whose slots are promoted.

A function that rolls gives `(weights, denominator)`, where each key of `weights` is an outcome:
its results. Its body is cut into stages. Within a stage each roll is a `for` loop; between stages,
equal outcomes are merged. Runs that never leave a loop have no outcome, so weights may add up to
less than their denominator.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache, partial
from itertools import count
from math import lcm
from typing import Any, NamedTuple

from scathe.backends.python.metering import Meter
from scathe.backends.python.sampling import Prepare, SamplingWriter, bare, pattern
from scathe.ir import ops
from scathe.ir.dataflow import live_before
from scathe.ir.effects import Effects
from scathe.ir.ops import Block, Function, Module, Op, Var
from scathe.support import limits

Outcomes = tuple[dict[Any, int], int]
Outcome = tuple[Var, ...]

_DEEPEST = 9
_COPIED_WORK = 100
_MERGING_WORK = 4
_REMEMBERED = 1_000_000


class _Place(NamedTuple):
    """A point in a stage: its indent, its weight and its denominator."""

    depth: int
    weight: str = "1"
    denominator: str = "1"


class EnumeratingWriter(SamplingWriter):
    def __init__(
        self,
        module: Module,
        entries: Collection[str],
        meter: Meter,
        prepare: Prepare,
        until_done: Callable[..., Outcomes],
    ) -> None:
        """The `entries` take a state whole. They meet each only once, so are not remembered."""
        super().__init__(None, meter, prepare)
        self._rolling_functions = {n for n, e in Effects(module).functions.items() if e.branches}
        self._known: dict[Op, bool] = {}
        self._entries = entries
        self._numbers = count()
        self._loops: dict[str, Op] = {}
        self._buckets: set[str] = set()
        self._merger = _Merger(meter)
        self.namespace |= {"level": self._merger.level, "buckets": partial(defaultdict, dict)}
        self.namespace |= {"until_done": until_done, "remembered": self._merger.remembered}
        self.define(module.values())

    def rolls(self, function: str) -> bool:
        """Whether it is written as branching code. Any other function is written straight."""
        return function in self._rolling_functions

    def _rolls(self, block: Block) -> bool:
        return any(map(self._branches, block))

    def _branches(self, op: Op) -> bool:
        if (known := self._known.get(op)) is None:
            own = op.callee in self._rolling_functions or isinstance(op, ops.Roll)
            own |= isinstance(op, ops.While) and op.patience > 0
            known = self._known[op] = own or any(map(self._rolls, op.blocks))
        return known

    def header(self, function: Function) -> None:
        if function.name not in self._entries:
            super().header(function)
            return
        self.line(0, f"def {self.name(function.name)}(state):")
        self.assign(1, pattern(function.parameters), "state")

    def function(self, function: Function) -> None:
        if not self.rolls(function.name):
            super().function(function)
            return
        if function.name not in self._entries:
            self.line(0, "@remembered")
        self.header(function)
        self.preamble(function)
        outcome = function.results
        match self._loops.get(function.name):
            case ops.Each() as loop:
                self.line(1, f"front, d = {{{pattern(outcome)}: 1}}, 1")
                self.line(1, f"for {pattern(loop.results)} in {self.operand(loop.operands[0])}:")
                self._next_stage(2, outcome, outcome, self._single_stage(loop.blocks[0], outcome))
            case ops.While() as loop:
                self._until_done(function, loop)
            case _:
                self._sequence(function)
        if function.cascade:
            self.line(1, "meter.depth -= 1")
        self.line(1, "return front, d")

    def _stages(self, block: Block) -> list[Block]:
        """Cut wherever merging can pay: before a roll that follows a change, and after a fork."""
        stages: list[Block] = [[]]
        rolling: Block = []
        for position, op in enumerate(block):
            rolls = self._branches(op)
            if rolling and stages[-1][-1] is rolling[-1] and (arms := self._arms(rolling[-1:])) > 1:
                rest = block[position:]
                cut = self._rolls(rest) or ops.weight(rest) * arms > _COPIED_WORK
            elif stages[1:] and not rolling:
                # Many outcomes of the stage before may have come to one state by now.
                cut = rolls and ops.weight(stages[-1]) > _MERGING_WORK
            else:
                cut = rolls and (len(rolling) > 1 or any(map(_changes_much, rolling)))
            if cut:
                stages.append([])
                rolling = []
            stages[-1].append(op)
            rolling += [op] * rolls
        return stages

    def _arms(self, block: Block) -> int:
        """How many times the code after a block would be written."""
        forks = [op for op in block if isinstance(op, ops.If) and self._rolls([op])]
        return sum(self._arms(arm) for fork in forks for arm in fork.blocks) or 1

    def _sequence(self, function: Function) -> None:
        stages = self._stages(function.body)
        outcomes, live = [function.results], set(function.results)
        for at in range(len(stages) - 1, 0, -1):
            live = live_before(stages[at], live)
            outcomes.insert(0, ops.in_order(live))
        changed: set[Var] = set()
        for at, stage in enumerate(stages[:-1]):
            changed |= ops.written(stage)
            outcomes[at] = tuple(filter(changed.__contains__, outcomes[at]))
        # Dice that are rolled before any state is read are the same in every state.
        opens_blind = function.parameters and stages[1:] and not live_before(stages[0], ())
        if opens_blind and ops.weight(stages[0]) > 2:
            self.line(1, f"front, d = {self.call(self._outline(stages[0], live).callee, ())}")
        else:
            self.line(1, "out = buckets()")
            self._stage(stages[0], outcomes[0], _Place(1))
            self.line(1, "front, d = level(out)")
        for stage, before, after in zip(stages[1:], outcomes, outcomes[1:], strict=False):
            self._next_stage(1, before, after, stage)

    def _next_stage(self, depth: int, before: Outcome, after: Outcome, stage: Block) -> None:
        self.line(depth, "out = buckets()")
        self._loop(_Place(depth), "front", "d", before, stage, after)
        self.line(depth, "front, d = level(out)")

    def _until_done(self, function: Function, loop: ops.While) -> None:
        (flag,) = ops.variables(loop.operands)
        outcome = function.results
        inner = (flag, *(each for each in outcome if each is not flag))
        # Deep blocks hand back every variable that they use, so each must be the attempt's own.
        own = "".join(f", {name}={name}" for name in map(self.operand, function.parameters))
        self.line(1, f"def attempt(start{own}):")
        self.top = len(self.lines)
        self.line(2, "")
        self.assign(2, pattern(inner), "start")
        self.line(2, "out = buckets()")
        self._stage(self._single_stage(loop.blocks[0], inner), inner, _Place(2))
        self.line(2, "return level(out)")
        unset = [each for each in inner if each not in function.parameters]
        self.line(1, "".join(f"{pattern([each])} = " for each in unset) + "True")
        again = f"lambda start: start{'[0]' * (len(inner) > 1)}"
        place = self.constant(None if loop.patience else loop.span)
        self.line(1, f"front, d = until_done(attempt, {pattern(inner)}, {again}, {place})")
        self._next_stage(1, inner, outcome, [])

    def _stage(self, stage: Block, outcome: Outcome, place: _Place) -> None:
        """Operations with no join after a roll. Each path adds its weight to its outcome."""
        for position, op in enumerate(stage):
            if self._branches(op):
                self._rolling(op, stage[position + 1 :], outcome, place)
                return
            self.statement(op, place.depth)
        bucket = "out[1]" if place.denominator == "1" else f"out_{place.denominator}"
        self._buckets.add(bucket)
        self.assign(place.depth, "k", self.values(outcome))
        self.line(place.depth, f"{bucket}[k] = {bucket}.get(k, 0) + {place.weight}")

    def _rolling(self, op: Op, rest: Block, outcome: Outcome, place: _Place) -> None:
        depth = place.depth
        match op:
            case ops.If():
                headers = f"if {bare(self.operand(op.operands[0]))}:", "else:"
                for header, arm in zip(headers, op.blocks, strict=True):
                    self.line(depth, header)
                    body = self._single_stage(arm + rest, outcome, force=depth > _DEEPEST)
                    self._stage(body, outcome, place._replace(depth=depth + 1))
                return
            case ops.Roll():
                call = self.roll(op)
            case ops.Call():
                call = self.call(op.callee, op.operands)
            case ops.Group(blocks=[[ops.Roll() as roll, ops.Compute() as reading]]) if (
                (pool := ops.constant(roll.operands[0]))
                and reading.results
                and ops.variables(reading.operands) == [*roll.results]
                and roll.results[0] not in live_before(rest, outcome)
            ):
                op, throw = reading, self.prepare(pool.value, roll.span)
                call = f"{self.constant(cache(partial(_read, throw, reading)))}()"
            case _:
                op = self._outline([op], live_before(rest, outcome))
                call = self.call(op.callee, op.operands)
        number = next(self._numbers)
        self.line(depth, f"each{number}, d{number} = {call}")
        if place.denominator != "1":
            self.line(depth, f"d{number} *= {place.denominator}")
        self._loop(place, f"each{number}", f"d{number}", op.results, rest, outcome)

    def _loop(
        self,
        place: _Place,
        weights: str,
        denominator: str,
        targets: Outcome,
        body: Block,
        outcome: Outcome,
    ) -> None:
        depth, number = place.depth, next(self._numbers)
        self.line(depth, f"meter.left -= len({weights})")
        header = len(self.lines) - 1
        # What one turn of the loop changes must not reach the next.
        changed = ops.written(body).difference(targets)
        if restored := changed and ops.in_order(changed & live_before(body, outcome)):
            self.assign(depth, f"saved{number}", pattern(restored))
        each = pattern(targets) if targets else "_"
        self.line(depth, f"for {each}, w{number} in {weights}.items():")
        if restored:
            self.assign(depth + 1, pattern(restored), f"saved{number}")
        if place.weight != "1":
            self.line(depth + 1, f"w{number} *= {place.weight}")
        bucket = f"out_{denominator}"
        self._buckets.discard(bucket)
        if self._rolls(body):
            self.line(depth + 1, "if meter.left < 0: meter.stop()")
        self._stage(body, outcome, _Place(depth + 1, f"w{number}", denominator))
        if bucket in self._buckets:
            self.lines[header] += f"; {bucket} = out[{denominator}]"
            if place.weight != "1":
                self.lines[header] += f"; len({bucket}) > {limits.OUTCOMES} and meter.give_up()"

    def _single_stage(self, block: Block, live: Iterable[Var], force: bool = False) -> Block:
        if (force and self._rolls(block)) or len(self._stages(block)) > 1:
            return [self._outline(block, set(live))]
        return block

    def _outline(self, block: Block, live: set[Var]) -> ops.Call:
        """Make the block a function, whose outcomes are merged and remembered."""
        name = self.fresh_name()
        match block:
            case [ops.Group(blocks=[inner])]:
                block = inner
            case [ops.Each() | ops.While() as loop]:
                self._loops[name] = loop
                live = live | live_before(loop.blocks[0], ()) - {*loop.results}
        results = ops.in_order(ops.written(block) & live)
        taken = ops.in_order(live_before(block, results))
        self._rolling_functions.add(name)
        self.waiting.append(Function(name, taken, results, block))
        return ops.Call(results, taken, (), callee=name)


def _read(throw: Callable[[], Outcomes], op: ops.Compute) -> Outcomes:
    """A test or a row of fixed dice is the same in every state, so it needs no code."""
    (totals, whole), merged = throw(), defaultdict[Any, int](int)
    constants = list(map(ops.constant, op.operands))
    for total, ways in totals.items():
        merged[op.primitive.apply(*[each.value if each else total for each in constants])] += ways
    return merged, whole


def _changes_much(op: Op) -> bool:
    return len(op.results) > 1 or isinstance(op, ops.If | ops.Each | ops.While)


class _Merger:
    """What branching code calls between stages. It also keeps the memos within bounds."""

    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._forgetters: list[Callable[[], None]] = []
        self._room = _REMEMBERED

    def remembered(self, function: Callable[..., Outcomes]) -> Callable[..., Outcomes]:
        memo = cache(function)
        self._forgetters.append(memo.cache_clear)
        return memo

    def level(self, buckets: dict[int, dict[Any, int]]) -> Outcomes:
        """Outcomes filed under several denominators, brought to one."""
        if len(buckets) == 1:
            ((denominator, merged),) = buckets.items()
        else:
            denominator = lcm(*buckets)
            merged = buckets.pop(denominator, {})
            for own, weights in buckets.items():
                scale = denominator // own
                for outcome, ways in weights.items():
                    merged[outcome] = merged.get(outcome, 0) + ways * scale
        cost = 4 + len(merged) * (1 + denominator.bit_length() // 256)
        self._room -= cost
        if self._room < 0:
            self._room = _REMEMBERED
            for forget in self._forgetters:
                forget()
        meter = self._meter
        meter.left -= cost
        if meter.left < 0:
            meter.stop()
        return merged, denominator

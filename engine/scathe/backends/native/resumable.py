"""IR to WebAssembly text that stops at each roll, open choice and round, and can go on from there.

Code that may stop is cut into pieces that end in tail calls. Before it stops, or calls something
that may, a piece pushes its live variables and the number of the piece that follows. So all that
is still to happen is on the stack, beside the slots, and equal futures are equal words.
"""

from collections.abc import Iterable
from typing import NamedTuple

from scathe.backends.native.codegen import CodeGenerator, definition, get, word
from scathe.backends.native.kernel import graph
from scathe.backends.native.kernel.numbers import BIG
from scathe.backends.native.thresholds import COMPARISONS, only_compared
from scathe.ir import ops
from scathe.ir.dataflow import live_before
from scathe.ir.effects import Effects
from scathe.ir.lowering.scenarios import MAIN
from scathe.ir.ops import Block, Function, Module, Op, Var
from scathe.ir.slots import Layout
from scathe.semantics.program import Choice
from scathe.semantics.types import INT

_SHORT = 200  # characters
_VEILS = {"begin": graph.VEIL, "part": graph.PART, "end": graph.REVEAL}


class Frame(NamedTuple):
    """What is on the stack for an operation that has stopped."""

    op: Op
    saved: tuple[Var, ...]


class _Next(NamedTuple):
    """Code that runs all the rest of a function, and the variables that it reads."""

    code: str
    live: set[Var]


class ResumableGenerator(CodeGenerator):
    def __init__(self, module: Module, layout: Layout) -> None:
        super().__init__(module, layout)
        self.frames: list[Frame] = []  # by their numbers
        self.choices: list[Choice] = []  # by their numbers
        self._effects = Effects(module)
        self._pieces: list[str] = []
        self._compared: dict[Op, set[Var]] = {}  # of the function being written
        self._rising: set[Var] = set()

    def text(self) -> str:
        functions = super().text()
        number = self.kernel.load("state", self.kernel.read("Rules.top"))
        return f"""{functions} {"".join(self._pieces)}
            (func $rules_resume (param $value i64) (local $frame i64)
              {self.add_to("Rules.top", word(-1))} (local.set $frame {number})
              {_dispatch(range(len(self.frames)))})"""

    def function(self, function: Function) -> str:
        self._compared = only_compared(function)
        self._rising = set[Var]().union(*self._compared.values())
        if function.name == MAIN:
            end = self._stop(graph.ENDING, self.call("intern", *map(get, function.results)))
        elif self._effects.functions[function.name].branches:
            end = f"(return_call $rules_resume {''.join(map(get, function.results)) or word(0)})"
        else:
            return super().function(function)
        after = _Next(self.leaving(function) + end, {*function.results})
        body = self.entering(function) + self._then(function.body, after).code
        name = "$rules_start" if function.name == MAIN else self.names[function.name]
        self._define(name, function.parameters, body)
        return ""

    def statement(self, op: Op) -> str:
        code = ""
        if ops.primitive_of(op) in COMPARISONS:
            for sides in (op.operands, op.operands[::-1]):
                if isinstance(sides[0], Var) and sides[0] in self._rising:
                    code += self.call("note_threshold", self.listed(sides))
        return code + super().statement(op)

    def _define(self, name: str, parameters: tuple[Var, ...], body: str) -> None:
        self._pieces.append(definition(name, parameters, "", body))

    def _then(self, block: Block, after: _Next) -> _Next:
        """The block, and then what comes after it."""
        parts: list[str] = []
        live = after.live
        for op in reversed(block):
            if self._effects.of(op).branches:
                after = self._stopping(op, _Next("".join(parts[::-1]) + after.code, live))
                parts, live = [], after.live
            else:
                parts.append(self.statement(op))
                live = live_before([op], live)
        return _Next("".join(parts[::-1]) + after.code, live)

    def _stopping(self, op: Op, after: _Next) -> _Next:
        match op:
            case ops.If():
                joined = self._piece(after)
                then, otherwise = (self._then(block, joined) for block in op.blocks)
                code = (
                    f"(if {self.holds(op.operands[0])} (then {then.code}) (else {otherwise.code}))"
                )
                return _Next(code, then.live | otherwise.live | {*ops.variables(op.operands)})
            case ops.Group() | ops.Gated():
                return self._then(op.blocks[0], after)
            case ops.While():
                return self._while(op, after)
            case ops.Each():
                return self._for(op, after)
            case ops.Choose():
                # Its arguments are kept too, so that a rule of thumb can be put in their terms.
                stop = self._asking(op)
                after = after._replace(live=after.live | {*ops.variables(op.arguments)})
            case ops.Roll():
                stop = self._stop(graph.ROLL, self.operand(op.operands[0]))
            case ops.Veil():
                stop = self._stop(_VEILS[op.stage], word(0))
            case ops.Checkpoint():
                stop = self._stop(graph.ROUND, word(0))
            case _:
                stop = f"(return_call {self.names[op.callee]} {self.listed(op.operands)})"
        return self._stopped(op, stop, after)

    def _asking(self, op: ops.Choose) -> str:
        if op.choice not in self.choices:
            self.choices.append(op.choice)
        # With a cast of one, the character is not among the arguments.
        who = op.arguments[0] if len(op.arguments) > len(op.choice.inputs) else ops.ZERO
        return (
            self.kernel.write("Rules.choice", word(self.choices.index(op.choice)))
            + self.kernel.write("Rules.chooser", self.operand(who))
            + self._stop(graph.CHOICE, self.interned(op.operands[0]))
        )

    def _stopped(self, op: Op, stop: str, after: _Next) -> _Next:
        saved = ops.in_order(after.live.difference(op.results))
        number = len(self.frames)
        self.frames.append(Frame(op, saved))
        value = op.results or (Var(INT),)
        leeway = self.kernel.write("Rules.leeway", word(BIG)) * (op in self._compared)
        self._define(f"$resume{number}", value, leeway + self._pop(saved) + after.code)
        push = self._push([*map(self.interned, saved), word(number)])
        if not self._rising.isdisjoint(saved):
            push += self.kernel.write("Rules.leeway", word(0))
        return _Next(push + stop, {*saved, *ops.variables(op.operands)})

    def _stop(self, kind: int, subject: str) -> str:
        return f"{self.call('stop_for', word(kind), subject)} (return)"

    def _push(self, words: list[str]) -> str:
        top = "(local.get $t0)"
        stores = "".join(self.kernel.store("state", top, each, at) for at, each in enumerate(words))
        end = f"(i64.add {top} {word(len(words))})"
        first = f"(local.set $t0 {self.kernel.read('Rules.top')})"
        return (
            first + self.kernel.reserve("state", end) + stores + self.kernel.write("Rules.top", end)
        )

    def _pop(self, saved: tuple[Var, ...]) -> str:
        top = self.kernel.read("Rules.top")
        loads = (self.kernel.load("state", top, at) for at in range(len(saved)))
        sets = "".join(
            f"(local.set $v{v.number} {load})" for v, load in zip(saved, loads, strict=True)
        )
        return self.add_to("Rules.top", word(-len(saved))) + sets

    def _jump(self, live: Iterable[Var]) -> tuple[str, tuple[Var, ...], _Next]:
        """A piece that is yet to be defined, and the code that goes to it."""
        self._pieces.append("")
        name, parameters = f"$piece{len(self._pieces)}", ops.in_order(live)
        return (
            name,
            parameters,
            _Next(f"(return_call {name} {self.listed(parameters)})", {*parameters}),
        )

    def _piece(self, rest: _Next) -> _Next:
        """The same, in code that is short enough to write more than once."""
        if len(rest.code) < _SHORT:
            return rest
        name, parameters, jump = self._jump(rest.live)
        self._define(name, parameters, rest.code)
        return jump

    def _while(self, op: ops.While, after: _Next) -> _Next:
        name, parameters, head = self._jump(live_before([op], after.live))
        test = f"(if {self.holds(op.operands[0])} (then {head.code}))"
        live = head.live | after.live | {*ops.variables(op.operands)}
        body = self._then(op.blocks[0], _Next(test + self._piece(after).code, live))
        if op.patience:  # each turn is a state, so that a loop with no dice is seen to repeat too
            body = self._stopped(op, self._stop(graph.TURN, word(0)), body)
        self._define(name, parameters, self.charge(word(1 + ops.weight(op.blocks[0]))) + body.code)
        return head

    def _for(self, op: ops.Each, after: _Next) -> _Next:
        (member,), items, at = op.results, Var(op.operands[0].type), Var(INT)
        live = after.live | live_before(op.blocks[0], ()) - {member} | {items, at}
        name, parameters, head = self._jump(live)
        code = f"""
            (if (i64.eq {get(at)} {self.length(get(items))}) (then {self._piece(after).code}))
            {self.charge(word(1 + ops.weight(op.blocks[0])))}
            (local.set $v{member.number} {self.item(get(items), get(at))})
            (local.set $v{at.number} (i64.add {get(at)} {word(1)}))
            {self._then(op.blocks[0], head).code}"""
        self._define(name, parameters, code)
        first = f"(local.set $v{items.number} {self.interned(op.operands[0])})"
        first += f"(local.set $v{at.number} {word(0)})"
        return _Next(first + head.code, live - {items, at} | {*ops.variables(op.operands)})


def _dispatch(frames: range) -> str:
    """By halves, which runs as fast as a table of functions and is quicker to compile."""
    if not (half := len(frames) // 2):
        return "".join(f"(return_call $resume{each} (local.get $value))" for each in frames)
    is_low = f"(i64.lt_s (local.get $frame) {word(frames[half])})"
    return f"(if {is_low} (then {_dispatch(frames[:half])})) {_dispatch(frames[half:])}"

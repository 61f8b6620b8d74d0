"""IR to Python that follows one roll of the dice, changing the state `s` in place."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, assert_never

from scathe.backends.python.metering import Meter
from scathe.diagnostics import Span, problem
from scathe.ir import ops
from scathe.ir import primitives as p
from scathe.ir.dataflow import live_before
from scathe.ir.ops import Block, Function, Op, Operand, Var
from scathe.ir.slots import Layout, SlotKey
from scathe.semantics.inference.builtins import COMPARISONS
from scathe.semantics.types import INT
from scathe.syntax.dice import Pool

# Turns dice into something to call: for a total, or in branching code for all their outcomes.
Prepare = Callable[[Pool, Span], Callable[[], Any]]

# CPython refuses more than 20 nested loops, so deeper blocks become functions of their own.
_DEEPEST = 14
_SMALL = 10**9  # a number within this is far from any limit
_LONGEST_EXPRESSION = 200
# An operator is bracketed whole, so that its code can stand inside any other.
_INLINE = {
    **{p.builtin(sign): f"({{0}} {sign} {{1}})" for sign in ("+", "-", "*", *COMPARISONS)},
    p.FLOOR_DIVIDE: "({0} // {1})",
    p.MOD: "({0} % {1})",
    p.NEGATE: "(- {0})",
    p.NOT: "(not {0})",
    p.MIN: "({1} if {1} < {0} else {0})",
    p.MAX: "({1} if {1} > {0} else {0})",
    p.IS_ABSENT: "({0} is absent)",
    p.JOIN: "({0} + {1})",
    p.APPEND: "({0} + ({1},))",
    p.CONTAINS: "({1} in {0})",
    **dict.fromkeys([p.AT, p.AT_MARK], "{0}[{1}]"),
}


class SamplingWriter:
    """Writes functions, and defines them in its `namespace`, which is all that they can reach.

    Without a layout the code has no slots, and takes no state.
    """

    def __init__(self, layout: Layout | None, meter: Meter, prepare: Prepare) -> None:
        self.layout = layout
        self.prepare = prepare
        self.namespace: dict[str, Any] = {"__builtins__": {}, "len": len, "tuple": tuple}
        self.namespace |= {"absent": None, "meter": meter, "prepare": prepare}
        self.lines: list[str] = []
        self.waiting: list[Function] = []
        self._state = ["s"] if layout else []
        self._functions: dict[str, str] = {}
        self._constants: dict[int, str] = {}
        self._uses: Counter[Operand] = Counter()
        self._delayed: dict[Var, str] = {}
        self.top = 0  # the line that gives the current function's variables a first value
        self._parameters: tuple[Var, ...] = ()

    def define(self, functions: Iterable[Function]) -> None:
        source = self.source(functions)
        try:
            code = compile(source, "<rules>", "exec")
        except (RecursionError, MemoryError):
            message = "a rule is too long or too deeply nested to compile"
            raise problem("limit", message, None, "split it into smaller rules") from None
        exec(code, self.namespace)

    def source(self, functions: Iterable[Function]) -> str:
        self.lines, self.waiting, self._uses = [], list(functions), Counter()
        for each in self.waiting:
            parts = [part for op in each.operations for part in op.operands + op.results]
            self._uses.update([*parts, *each.parameters * 2, *each.results])
        while self.waiting:
            self.function(self.waiting.pop())
        return "\n".join(filter(str.strip, self.lines))

    def name(self, function: str) -> str:
        return self._functions.setdefault(function, f"f{len(self._functions)}")

    def fresh_name(self) -> str:
        self.name(name := f"part {len(self._functions)}")
        return name

    def constant(self, value: object) -> str:
        if id(value) not in self._constants:
            self._constants[id(value)] = f"k{len(self._constants)}"
            self.namespace[self._constants[id(value)]] = value
        return self._constants[id(value)]

    def operand(self, operand: Operand) -> str:
        if isinstance(operand, Var):
            return self._delayed.pop(operand, None) or f"v{operand.number}"
        is_plain = type(operand.value) in (int, bool)
        return str(operand.value) if is_plain else self.constant(operand.value)

    def listed(self, operands: Iterable[Operand]) -> str:
        return "".join([f"{self.operand(operand)}, " for operand in operands])

    def values(self, variables: tuple[Var, ...]) -> str:
        """As `pattern`, but to read them for the last time."""
        return self.operand(variables[0]) if len(variables) == 1 else f"({self.listed(variables)})"

    def line(self, depth: int, text: str) -> None:
        if self._delayed:
            self.catch_up(depth)
        self.lines.append(" " * depth + text)

    def assign(self, depth: int, target: str, code: str) -> None:
        self.line(depth, f"{bare(target)} = {bare(code)}")

    def catch_up(self, depth: int) -> None:
        """Work out what was left for its one use, since the next line may change what it reads."""
        for variable, code in self._delayed.items():
            self.lines.append(f"{' ' * depth}v{variable.number} = {bare(code)}")
        self._delayed.clear()

    def function(self, function: Function) -> None:
        self.header(function)
        self.preamble(function)
        if function.callees:
            self.charge(1, ops.weight(function.body))
        for op in function.body:
            self.statement(op, 1)
        if function.cascade:
            self.line(1, "meter.depth -= 1")
        self.line(1, f"return {bare(self.values(function.results))}")

    def header(self, function: Function) -> None:
        parameters = ", ".join([*self._state, *map(self.operand, function.parameters)])
        self.line(0, f"def {self.name(function.name)}({parameters}):")

    def preamble(self, function: Function) -> None:
        # Flags can hide from this analysis that a variable is always set before it is read.
        self.top, self._parameters = len(self.lines), function.parameters
        self.line(1, "")
        self._declare(live_before(function.body, function.results))
        if function.cascade:
            self.line(1, f"meter.enter({self.constant(function.cascade)})")

    def _declare(self, variables: set[Var]) -> None:
        if unset := ops.in_order(variables.difference(self._parameters)):
            self.lines[self.top] += "".join(f"v{each.number} = " for each in unset) + "None;"

    def charge(self, depth: int, work: str | int) -> None:
        self.line(depth, f"meter.left -= {work}")
        self.line(depth, "if meter.left < 0: meter.stop()")

    def block(self, block: Block, depth: int) -> None:
        first = len(self.lines)
        for op in [self._outlined(block)] if block and depth > _DEEPEST else block:
            self.statement(op, depth)
        self.catch_up(depth)
        if len(self.lines) == first:
            self.line(depth, "pass")

    def _outlined(self, block: Block) -> Op:
        used = {v for op in ops.walk(block) for v in ops.variables(op.operands + op.results)}
        self._declare(used)
        variables = ops.in_order(used)
        self.waiting.append(Function(self.fresh_name(), variables, variables, block))
        return ops.Call(variables, variables, (), callee=self.waiting[-1].name)

    def statement(self, op: Op, depth: int) -> None:
        match op:
            case ops.Copy():
                self._value(op, depth, self.operand(op.operands[0]))
            case ops.Compute():
                self._compute(op, depth)
            case ops.Load():
                self._value(op, depth, self._slot(op.slot, op.operands[0]))
            case ops.Store():
                holder, value = op.operands
                self.assign(depth, self._slot(op.slot, holder), self.operand(value))
            case ops.Call():
                self._act(op, depth, self.call(op.callee, op.operands))
            case ops.Roll():
                self._act(op, depth, self.roll(op))
            case ops.Choose(callee=""):
                self._act(op, depth, f"answer({self.operand(op.operands[0])})")
            case ops.Choose():
                self.catch_up(depth)
                quoted = self.listed(op.operands[1 : 1 + op.quoted])
                who, options = self.operand(op.arguments[0]), self.operand(op.operands[0])
                question = f"{self.constant(op.choice)}, {who}, ({quoted}), {options}"
                default = self.call(op.callee, op.arguments)
                self._act(op, depth, f"T.choose({question}, lambda: {default})")
            case ops.Trace():
                self._act(op, depth, f"T.{op.method}({self.listed(op.operands)})")
            case ops.Veil():
                pass
            case ops.Checkpoint():
                self.line(depth, "meter.begin_round(s)")
            case ops.If():
                self.line(depth, f"if {bare(self.operand(op.operands[0]))}:")
                self.block(op.blocks[0], depth + 1)
                if op.blocks[1]:
                    self.line(depth, "else:")
                    self.block(op.blocks[1], depth + 1)
            case ops.Each():
                self.catch_up(depth)
                items = self.operand(op.operands[0])
                self.charge(depth, f"len({items}) * {1 + ops.weight(op.blocks[0])}")
                self.line(depth, f"for {pattern(op.results)} in {items}:")
                self.block(op.blocks[0], depth + 1)
            case ops.While():
                self._while(op, depth)
            case ops.Group() | ops.Gated():
                for inner in op.blocks[0]:
                    self.statement(inner, depth)
            case _:
                assert_never(op)

    def _while(self, op: ops.While, depth: int) -> None:
        if op.patience:
            self.line(depth, f"{(left := pattern([Var(INT)]))} = {op.patience}")
        self.line(depth, "while True:")
        if op.patience:
            self.line(depth + 1, f"{left} = meter.begin_turn({left})")
        self.charge(depth + 1, 1 + ops.weight(op.blocks[0]))
        self.block(op.blocks[0], depth + 1)
        self.line(depth + 1, f"if not {self.operand(op.operands[0])}: break")

    def call(self, function: str, arguments: Iterable[Operand]) -> str:
        return f"{self.name(function)}({', '.join([*self._state, *map(self.operand, arguments)])})"

    def roll(self, op: ops.Roll) -> str:
        if pool := ops.constant(op.operands[0]):
            return f"{self.constant(self.prepare(pool.value, op.span))}()"
        return f"prepare({self.operand(op.operands[0])}, {self.constant(op.span)})()"

    def _slot(self, slot: SlotKey, who: Operand) -> str:
        assert self.layout
        if known := ops.constant(who):
            return f"s[{self.layout.index(slot, known.value)}]"
        return f"s[{self.operand(who)} * {self.layout.width} + {self.layout.index(slot)}]"

    def _compute(self, op: ops.Compute, depth: int) -> None:
        primitive = op.primitive
        if primitive in (p.MIN, p.MAX):
            self.catch_up(depth)  # their code names each operand twice
        if primitive is p.PUSH:
            self.line(depth, "{}.append({})".format(*map(self.operand, op.operands)))
        elif primitive is p.PUT:  # it is every store to a slot of a cast, so a call would be felt
            code = "t = [*{}]; t[{}] = {}".format(*map(self.operand, op.operands))
            self.line(depth, f"{code}; {pattern(op.results)} = tuple(t)")
        elif primitive in (p.LIST, p.TUPLE):
            self._value(op, depth, f"({self.listed(op.operands)})")
        elif primitive is p.ROW:
            finder, *keys = op.operands
            self._value(op, depth, f"{self.operand(finder)}[{self.listed(keys)}]")
        elif template := _INLINE.get(primitive):
            self._value(op, depth, template.format(*map(self.operand, op.operands)))
        elif primitive is p.LIMITED and op.operands[0].type is INT:
            self.catch_up(depth)
            is_small = f"-{_SMALL} < {self.operand(op.operands[0])} < {_SMALL}"
            self.line(depth, f"if not {is_small}: {self._applied(op)}")
        elif primitive is p.SPAN:
            self._act(op, depth, self._applied(op))
            self.charge(depth, f"len({pattern(op.results)}) // 10")
        else:
            self._value(op, depth, self._applied(op))

    def _applied(self, op: ops.Compute) -> str:
        return f"{self.constant(op.primitive.apply)}({self.listed(op.operands)})"

    def _value(self, op: Op, depth: int, code: str) -> None:
        """A value that is written once and read once goes straight into the line that reads it."""
        is_once = op.results and self._uses[op.results[0]] == 2 and not op.can_fail
        if is_once and len(code) < _LONGEST_EXPRESSION:
            self._delayed[op.results[0]] = code
        else:
            self._act(op, depth, code)

    def _act(self, op: Op, depth: int, code: str) -> None:
        if op.results:
            self.assign(depth, pattern(op.results), code)
        else:
            self.line(depth, code)


def bare(code: str) -> str:
    """Without the brackets around the whole of it, which Python is slow to parse."""
    return code[1:-1] or code if code[0] == "(" and code[-1] == ")" else code


def pattern(variables: Iterable[Var]) -> str:
    """One variable as itself, and any other number as a tuple."""
    names = [f"v{variable.number}" for variable in variables]
    return names[0] if len(names) == 1 else f"({', '.join(names)})"

"""Flow to Python that follows one roll of the dice, changing the state in place."""

import re
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from scathe.diagnostics import problem
from scathe.machine import flow
from scathe.machine.flow import Block, Draw, Fork, Function, Invoke, Nest, Set, Statement

# CPython refuses more than 20 nested loops, so deeper blocks become functions of their own.
_DEEPEST = 14
_SYMBOL = re.compile(r"«[^»]*»|\b[FGRW]\d+\b")
_helpers = count()


class StraightWriter:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._waiting: list[Function] = []
        self._top = 0  # the line that gives the current function's variables a first value
        self._parameters: tuple[str, ...] = ()

    def line(self, depth: int, text: str) -> None:
        self.lines.append(" " * depth + text)

    def functions(self, functions: Iterable[Function]) -> None:
        self._waiting += functions
        self.flush()

    def flush(self) -> None:
        while self._waiting:
            self._function(self._waiting.pop())

    def _function(self, function: Function) -> None:
        parameters = "".join(f", {name}=None" for name in function.parameters)
        self.line(0, f"def {function.name}(s{parameters}):")
        self.preamble(function)
        if function.callees:
            self.charge(1, str(weight(function.body)))
        self.block(function.body, 1)
        if function.cascade:
            self.line(1, "meter.depth -= 1")
        self.line(1, f"return {', '.join(function.results)}")

    def preamble(self, function: Function) -> None:
        # Flags can hide from this analysis that a variable is always set before it is read.
        unset = flow.live_before(function.body, function.results) - {*function.parameters}
        self._top, self._parameters = len(self.lines), function.parameters
        self.line(1, " = ".join([*sorted(unset), "None"]) if unset else "pass")
        if function.cascade:
            self.line(1, f"meter.enter({function.cascade})")

    def charge(self, depth: int, work: str) -> None:
        self.line(depth, f"meter.left -= {work}")
        self.line(depth, "if meter.left < 0: meter.stop()")

    def block(self, block: Block, depth: int) -> None:
        if not block:
            self.line(depth, "pass")
        elif depth > _DEEPEST:
            self._outlined(block, depth)
        else:
            for statement in block:
                self.statement(statement, depth)

    def _outlined(self, block: Block, depth: int) -> None:
        mentioned = (
            name for each in flow.walk(block) for name in flow.reads(each) + flow.writes(each)
        )
        used = tuple(sorted(flow.variables(mentioned)))
        helper = Function(f"f0{next(_helpers)}", used, used, block)
        self._waiting.append(helper)
        if unset := [name for name in used if name not in self._parameters]:
            self.lines[self._top] += "; " + " = ".join([*unset, "None"])
        self.statement(Invoke(used, helper.name, used), depth)

    def statement(self, statement: Statement, depth: int) -> None:
        if isinstance(statement, Set):
            target = f"{statement.target} = " if statement.target else ""
            self.line(depth, target + statement.value)
        elif isinstance(statement, Invoke):
            targets = f"{', '.join(statement.targets)} = " if statement.targets else ""
            self.line(
                depth, f"{targets}{statement.function}({', '.join(('s', *statement.arguments))})"
            )
        elif isinstance(statement, Draw):
            self.line(depth, f"{statement.target} = {statement.dice}()")
        elif isinstance(statement, Fork):
            for position, arm in enumerate(statement.arms):
                self.line(depth, arm_header(position, arm.test))
                self.block(arm.body, depth + 1)
        elif statement.kind == "group":
            self.block(statement.body, depth)
        else:
            each = statement.kind == "each"
            self.line(
                depth,
                f"for {statement.target} in {statement.code}:"
                if each
                else f"while {statement.code}:",
            )
            self.charge(depth + 1, str(weight(statement.body)))
            self.block(statement.body, depth + 1)

    def run(self, symbols: Mapping[str, int], namespace: dict[str, Any]) -> None:
        """Define the functions in `namespace`, with each slot and record field as its offset."""
        source = _SYMBOL.sub(
            lambda m: "" if m[0][0] == "«" else str(symbols[m[0]]), "\n".join(self.lines)
        )
        try:
            code = compile(source, "<rules>", "exec")
        except (RecursionError, MemoryError):
            message = "a rule is too long or too deeply nested to compile"
            raise problem("limit", message, None, "split it into smaller rules") from None
        exec(code, namespace)


def arm_header(position: int, test: str) -> str:
    if position == 0:
        return f"if {test or True}:"
    return f"elif {test}:" if test else "else:"


def weight(block: Block) -> int:
    """The work of the longest path through a block, apart from its calls and repeats."""
    work = 1
    for statement in block:
        work += 1 + len(flow.reads(statement))
        if isinstance(statement, Fork):
            work += max(weight(arm.body) for arm in statement.arms)
        elif isinstance(statement, Nest) and statement.kind == "group":
            work += weight(statement.body)
    return work

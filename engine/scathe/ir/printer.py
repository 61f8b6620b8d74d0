"""The IR as text, for people and for golden tests."""

from collections.abc import Iterator
from typing import assert_never

from scathe.ir import ops
from scathe.ir.ops import Block, Function, Module, Op, Operand, Var
from scathe.semantics.display import show
from scathe.semantics.types import CHARACTER, POOL, TEXT


def module_text(module: Module) -> str:
    return "\n\n".join(function_text(module[name]) for name in sorted(module))


def function_text(function: Function) -> str:
    printer = _Printer()
    head = f"{function.name}({printer.declared(function.parameters)}):"
    lines = [head, *printer.block(function.body, "  ")]
    if function.results:
        lines.append(f"  return {printer.listed(function.results)}")
    return "\n".join(lines)


class _Printer:
    def __init__(self) -> None:
        self._numbers: dict[Var, int] = {}

    def operand(self, operand: Operand) -> str:
        if isinstance(operand, Var):
            return f"%{self._numbers.setdefault(operand, len(self._numbers))}"
        if operand.value is None or operand.type is ops.OPAQUE:
            return "absent" if operand.value is None else "_"
        if operand.type in (CHARACTER, POOL, TEXT):
            return repr(operand.value) if operand.type is TEXT else str(operand.value)
        return show(operand.value, operand.type)

    def listed(self, operands: tuple[Operand, ...]) -> str:
        return ", ".join(map(self.operand, operands))

    def declared(self, results: tuple[Var, ...]) -> str:
        """A variable has its type beside it where it first appears."""
        types = ["" if each in self._numbers else f": {each.type}" for each in results]
        return ", ".join(self.operand(each) + t for each, t in zip(results, types, strict=True))

    def block(self, block: Block, indent: str) -> Iterator[str]:
        for op in block:
            text = f"{_name(op)} {self.listed(op.operands)}".strip() + " !" * op.can_fail
            results = f"{self.declared(op.results)} = " if op.results else ""
            yield f"{indent}{results}{text}{':' * bool(op.blocks)}"
            for position, inner in enumerate(op.blocks):
                yield from [f"{indent}else:"] * bool(position and inner)
                yield from self.block(inner, indent + "  ")


def _name(op: Op) -> str:
    kind = type(op).__name__.lower()
    match op:
        case ops.Build():
            return f"{kind} {op.record}"
        case ops.Project() | ops.Update() | ops.Gated():
            return f"{kind} .{op.field[1]}"
        case ops.Compute():
            return op.primitive.name
        case ops.Load() | ops.Store():
            return f"{kind} {op.slot}"
        case ops.Call():
            return f"{kind} {op.callee}"
        case ops.Choose():
            return f"{kind} {op.choice.entry.name}"
        case ops.Trace():
            return f"{kind} {op.method}"
        case ops.Veil():
            return f"{kind} {op.stage}"
        case ops.Copy() | ops.Roll() | ops.Checkpoint() | ops.Nested():
            return kind
        case _:
            assert_never(op)

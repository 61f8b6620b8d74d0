"""The typing rules of the operators."""

from scathe.diagnostics import Span
from scathe.semantics import types
from scathe.semantics.inference.builtins import COMPARISONS
from scathe.semantics.inference.fitting import list_of, require, require_ordered
from scathe.semantics.inference.typer import Typer
from scathe.semantics.tree import Expr, Operation
from scathe.semantics.types import BOOL, INT, NUMBER, UNKNOWN, ListType, Type
from scathe.syntax import nodes


def type_operation(typer: Typer, node: nodes.Operation, span: Span, hint: Type | None) -> Expr:
    operator = node.operator
    if operator in ("and", "or", "not"):
        return Operation(BOOL, span, operator, tuple(typer.check(n, BOOL) for n in node.operands))
    if operator in COMPARISONS:
        type_, operands = typer.unify(node.operands, None)
        if operator not in ("==", "!="):
            operands = require_ordered(typer.scope, type_, operands)
        return Operation(BOOL, span, operator, operands)
    if operator in ("in", "not in"):
        test = Operation(BOOL, span, "in", _membership(typer, *node.operands))
        return test if operator == "in" else Operation(BOOL, span, "not", (test,))
    if operator == "..":
        type_, ends = typer.unify(node.operands, types.item_of(hint) if hint else None)
        if not types.members_of(type_):
            ends = tuple(require(typer.scope, end, INT) for end in ends)
            type_ = UNKNOWN if type_ is UNKNOWN else INT
        return Operation(list_of(type_, span), span, "..", ends)
    operands = tuple(
        typer.infer(n, hint if isinstance(hint, ListType) else None) for n in node.operands
    )
    if operator == "+" and len(operands) == 2 and isinstance(operands[0].type, ListType):
        joined = types.common(operands[0].type, operands[1].type)
        second = operands[1] if joined else require(typer.scope, operands[1], operands[0].type)
        return Operation(joined or UNKNOWN, span, "join", (operands[0], second))
    operands = tuple(require(typer.scope, operand, NUMBER) for operand in operands)
    found = {operand.type for operand in operands}
    type_ = UNKNOWN if UNKNOWN in found else NUMBER if NUMBER in found or operator == "/" else INT
    if len(operands) == 1:
        return operands[0] if operator == "+" else Operation(type_, span, "negate", operands)
    return Operation(type_, span, operator, operands)


def _membership(typer: Typer, item_node: nodes.Node, list_node: nodes.Node) -> tuple[Expr, Expr]:
    if typer.vagueness(item_node) > typer.vagueness(list_node):
        items = typer.sequence(list_node)
        item = typer.infer(item_node, types.item_of(items.type))
    else:
        item = typer.infer(item_node)
        items = typer.sequence(list_node, item.type)
    held = types.item_of(items.type) or UNKNOWN
    if held is not types.NOTHING and not types.common(item.type, held):
        item = require(typer.scope, item, held)
    return item, items

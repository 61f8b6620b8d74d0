"""The typing rules of the dice functions."""

from scathe.diagnostics import problem
from scathe.semantics import types
from scathe.semantics.inference.fitting import faulty, refuse_band, require
from scathe.semantics.inference.functions import BuiltinCall
from scathe.semantics.inference.typer import Typer, split_call, symbols_of
from scathe.semantics.tree import Expr, Literal, Operation, operator_of
from scathe.semantics.types import BOOL, DICE, INT, POOL, UNKNOWN, ListType, Type
from scathe.syntax import nodes

FACES = types.Simple("faces")  # a whole number, or a list of them
COUNTS = ("count_faces", "net_successes")  # they give a number, not dice


def dice(call: BuiltinCall) -> Expr:
    count = call.typer.check(call.arguments[0], INT)
    sides = _sides(call.typer, call.arguments[1])
    if sides.type in (POOL, DICE):
        return Operation(POOL, call.span, "dice_of", (count, sides))
    return call.gives(POOL, count, sides) if sides.type is INT else faulty(call.span)


def _sides(typer: Typer, node: nodes.Node) -> Expr:
    """A number of sides, or dice that stand for one."""
    span = typer.span(node)
    match node:
        case nodes.Dice():
            fix = f"write just the number, as in dice(3, {node.pool.groups[0][1].sides})"
            raise problem("type-mismatch", "this would roll for the number of sides", span, fix)
        case nodes.Conditional():
            test = typer.check(node.test, BOOL)
            branches = [_branch_of_sides(typer, each) for each in (node.then, node.otherwise)]
            if all(branch.type in (INT, UNKNOWN) for branch in branches):
                return Operation(INT, span, "if", (test, *branches))
            return _alike(Operation(POOL, span, "if", (test, *map(_one_die, branches))))
    expr = typer.unrolled(node, INT)
    is_named = expr.type is DICE or (expr.type is POOL and not split_call(node)[1])
    return expr if is_named else require(typer.scope, typer.rolled(expr), INT)


def _branch_of_sides(typer: Typer, node: nodes.Node) -> Expr:
    return typer.infer(node) if isinstance(node, nodes.Dice) else _sides(typer, node)


def _one_die(sides: Expr) -> Expr:
    one = Literal(INT, sides.span, 1)
    return Operation(POOL, sides.span, "dice", (one, sides)) if sides.type is INT else sides


def pool(call: BuiltinCall) -> Expr:
    parts = [_dice(call.typer, node) for node in call.arguments]
    if any(part.type is UNKNOWN for part in parts):
        return faulty(call.span)
    return _alike(call.gives(POOL, *parts)) if parts[1:] else parts[0]


def of_dice(call: BuiltinCall) -> Expr:
    """A function of dice with numbers."""
    return _numbered(call, _dice(call.typer, call.arguments[0]))


def _numbered(call: BuiltinCall, dice: Expr) -> Expr:
    if symbols_of(dice):
        fix = "roll them as they are, and read a symbol's count, as in 'throw[…]'"
        message = f"'{call.operator}' needs dice with numbers, and these have symbols"
        raise problem("type-mismatch", message, dice.span, fix)
    others = [
        _faces(call.typer, node, INT) if expected is FACES else call.typer.check(node, expected)
        for node, expected in zip(call.arguments[1:], call.expected[1:], strict=False)
    ]
    return call.gives(call.result, dice, *others)


def count_faces(call: BuiltinCall) -> Expr:
    counted = _dice(call.typer, call.arguments[0], or_list=True)
    if counted.type is UNKNOWN:
        call.typer.infer(call.arguments[1], UNKNOWN)
        return counted
    if not (item := types.item_of(counted.type)):
        return _numbered(call, counted)
    if isinstance(counted.type, types.PerType):
        fix = f"read one of them, as in '…[{counted.type.enum.members[0]}]'"
        raise problem("type-mismatch", "this has a value for each name", counted.span, fix)
    faces = _faces(call.typer, call.arguments[1], INT if item is types.NOTHING else item)
    if faces.type is UNKNOWN:
        return faces
    return Operation(INT, call.span, "count_items", (counted, faces))


def _faces(typer: Typer, node: nodes.Node, item: Type) -> Expr:
    refuse_band(typer.span(node))
    is_list = isinstance(node, nodes.List | nodes.Operation | nodes.Comprehension)
    faces = typer.infer(node, ListType(item) if is_list else item)
    if faces.type is not UNKNOWN and types.fits(faces.type, item):
        return Operation(ListType(item), faces.span, "list", (faces,))
    return require(typer.scope, faces, ListType(item))


def _dice(typer: Typer, node: nodes.Node, or_list: bool = False) -> Expr:
    """Dice that are not rolled yet."""
    span = typer.span(node)
    if isinstance(node, nodes.Conditional):
        then, otherwise = (_dice(typer, each, or_list) for each in (node.then, node.otherwise))
        operands = typer.check(node.test, BOOL), then, otherwise
        if UNKNOWN in (then.type, otherwise.type):
            return faulty(span)
        if not any(types.item_of(branch.type) for branch in (then, otherwise)):
            return _alike(Operation(POOL, span, "if", operands))
        type_ = types.common(then.type, otherwise.type)
        if type_ is None:
            return require(typer.scope, otherwise, then.type)
        return Operation(type_, span, "if", operands)
    expr = typer.unrolled(node)
    if expr.type is UNKNOWN:
        return faulty(span)
    if are_dice(expr) or (or_list and types.item_of(expr.type)):
        return expr
    fix = "write dice such as 3d6, dice(count, sides) or pool(d8, d10); add bonuses outside"
    if operator_of(expr) == "" and expr.type is INT and not isinstance(expr, Literal):
        fix = "to read one throw again, name its faces, as in 'let throw = faces(3d6)'"
    found = "a number" if expr.type in (INT, types.NUMBER, POOL) else types.describe(expr.type)
    raise problem("type-mismatch", f"dice are needed here, not {found}", span, fix)


def are_dice(expr: Expr) -> bool:
    return expr.type in (POOL, DICE) and operator_of(expr) not in COUNTS


def _alike(together: Expr) -> Expr:
    """Dice that are thrown together, or in place of each other, have faces of one kind."""
    first, *others = (part for part in together.parts() if part.type in (POOL, DICE))
    for other in others:
        kinds = [
            f"'{enum}' symbols" if (enum := symbols_of(d)) else "numbers" for d in (other, first)
        ]
        if kinds[0] != kinds[1]:
            message = "these dice have {}, but those before them have {}".format(*kinds)
            raise problem("type-mismatch", message, other.span, "roll the two kinds apart")
    return together

"""Rolls as Foundry's formulas, and back."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import cast

from scathe.diagnostics import ScatheError
from scathe.semantics.inference.builtins import FUNCTIONS
from scathe.semantics.inference.dice_functions import FACES
from scathe.semantics.types import INT, POOL, Type
from scathe.support import limits
from scathe.syntax import nodes
from scathe.syntax.dice import Die, Pool
from scathe.syntax.nodes import Mistake, Node
from scathe.syntax.notation import write_dice
from scathe.syntax.parser import parse_expression
from scathe.syntax.suffixes import as_in_foundry

# Foundry has no open ranges, so a far number stands for one.
FAR = 9999
# With no formula at all, Foundry would replace the ranges and make up a roll.
LOOKED_UP = "@total"

_MATHS = ("abs", "ceil", "floor", "max", "min")
_STRENGTH = {"+": 1, "-": 1, "*": 2, "/": 2}
_LITERAL = re.compile(r"(?<![\w@.])(\d*)d(\d+)((?:[a-z][<>=]*\d*)*)(?![\w<>=!])", re.I)
_COUNTED = re.compile(r"(?<![\w@])\(([^()]+)\)d(\d+)(?!\w)")


def to_foundry(roll: str) -> str:
    """Raises `Mistake` at the part that Foundry has no way to say."""
    return _written(parse_expression(roll), 0)


def _written(node: Node, around: int) -> str:
    """`around` is how tightly the operator beside the node binds."""
    match node:
        case nodes.Number(value=value):
            text = str(value)
            return f"({text})" if around and not text.isdecimal() else text
        case nodes.Name(word=word):
            return f"@{word}"
        case nodes.Dice(pool=pool):
            return _dice(node, pool, around)
        case nodes.Operation(operator="+" | "-" as sign, operands=(only,)):
            return f"(0 {sign} {_written(only, 2)})"
        case nodes.Operation(operator=sign, operands=(left, right)) if sign in _STRENGTH:
            own = _STRENGTH[sign]
            text = f"{_written(left, own)} {sign} {_written(right, own + 1)}"
            return f"({text})" if own < around else text
        case nodes.Call(callee=nodes.Name(word=word)):
            return _call(node, word, around)
        case _:
            raise _unsayable(node)


def _dice(node: Node, pool: Pool, around: int) -> str:
    if len(pool.groups) != 1:
        raise _unsayable(node)
    ((count, die),) = pool.groups
    suffixes = "".join(_suffixes(node, pool, die))
    if die.kind != "tens":
        return f"{count}d{'F' if die.kind == 'fudge' else die.sides}{suffixes}"
    if suffixes:
        raise _unsayable(node)
    text = f"{count}d6 * 10 + {count}d6"
    return f"({text})" if around > 1 else text


def _suffixes(node: Node, pool: Pool, die: Die) -> Iterator[str]:
    """Foundry applies them from left to right."""

    def among(faces: frozenset[int]) -> str:
        low, high = min(faces, default=0), max(faces, default=0)
        if die.kind == "plain" and low > 0 and high - low < len(faces):
            if low == high:
                return f"={low}"
            if low == 1 or high >= die.top:
                return f"<={high}" if low == 1 else f">={low}"
        raise _unsayable(node)

    if die.reroll:
        yield f"r{'r' * die.until}{among(die.reroll)}"
    if die.depth:
        # Foundry's explosions are new dice, and stop after one or never.
        is_read_apart = pool.selects or pool.counted is not None or die.is_limited
        if die.toll or 1 < die.depth < limits.EXPLOSIONS or (is_read_apart and not die.spawns):
            raise _unsayable(node)
        yield f"x{'o' * (die.depth == 1)}{'' if die.on is None else among(die.on)}"
        if is_read_apart and die.on is None:
            yield f"={die.top}"  # so that the next letters are not read as part of its name
    for mark, limit in (("min", die.least), ("max", die.most)):
        if limit is not None and limit < 0:
            raise _unsayable(node)
        yield "" if limit is None else f"{mark}{limit}"
    for verb, end, count in pool.selections():
        if not count:
            raise _unsayable(node)
        yield f"{verb[0]}{end[0]}{count}"
    if pool.counted is not None:
        yield f"cs{among(pool.counted)}"
    if pool.against:
        if pool.against & (pool.counted or frozenset()):
            raise _unsayable(node)
        yield f"df{among(pool.against)}"


def _call(node: nodes.Call, word: str, around: int) -> str:
    arguments = [argument.value for argument in node.arguments]
    match word, arguments:
        case _, [_, *_] if word in _MATHS:
            return f"{word}({', '.join(_written(each, 0) for each in arguments)})"
        case "dice", [count, nodes.Number(value=sides)]:
            many = _written(count, 0)
            if many.isdecimal() or "(" not in many:
                return f"{many if many.isdecimal() else f'({many})'}d{sides}"
    return _dice(node, _pool(node), around)


def _pool(node: Node) -> Pool:
    """Dice functions of what is written out in dice and numbers."""
    match node:
        case nodes.Dice(pool=pool):
            return pool
        case nodes.Call(callee=nodes.Name(word=word)) if word in FUNCTIONS:
            function = FUNCTIONS[word][-1]
            given = {
                each.name.word if each.name else name: each.value
                for name, each in zip(function.parameters, node.arguments, strict=False)
            }
            differing = (given.keys() ^ function.parameters.keys()) - {function.optional}
            is_whole = len(given) == len(node.arguments) and not differing
            if function.result is POOL and function.fold and is_whole and not function.variadic:
                kinds = function.parameters.items()
                values = [_READERS[kind](given[name]) for name, kind in kinds if name in given]
                with suppress(ScatheError):
                    return cast(Pool, function.fold(*values))
    raise _unsayable(node)


def _faces(node: Node) -> Sequence[int]:
    match node:
        case nodes.List(items=items):
            return list(map(_number, items))
        case nodes.Operation(operator="..", operands=(low, high)):
            return range(_number(low), _number(high) + 1)[: limits.LIST_LENGTH]
    return [_number(node)]


def _number(node: Node) -> int:
    if isinstance(node, nodes.Number) and isinstance(node.value, int):
        return node.value
    raise _unsayable(node)


_READERS: dict[Type, Callable[[Node], object]] = {POOL: _pool, FACES: _faces, INT: _number}


def _unsayable(node: Node) -> Mistake:
    return Mistake("Foundry has no formula for this", node.start, node.end, "")


def from_foundry(formula: str) -> str:
    """The formula with Foundry's own meaning of each die. A lone 1d66 is left to be judged."""
    if re.fullmatch(r"1?d66", formula, re.IGNORECASE):
        return formula
    return _COUNTED.sub(r"dice(\1, \2)", _LITERAL.sub(_read, formula))


def _read(term: re.Match[str]) -> str:
    count, sides, suffixes = term.groups()
    if not suffixes:
        return f"dice({count or 1}, 66)" if sides == "66" else term[0].lower()
    pool = as_in_foundry(term[0])
    return write_dice(pool) if pool else term[0]

"""Rolls as Foundry's formulas, and back."""

import re
from collections.abc import Iterator
from contextlib import suppress

from scathe.diagnostics import ScatheError
from scathe.model.written import typed_in
from scathe.semantics.checked_rules import no_rules
from scathe.semantics.checking.user_input import request
from scathe.semantics.inference.expressions import ExpressionTyper
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.types import POOL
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
    return _written(parse_expression(roll), roll, 0)


def _written(node: Node, roll: str, around: int) -> str:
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
            return f"(0 {sign} {_written(only, roll, 2)})"
        case nodes.Operation(operator=sign, operands=(left, right)) if sign in _STRENGTH:
            own = _STRENGTH[sign]
            text = f"{_written(left, roll, own)} {sign} {_written(right, roll, own + 1)}"
            return f"({text})" if own < around else text
        case nodes.Call(callee=nodes.Name(word=word)):
            return _call(node, word, roll, around)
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


def _call(node: nodes.Call, word: str, roll: str, around: int) -> str:
    arguments = [argument.value for argument in node.arguments]
    match word, arguments:
        case _, [_, *_] if word in _MATHS:
            return f"{word}({', '.join(_written(each, roll, 0) for each in arguments)})"
        case "dice", [count, nodes.Number(value=sides)]:
            many = _written(count, roll, 0)
            if many.isdecimal() or "(" not in many:
                return f"{many if many.isdecimal() else f'({many})'}d{sides}"
    return _dice(node, _pool(node, roll), around)


def _pool(node: Node, roll: str) -> Pool:
    """The dice of a call, if the checker finds that they can be only one pool."""
    program = no_rules().program
    with suppress(ScatheError):
        with request(program) as scope:
            dice = ExpressionTyper(scope, typed_in(roll, "<roll>")).unrolled(node)
        if dice.type is POOL and len(pools := Ranges(program).dice.pools(dice) or []) == 1:
            return pools[0]
    raise _unsayable(node)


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

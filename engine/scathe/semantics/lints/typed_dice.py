"""Dice typed as a question of their own, where they may be meant as a chat's roller takes them."""

import re

from scathe.diagnostics import Problems
from scathe.semantics import tree
from scathe.semantics.inference.fitting import as_band
from scathe.semantics.tree import Expr, Literal, Operation
from scathe.semantics.types import INT, POOL
from scathe.syntax.dice import Design
from scathe.syntax.notation import write_dice
from scathe.syntax.suffixes import likeliest

_DIGIT_DICE = re.compile(r"(\d*)d(([3468])\3+)(?!\d)(.*)", re.IGNORECASE)


def check_typed(expr: Expr, problems: Problems) -> None:
    for part in tree.walk([expr]):
        match part:
            case Literal(type=kind) if kind is POOL:
                _check_digits(part, problems)
            case Operation(operator="<" | "<=" | ">" | ">=" | "==", operands=[left, right]):
                if part.operator == "==" and (band := as_band(right.span)):
                    message = f"'{right.span.text}' would be a subtraction here"
                    fix = f"write {left.span.text} in {band}"
                    problems.error("syntax", message, right.span, fix)
                match left, right:
                    case Operation(operator="roll", operands=[Literal() as dice]), Literal():
                        if right.type is INT:
                            _check_test(part, dice, right.value, problems)


def _check_digits(dice: Literal, problems: Problems) -> None:
    found = _DIGIT_DICE.match(dice.span.text.strip("() "))
    if not found or found[2] == "66":
        return
    count, sides, digit, suffix = found.groups()
    places = [f"{count}d{digit} * {10**place}" for place in range(len(sides) - 1, 0, -1)]
    digits = " + ".join([*places, f"{count}d{digit}"])
    alone = dice.value.with_each(lambda die: die._replace(design=Design(sides, die.faces)))
    whole = write_dice(alone)  # a die with a name is written as dice(count, name)
    fix = f"write {digits}; for one die of {sides} sides, write {whole}"
    if suffix:
        fix = f"write {whole}; a d{digit} for each digit takes no suffix"
    message = f"d{sides} may be a d{digit} for each digit, or one die of {sides} sides"
    problems.error("dice", message, dice.span, fix)


def _check_test(test: Operation, dice: Literal, edge: int, problems: Problems) -> None:
    pool = dice.value
    count = likeliest(f"{dice.span.text.partition('[')[0].strip()}t{test.operator}{edge}")
    if not count or not count.counted or pool.keep == 1 or (pool.size < 2 and not pool.spawns):
        return
    die = pool.groups[0][1]
    if 0 < edge <= die.top or (die.depth and not die.spawns):
        message = f"'{test.span.text}' tests the total of the dice, not each die"
        fix = f"to count successes, write {write_dice(count)}"
        problems.warning("test-of-total", message, test.span, fix)

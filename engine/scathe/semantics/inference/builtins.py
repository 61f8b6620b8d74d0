"""The registry of operators and built-in functions: all that any stage knows of each one."""

import math
import operator as op
from collections.abc import Callable
from dataclasses import KW_ONLY, replace
from fractions import Fraction
from functools import partial
from typing import Any

from scathe.diagnostics import ScatheError, Span
from scathe.semantics import value_sets
from scathe.semantics.dice import pools
from scathe.semantics.inference import dice_functions, functions
from scathe.semantics.inference.dice_functions import FACES
from scathe.semantics.tree import Expr, Literal, operator_of
from scathe.semantics.types import BOOL, DICE, INT, NUMBER, POOL, UNKNOWN, ListType, Simple, Type
from scathe.semantics.value_sets import Interval, rising
from scathe.support import limits
from scathe.support.frozen import Frozen


class Builtin(Frozen):
    """What an `Operation` means, and how it reads.

    A wording has a `{}` for each operand, which may name a style of `NounPhrases._operand`, or one
    `{:all}` for them all. Wordings for different numbers of operands are parted by `|`.
    """

    operator: str
    _: KW_ONLY
    result: Type = UNKNOWN  # unknown where it follows the operands
    fold: Callable[..., Any] | None = None  # its value, from its operands' values
    interval: Callable[..., Interval] | None = None  # its bounds, from its operands' spreads
    gapless: bool = False  # whether operands that skip no whole number give a result that does not
    wording: str = ""  # in the rulebook
    denial: str = ""  # the wording of a test that fails
    binds: str = "phrase"  # how tightly the wording holds together
    infix: str = ""  # its sign, in a trace
    verdicts: tuple[str, ...] = ()  # of a test that holds and one that fails, in a trace
    label: str = ""  # what a trace calls it, given the name of its first operand
    traced_as_call: bool = False


class Comparator(Builtin):
    opposite: str
    sign: str
    order: str  # in place of the sign, between members of an enum


class Function(Builtin):
    """It is primitive, and known to the IR, unless it has a `definition`."""

    parameters: dict[str, Type]
    doc: str
    _: KW_ONLY
    typing: Callable[[functions.BuiltinCall], Expr] = functions.as_declared
    definition: str = ""  # an expression over the parameters, with no dice
    overloads: str = ""  # the name that it is called by, where that is not its operator
    variadic: bool = False
    optional: str = "otherwise"  # the one parameter that may be left out
    traced_as_call: bool = True

    @property
    def name(self) -> str:
        return self.overloads or self.operator

    @property
    def signature(self) -> str:
        words = [f"{word} = …" if word == self.optional else word for word in self.parameters]
        return f"{self.name}({', '.join(words + ['…'] * self.variadic)})"


def _round(value: Fraction) -> int:
    return math.floor(value + Fraction(1, 2))


def _clamp(value: Any, low: Any, high: Any) -> Any:
    return max(low, min(value, high))


_ORDERED, _MEMBER, _NAME = Simple("number or member"), Simple("member"), Simple("name")
_ITEMS, _NUMBERS, _TESTS = ListType(UNKNOWN), ListType(NUMBER), ListType(BOOL)
_OR_ELSE = "the {0} of {{:phrase}}|the {0} of {{:phrase}} (or {{:clause}} if there is none)".format

_logic = partial(Builtin, result=BOOL, interval=lambda *tests: (0, 1))
_opaque = partial(Function, traced_as_call=False)
_reduction = partial(_opaque, typing=functions.reduction)
_dice = partial(_opaque, result=POOL, typing=dice_functions.of_dice)

# fmt: off
_ENTRIES = (
    _logic("or", fold=max),
    _logic("and", fold=min),
    _logic("not", fold=op.not_),
    Comparator("==", "!=", "is", "is", fold=op.eq, verdicts=("equal to", "not")),
    Comparator("!=", "==", "is not", "is not", fold=op.ne, verdicts=("not", "equal to")),
    Comparator("<", ">=", "is below", "is before", fold=op.lt, verdicts=("under", "not under")),
    Comparator("<=", ">", "is at most", "is at most", fold=op.le, verdicts=("at most", "over")),
    Comparator(">", "<=", "is above", "is past", fold=op.gt, verdicts=("over", "not over")),
    Comparator(">=", "<", "is at least", "is at least", fold=op.ge, verdicts=("at least", "under")),
    Builtin("in", wording="{:phrase} is {:among}", denial="{:phrase} is not {:among}",
        binds="test", verdicts=("one of", "not one of")),
    Builtin("..", wording="{} to {}"),
    Builtin("join", wording="{:phrase} together with {:phrase}"),
    Builtin("+", wording="{} + {}", binds="sum", infix="+",
        fold=op.add, interval=rising(op.add), gapless=True),
    Builtin("-", wording="{} − {:product}", binds="sum", infix="−",
        fold=op.sub, interval=lambda a, b: (a.low - b.high, a.high - b.low), gapless=True),
    Builtin("*", wording="{:product} × {:word}", binds="product", infix="×",
        fold=op.mul, interval=value_sets.products),
    Builtin("/", wording="{:product} ÷ {:word}", binds="product", infix="/",
        result=NUMBER, fold=Fraction, interval=value_sets.quotients),
    Builtin("negate", wording="−{:word}", binds="word",
        fold=op.neg, interval=lambda a: (-a.high, -a.low), gapless=True),
    Builtin("if", wording="{1:phrase} if {0:logic}, otherwise {2:clause}", binds="clause"),
    Builtin("index", wording="item {1:word} of {0:word}", label="{}"),
    Builtin("everyone", wording="everyone", binds="word"),
    Builtin("allies", wording="the allies of {:word}", binds="word"),
    Builtin("own_side", wording="the side of {:word}", binds="word"),
    Builtin("enemies", wording="the enemies of {:word}", binds="word"),
    Builtin("round_number", result=INT, interval=lambda: (0, math.inf),
        wording="the number of the round", binds="word"),
    Builtin("lowest_first"),
    Builtin("highest_first"),
    Builtin("symbols", wording="the symbols on {:phrase}"),
    Builtin("dice_of", result=POOL, fold=pools.dice_of, wording="{:word} × {:word}",
        binds="product"),
    Builtin("dice_sum", result=DICE, fold=pools.dice_sum, wording="{} + {}", binds="sum"),

    Function("min", {"a": _ORDERED, "b": _ORDERED}, "the lowest number or enum member",
        variadic=True, typing=functions.same_ordered, fold=min, interval=rising(min), gapless=True,
        wording="the lower of {} and {}|the lowest of {:all}"),
    Function("max", {"a": _ORDERED, "b": _ORDERED}, "the highest number or enum member",
        variadic=True, typing=functions.same_ordered, fold=max, interval=rising(max), gapless=True,
        wording="the higher of {} and {}|the highest of {:all}"),
    _opaque("least", {"list": _NUMBERS, "otherwise": UNKNOWN}, "the lowest item",
        overloads="min", typing=functions.extreme, wording=_OR_ELSE("lowest")),
    _opaque("greatest", {"list": _NUMBERS, "otherwise": UNKNOWN}, "the highest item",
        overloads="max", typing=functions.extreme, wording=_OR_ELSE("highest")),
    _opaque("first", {"list": _ITEMS, "otherwise": UNKNOWN}, "the first item",
        typing=functions.pick, wording=_OR_ELSE("first")),
    _opaque("last", {"list": _ITEMS, "otherwise": UNKNOWN}, "the last item",
        typing=functions.pick, wording=_OR_ELSE("last")),
    _opaque("pick", {"list": _ITEMS, "otherwise": UNKNOWN}, "one item at random. It is a roll",
        typing=functions.pick,
        wording="a random pick from {:phrase}"
            "|a random pick from {:phrase} (or {:clause} if there is none)"),
    _opaque("copies", {"count": INT, "item": UNKNOWN},
        "a list that holds the item that many times; it is empty if `count` is below 1",
        typing=functions.copies, definition="[item for each in 1..count]",
        wording="{:word} copies of {:word}"),
    _opaque("count_items", {"list": _ITEMS, "faces": FACES}, overloads="count_faces",
        doc="the number of items that are one of the faces", result=INT,
        definition="count(each for each in list where each in faces)",
        wording="the count of {1:either} in {0:word}"),
    _reduction("count", {"list": _ITEMS}, "the number of items", result=INT,
        interval=lambda items: (0, math.inf), wording="the number of {:items}", label="{} count"),
    _reduction("sum", {"list": _NUMBERS}, "the total of the items", result=NUMBER,
        wording="the total of {:phrase}", label="{}"),
    _reduction("any", {"list": _TESTS},
        "whether any item is true; of records, members or characters, whether there is one",
        wording="{:phrase} has at least one yes", denial="{:phrase} has no yes", binds="test",
        result=BOOL),
    _reduction("all", {"list": _TESTS}, "whether every item is true", result=BOOL,
        wording="{:phrase} is yes throughout", denial="{:phrase} has at least one no",
        binds="test"),
    Function("floor", {"value": NUMBER}, "the whole number at or below it", result=INT,
        fold=math.floor, interval=value_sets.rounded(math.floor), wording="{}, rounded down"),
    Function("ceil", {"value": NUMBER}, "the whole number at or above it", result=INT,
        fold=math.ceil, interval=value_sets.rounded(math.ceil), wording="{}, rounded up"),
    Function("round", {"value": NUMBER}, "the nearest whole number; a half goes upward", result=INT,
        fold=_round, interval=value_sets.rounded(_round), wording="{}, rounded"),
    Function("abs", {"value": NUMBER}, "the number without its sign",
        typing=functions.same_number, wording="{:word} without its sign",
        fold=abs, interval=lambda a: (max(0, a.low, -a.high), max(-a.low, a.high))),
    Function("clamp", {"value": _ORDERED, "low": _ORDERED, "high": _ORDERED},
        "the value, kept between `low` and `high`", wording="{}, kept between {} and {}",
        typing=functions.same_ordered, fold=_clamp, interval=rising(_clamp), gapless=True),
    Function("mod", {"value": INT, "divisor": INT},
        "the remainder of two whole numbers, with the sign of `divisor`", result=INT,
        fold=op.mod, interval=value_sets.remainders, wording="the remainder of {:word} ÷ {:word}"),
    _opaque("shift", {"member": _MEMBER, "steps": INT},
        "a later or earlier member; it stops at the enum's ends",
        typing=functions.of_member, wording="{} moved up by {}"),
    _opaque("position", {"member": _MEMBER}, "its place in the enum, from 1", result=INT,
        typing=functions.of_member, fold=lambda member: member + 1, wording="the rank of {:word}"),
    _opaque("choose", {"choice": _NAME}, typing=functions.choose,
        doc="the answer to a choice; `choose(choice(inputs))` gives it inputs"),
    _opaque("allowed", {"tag": _NAME},
        "whether no held condition forbids a tag or action; `allowed(foe.attack)` asks for another",
        result=BOOL, typing=functions.allowed),

    _dice("dice", {"count": INT, "sides": INT},
        "a number of dice that is worked out. No dice give 0",
        typing=dice_functions.dice, fold=pools.dice,
        wording="{:word} dice, each with as many sides as {}"),
    _dice("pool", {"dice": POOL}, "mixed dice together, as in `pool(d10, d12, dice(n, 4))`",
        variadic=True, typing=dice_functions.pool, fold=pools.pool, wording="{:all}"),
    _dice("keep_highest", {"dice": POOL, "count": INT},
        "the dice, and keeps that many of the highest, or all if there are fewer",
        fold=pools.keep_highest, wording="{:phrase}, keeping the highest {:phrase}"),
    _dice("keep_lowest", {"dice": POOL, "count": INT},
        "the dice, and keeps that many of the lowest, or all if there are fewer",
        fold=pools.keep_lowest, wording="{:phrase}, keeping the lowest {:phrase}"),
    _dice("drop_highest", {"dice": POOL, "count": INT},
        "the dice, and leaves out that many of the highest",
        fold=pools.drop_highest, wording="{:phrase}, dropping the highest {:phrase}"),
    _dice("drop_lowest", {"dice": POOL, "count": INT},
        "the dice, and leaves out that many of the lowest",
        fold=pools.drop_lowest, wording="{:phrase}, dropping the lowest {:phrase}"),
    _dice("each_at_least", {"dice": POOL, "value": INT},
        "the dice, and counts each lower die as that value",
        fold=pools.each_at_least, wording="{:phrase}, each die counting as at least {:phrase}"),
    _dice("each_at_most", {"dice": POOL, "value": INT},
        "the dice, and counts each higher die as that value",
        fold=pools.each_at_most, wording="{:phrase}, each die counting as at most {:phrase}"),
    _dice("reroll", {"dice": POOL, "faces": FACES},
        "the dice, and rolls once more each die that shows one of the faces",
        fold=pools.reroll, wording="{:phrase}, rerolling {:either} once"),
    _dice("reroll_while", {"dice": POOL, "faces": FACES},
        "the dice, and rolls each die again for as long as it shows one of the faces",
        fold=pools.reroll_while, wording="{:phrase}, rerolling {:either} every time"),
    _dice("explode", {"dice": POOL, "depth": INT},
        "the dice, and adds another roll to a die that shows its top face, at most `depth` times",
        optional="depth", fold=pools.explode,
        wording="{:phrase}, exploding|{:phrase}, exploding up to {:phrase} times"),
    _dice("explode_pool", {"dice": POOL, "depth": INT},
        "the dice, and a new die for each top face, in chains of at most `depth` new dice",
        optional="depth", fold=pools.explode_pool,
        wording="{:phrase}, with a new die for each top face"
            "|{:phrase}, with a new die for each top face up to {:phrase} times in a chain"),
    _dice("explode_on", {"dice": POOL, "faces": FACES, "depth": INT},
        "as `explode`, but on any of the faces", optional="depth", fold=pools.explode_on,
        wording="{:phrase}, exploding on {:either}"
            "|{:phrase}, exploding on {:either} up to {:phrase} times"),
    _dice("explode_pool_on", {"dice": POOL, "faces": FACES, "depth": INT},
        "as `explode_pool`, but on any of the faces", optional="depth", fold=pools.explode_pool_on,
        wording="{:phrase}, with a new die for each {:either}"
            "|{:phrase}, with a new die for each {:either} up to {:phrase} times in a chain"),
    _dice("penetrate", {"dice": POOL, "faces": FACES, "depth": INT},
        "as `explode_on`, but each added roll counts 1 less",
        optional="depth", fold=pools.penetrate,
        wording="{:phrase}, exploding on {:either} with 1 off each added roll"
            "|{:phrase}, exploding on {:either} up to {:phrase} times with 1 off each added roll"),
    _dice("faces", {"dice": POOL},
        "the dice, and gives the values of the kept ones as a list, highest first",
        result=ListType(INT), wording="the faces of {:phrase}"),
    _dice("count_faces", {"dice": POOL, "faces": FACES},
        "the dice, and counts the kept ones whose value is one of the faces",
        typing=dice_functions.count_faces, fold=pools.count_faces,
        wording="the number of dice in {:phrase} that show {:either}"),
    _dice("net_successes", {"dice": POOL, "successes": FACES, "failures": FACES},
        "the dice, and counts the kept ones that are successes, less those that are failures",
        fold=pools.net_successes,
        wording="the number of dice in {:phrase} that show {:either}"
            ", less those that show {:either}"),
)
# fmt: on

BUILTINS: dict[str, Builtin] = {}  # by `Operation.operator`, but for `roll`, `list` and `per`
FUNCTIONS: dict[str, list[Function]] = {}  # by the name that a rule calls; a variadic one is first
COMPARISONS = {entry.operator: entry for entry in _ENTRIES if isinstance(entry, Comparator)}
for _entry in _ENTRIES:
    BUILTINS[_entry.operator] = _entry
    if isinstance(_entry, Function):
        FUNCTIONS.setdefault(_entry.name, []).append(_entry)


def _between(low: int, high: int) -> range | None:
    return range(low, high + 1) if high - low < limits.LIST_LENGTH else None


_WRITTEN: dict[str, Any] = {"list": lambda *items: items, "negate": int.__neg__, "..": _between}
_WRITTEN |= {entry.operator: entry.fold for entry in _ENTRIES if entry.result in (POOL, DICE)}


def written_out(expr: Expr, span: Span) -> Any:
    """The value of dice that name nothing but dice and numbers, or None."""
    if isinstance(expr, Literal):
        return expr.value
    if (build := _WRITTEN.get(operator_of(expr))) is None:
        return None
    operands = [written_out(part, span) for part in expr.parts()]
    try:
        return None if None in operands else build(*operands)
    except ScatheError as error:
        raise ScatheError([replace(error.diagnostics[0], span=span)]) from None

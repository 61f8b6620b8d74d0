"""The pure functions that `Compute` applies. Each one's Python function defines its meaning.

A back end may have faster code for a primitive, and otherwise calls that function. So a built-in
that has a `fold` needs no entry here.
"""

import operator
from bisect import bisect
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

from scathe.diagnostics import ScatheError, Span
from scathe.ir import checks
from scathe.semantics.dice import pools
from scathe.semantics.inference.builtins import BUILTINS
from scathe.support import limits
from scathe.syntax.dice import Pool

Items = tuple[Any, ...]


class Primitive(NamedTuple):
    name: str
    apply: Callable[..., Any]
    shallow: bool = False  # whether it moves records about without looking inside them


@cache
def builtin(name: str) -> Primitive:
    fold = BUILTINS[name].fold
    assert fold, f"the built-in '{name}' needs a 'fold' or a 'definition'"
    return Primitive(name, fold)


@cache
def placed(name: str) -> Primitive:
    """A built-in that may refuse its operands. It takes the place to point at after them."""
    remembered = lru_cache(maxsize=1024)(builtin(name).apply)

    def apply(*operands: Any) -> Any:
        place: Span = operands[-1]
        try:
            return remembered(*operands[:-1])
        except ScatheError as error:
            raise ScatheError([replace(error.diagnostics[0], span=place)]) from None

    return Primitive(name, apply)


def _divide(top: Any, bottom: Any) -> Any:
    quotient = Fraction(top, bottom)
    return quotient.numerator if quotient.denominator == 1 else quotient


def _push(items: list[Any], item: Any) -> list[Any]:
    items.append(item)
    return items


def _put(items: Items, at: int, value: Any) -> Items:
    changed = [*items]
    changed[at] = value
    return tuple(changed)


def _insert(items: Items, item: Any) -> Items:
    at = bisect(items, item)
    return (*items[:at], item, *items[at:])


def _place(items: Items, item: Any) -> int:
    return items.index(item) if item in items else len(items)


def _without(items: Items, item: Any) -> Items:
    at = _place(items, item)
    return items[:at] + items[at + 1 :]


def _marks_without(marks: Items, items: Items, item: Any) -> Items:
    """Where the marked members are once `item` is removed. -1 marks one that is gone."""
    at = _place(items, item)
    return tuple(-1 if mark == at else mark - (mark > at) for mark in marks)


def _marks_in(marks: Items, old: Items, new: Items) -> Items:
    """Where the marked members are in a list that replaces theirs: equal ones, in order."""
    if not marks:
        return marks
    places: dict[Any, list[int]] = {}
    for at in reversed(range(len(new))):
        places.setdefault(new[at], []).append(at)
    moved = [places[item].pop() if places.get(item) else -1 for item in old]
    return tuple(-1 if mark < 0 else moved[mark] for mark in marks)


def _clamp_each(values: Items, lows: Items | None, highs: Items | None) -> Items:
    values = tuple(map(min, values, highs or values))
    return tuple(map(max, values, lows or values))


def _ranked(items: Items) -> Items:
    return tuple(sorted(items, reverse=True))


def _take_last(items: Items, count: int) -> Items:
    return items[max(0, len(items) - count) :]


def _kept(pool: Pool, highest: bool) -> int:
    if pool.keep is not None and pool.highest == highest:
        return pool.keep
    return limits.DICE * (1 + limits.EXPLOSIONS)


@lru_cache(maxsize=1024)
def _singles(pool: Pool) -> tuple[Pool, ...]:
    singles: list[Pool] = []
    for count, die in pool.groups:
        first = die._replace(depth=0, spawns=False) if die.spawns else die
        later = [die._replace(depth=0, reroll=frozenset())] * (die.depth * die.spawns)
        singles += [Pool(((1, each),)) for each in (first, *later)] * count
    return tuple(singles)


def fellows_in(sides: Items, relation: str, who: int) -> Items:
    """Where nobody has a side, each character's `enemies` are all the others."""
    if relation == "own_side":
        return tuple(at for at, side in enumerate(sides) if side and side == sides[who])
    sides = sides if any(sides) else tuple(map(str, range(len(sides))))
    return tuple(
        at
        for at, side in enumerate(sides)
        if at != who and side and sides[who] and (side == sides[who]) == (relation == "allies")
    )


ADD, SUBTRACT, MULTIPLY, NEGATE = map(builtin, ("+", "-", "*", "negate"))
EQUAL, UNEQUAL, LESS, AT_MOST, MORE, AT_LEAST = map(builtin, ("==", "!=", "<", "<=", ">", ">="))
COMPARING = (EQUAL, UNEQUAL, LESS, AT_MOST, MORE, AT_LEAST)
NOT, MIN, MAX, MOD = map(builtin, ("not", "min", "max", "mod"))
DIVIDE = Primitive("/", _divide)
FLOOR_DIVIDE = Primitive("//", operator.floordiv)
BETWEEN = Primitive("between", lambda value, low, high: low <= value <= high and value % 1 == 0)
IS_ABSENT = Primitive("is_absent", lambda value: value is None, shallow=True)
# As `min` and `max`, but the first operand may be absent.
LOWEST = Primitive("lowest", lambda best, value: value if best is None or value < best else best)
HIGHEST = Primitive("highest", lambda best, value: value if best is None or value > best else best)

LIST = Primitive("list", lambda *items: items, shallow=True)
TUPLE = Primitive("tuple", LIST.apply)  # of values of any types, for the world outside
SPAN = Primitive("span", checks.span)
LENGTH = Primitive("length", len, shallow=True)
AT = Primitive("at", operator.getitem, shallow=True)
PUT = Primitive("put", _put, shallow=True)
JOIN = Primitive("join", operator.add, shallow=True)
APPEND = Primitive("append", lambda items, item: (*items, item), shallow=True)
TAKE = Primitive("take", lambda items, count: items[:count], shallow=True)
TAKE_LAST = Primitive("take_last", _take_last, shallow=True)
CONTAINS = Primitive("contains", operator.contains)
WITHOUT = Primitive("without", _without)
CLAMP_EACH = Primitive("clamp_each", _clamp_each)
# A list with room for as many items as another has. It changes in place until it is frozen.
RESERVE = Primitive("reserve", lambda like: [], shallow=True)
PUSH = Primitive("push", _push, shallow=True)
FREEZE = Primitive("freeze", tuple, shallow=True)
# These sort by the fields that slicing left, so that those are all that they read.
SORT = Primitive("sort", lambda items: tuple(sorted(items)), shallow=True)
INSERT = Primitive("insert", _insert, shallow=True)
# From pairs of a fraction and a place, the places in the order of the fractions.
PLACES = Primitive("places", lambda pairs: tuple(place for _, place in sorted(pairs)))
# As `at` and `put`, at a mark, which follows its item wherever that goes.
AT_MARK = Primitive("at_mark", operator.getitem, shallow=True)
PUT_AT_MARK = Primitive("put_at_mark", _put, shallow=True)
MARKS_WITHOUT = Primitive("marks_without", _marks_without)
MARKS_IN = Primitive("marks_in", _marks_in)
FELLOWS = Primitive("fellows", fellows_in)
ROW = Primitive("row", lambda finder, *keys: finder[keys])

# Whole numbers, highest first. The other two add one to such a list, and keep so many at one end.
RANKED = Primitive("ranked", _ranked)
KEEP_HIGH = Primitive("keep_high", lambda items, item, count: _ranked((*items, item))[:count])
KEEP_LOW = Primitive(
    "keep_low", lambda items, item, count: _take_last(_ranked((*items, item)), count)
)
# Each die that a pool may roll, as a pool of its own. One that is not first in its chain is rolled
# only after an explosion.
SINGLES = Primitive("singles", _singles)
IS_FIRST = Primitive("is_first", lambda single: not single.spawns)
EXPLODES = Primitive("explodes", lambda single, face: face in single.groups[0][1].exploding)
# Such a die explodes on the face that it shows, whatever that counts as.
UNLIMITED = Primitive(
    "unlimited", lambda single: single.with_each(lambda die: die._replace(least=None, most=None))
)
COUNTS_AS = Primitive("counts_as", lambda single, face: single.groups[0][1].limited(face))
DROPPED = Primitive("dropped", lambda pool, end: pool.dropped[end])
SYMBOLS = Primitive(
    "symbols", lambda single, face, member: single.groups[0][1].counts(face)[member]
)
KEPT = Primitive("kept", _kept)  # the most dice that a pool keeps, from the highest or the lowest
DIE = Primitive("die", lambda sides: pools.dice(1, sides))

FAIL = Primitive("fail", checks.fail)
LIMITED = Primitive("limited", checks.limited)
SHORT = Primitive("short", checks.short, shallow=True)
NONZERO = Primitive("nonzero", checks.nonzero)
SOMEBODY = Primitive("somebody", checks.somebody)
HAS_ITEM = Primitive("has_item", checks.has_item)
WITHIN = Primitive("within", checks.within)
OFFERED = Primitive("offered", checks.offered)

"""The types of values.

At run time an int is an `int`, a number an `int` or `Fraction`, an enum member its position, a
character its place in the cast, dice a `Pool`, and a record, list or `per` value a tuple.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from scathe.support import limits
from scathe.support.frozen import Frozen
from scathe.support.graphs import reachable
from scathe.support.wording import with_article
from scathe.syntax.dice import Pool


class Simple(NamedTuple):
    name: str

    def __str__(self) -> str:
        return self.name


class EnumType(Frozen):
    name: str
    members: tuple[str, ...]

    def __str__(self) -> str:
        return self.name


REPORT_OF = "report of "  # and a scenario's name, for the record that playing it gives


class RecordType(Frozen):
    name: str
    fields: dict[str, Type]
    size: int = 1
    is_row: bool = False

    def __str__(self) -> str:
        return self.name


class ListType(NamedTuple):
    item: Type

    def __str__(self) -> str:
        return "list" if self.item is NOTHING else f"list of {self.item}"


class PerType(NamedTuple):
    item: Type
    enum: EnumType

    def __str__(self) -> str:
        return f"{self.item} per {self.enum}"

    @property
    def fields(self) -> dict[str, Type]:
        """Its parts by name, as a record has them."""
        return dict.fromkeys(self.enum.members, self.item)


Type = Simple | EnumType | RecordType | ListType | PerType

INT = Simple("int")
NUMBER = Simple("number")
BOOL = Simple("bool")
TEXT = Simple("text")
CHARACTER = Simple("character")
DICE = Simple("dice")  # held unrolled, as a weapon's are
POOL = Simple("handful of dice")  # on its way to a roll
NOTHING = Simple("nothing")  # the items of an empty list, and the result of most actions
UNKNOWN = Simple("unknown")  # already reported; fits everywhere, so that errors do not cascade

DECLARABLE = {simple.name: simple for simple in (INT, NUMBER, BOOL, TEXT, CHARACTER, DICE)}
NOBODY = -1

_BLANKS: dict[Type, object] = {BOOL: False, TEXT: "", CHARACTER: NOBODY, DICE: Pool(())}
_DESCRIPTIONS: dict[Type, str] = {
    INT: "a whole number",
    NUMBER: "a number that may be a fraction",
    BOOL: "a yes-or-no value",
    TEXT: "a text",
    DICE: "a set of dice",
}


def fits(actual: Type, expected: Type) -> bool:
    if actual == expected or UNKNOWN in (actual, expected):
        return True
    match actual, expected:
        case ListType(item), ListType(wanted):
            return item is NOTHING or fits(item, wanted)
        case PerType(item, enum), PerType(wanted, wanted_enum):
            return enum is wanted_enum and fits(item, wanted)
    return (actual, expected) in ((INT, NUMBER), (DICE, POOL))


def common(first: Type, second: Type) -> Type | None:
    """The narrowest type that holds both."""
    if UNKNOWN in (first, second):
        return UNKNOWN
    if fits(first, second):
        return second
    return first if fits(second, first) else None


def is_numeric(type_: Type) -> bool:
    return type_ in (INT, NUMBER, UNKNOWN)


def item_of(type_: Type) -> Type | None:
    """What a list or a `per` value holds."""
    if isinstance(type_, ListType | PerType):
        return type_.item
    return UNKNOWN if type_ is UNKNOWN else None


def each_of(type_: Type) -> Type:
    """What a bound applies to: each member's value in a `per` value, or else the whole."""
    return type_.item if isinstance(type_, PerType) else type_


def members_of(type_: Type | None) -> tuple[str, ...]:
    """Only an enum has any."""
    return type_.members if isinstance(type_, EnumType) else ()


def values_of(type_: Type, characters: int) -> tuple[object, ...]:
    """Every value of a type that has few. Other types have none."""
    count = characters if type_ is CHARACTER else len(members_of(type_))
    return (True, False) if type_ is BOOL else tuple(range(count))


def fields_of(type_: Type) -> dict[str, Type]:
    """Only a record has any."""
    return type_.fields if isinstance(type_, RecordType) else {}


def size_of(type_: Type) -> int:
    """The most plain values that one value of this type can hold."""
    match type_:
        case Simple() | EnumType():
            return 1
        case RecordType():
            return type_.size
        case ListType():
            return limits.LIST_LENGTH * size_of(type_.item)
        case PerType():
            return len(type_.enum.members) * size_of(type_.item)
        case _:
            assert_never(type_)


def describe(type_: Type) -> str:
    return _DESCRIPTIONS.get(type_) or with_article(str(type_))


def blank_value(type_: Type) -> object:
    """Zero, false, no text, nobody, no dice, the first member or an empty list."""
    match type_:
        case Simple() | EnumType():
            return _BLANKS.get(type_, 0)
        case RecordType():
            return tuple(map(blank_value, type_.fields.values()))
        case ListType():
            return ()
        case PerType():
            return (blank_value(type_.item),) * len(type_.enum.members)
        case _:
            assert_never(type_)


def parts_of(wholes: Iterable[Type]) -> set[Type]:
    """These types, and every type that is found inside one."""

    def inside(type_: Type) -> Iterable[Type]:
        return [item] if (item := item_of(type_)) else fields_of(type_).values()

    return set(reachable(wholes, inside))

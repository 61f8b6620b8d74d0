"""Run-time values to 64-bit words and back. The kernel gives the layout."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import repeat
from typing import Any

from scathe.backends.native.kernel.numbers import ABSENT, BIG, BOTTOMS, HALF_TOP
from scathe.backends.native.kernel.tuples import SCRATCH
from scathe.host import host
from scathe.semantics.types import BOOL, DICE, POOL, TEXT, RecordType, Type, item_of

MakeTuple = Callable[[tuple[int, ...]], int]
ItemsOf = Callable[[int], Iterable[int]]


class Overflow(Exception):
    """A value does not fit in a word."""


def parts_in(type_: Type) -> Iterable[Type] | None:
    """The types of a tuple's items, or None if the type is not held as a tuple."""
    if isinstance(type_, RecordType):
        return type_.fields.values()
    return repeat(item) if (item := item_of(type_)) and item is not type_ else None


class ValueEncoding:
    """The constants of one module, and the texts and pools that its words stand for."""

    def __init__(self) -> None:
        self.image: list[int] = []  # of the interned heap, before anything runs
        self.objects: list[Any] = []
        self.tuples: dict[tuple[int, ...], int] = {}
        self._handles: dict[Any, int] = {}
        self._lock = host().lock()

    def constant(self, items: tuple[int, ...]) -> int:
        if items not in self.tuples:
            self.tuples[items] = SCRATCH + len(self.image) + 1
            self.image += [ABSENT, len(items), *items]
        return self.tuples[items]

    def encode(self, value: Any, type_: Type, make: MakeTuple) -> int:
        if value is None:
            return ABSENT
        if type_ in (TEXT, POOL, DICE):
            with self._lock:
                if self._handles.setdefault(value, len(self.objects)) == len(self.objects):
                    self.objects.append(value)
            return self._handles[value]
        if (parts := parts_in(type_)) is not None:
            return make(tuple(map(self.encode, value, parts, repeat(make))))
        top, bottom = int(value.numerator), int(value.denominator)
        if bottom == 1 and -BIG <= top < BIG:
            return top
        if abs(top) >= HALF_TOP or bottom >= BOTTOMS:
            raise Overflow
        return BIG + (top + HALF_TOP) * BOTTOMS + bottom

    def decode(self, word: int, type_: Type, items_of: ItemsOf) -> Any:
        if word == ABSENT:
            return None
        if type_ in (TEXT, POOL, DICE):
            return self.objects[word]
        if (parts := parts_in(type_)) is not None:
            return self.decode_tuple(word, parts, items_of)
        if word >= BIG:
            top, bottom = divmod(word - BIG, BOTTOMS)
            return Fraction(top - HALF_TOP, bottom)
        return bool(word) if type_ is BOOL else word

    def decode_tuple(self, word: int, types: Iterable[Type], items_of: ItemsOf) -> tuple[Any, ...]:
        return tuple(map(self.decode, items_of(word), types, repeat(items_of)))

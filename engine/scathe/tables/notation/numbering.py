"""How a column of bands runs: whether they meet end to end, rise, slip or start again."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from scathe.model.written import Scalar
from scathe.tables.notation.labels import band_in, bands_of


class Extent(NamedTuple):
    """The numbers printed at the ends of a label, or of a whole table."""

    low: int
    high: int


@lru_cache(maxsize=1 << 16)
def extent(band: str) -> Extent:
    ends = [end for part in bands_of(band_in(band) or band) for end in part if end is not None]
    return Extent(min(ends), max(ends))


def extents(cells: Iterable[Scalar]) -> list[Extent]:
    return [extent(cell.text) for cell in cells if band_in(cell.text)]


def reach(ends: Sequence[Extent]) -> Extent:
    """The lowest and the highest number that some bands print."""
    return Extent(min((e.low for e in ends), default=0), max((e.high for e in ends), default=0))


def meets(one: Extent, other: Extent) -> bool:
    """Whether a band carries on from another, as 4 does from 3, 21 from a d66's 16 and 0 from 9."""
    next_ten = one.high > 10 and one.high % 10 in (3, 4, 6, 8) and one.high // 10 * 10 + 11
    return (
        other.low == one.high + 1
        or other.low == (next_ten or None)
        or (one.high, other.low) == (9, 0)
    )


def slips(ends: Sequence[Extent]) -> int:
    """How many bands must be mistyped, if these were meant to meet end to end in some order."""

    def in_order(ends: Sequence[Extent]) -> int:
        count, excused = 0, False
        for one, other in pairwise(ends):
            excused = not meets(one, other) and not excused  # one slip may break both its joins
            count += excused
        return count

    return min(map(in_order, (ends, ends[::-1], sorted(ends))))


def joins(ends: Iterable[Extent]) -> int:
    """How many bands carry on from the one before."""
    return sum(meets(one, other) for one, other in pairwise(ends))


def clashes(ends: Iterable[Extent]) -> int:
    """How many bands begin within the next one down."""
    return sum(one.high >= other.low for one, other in pairwise(sorted(ends)))


def starts_again(ends: Sequence[Extent], top: int, at: int) -> bool:
    """Whether the bands from `at` go over those from `top` again, more than one slip would."""
    had = [*ends[top : min(at, top + 20)], *ends[max(top, at - 20) : at]]
    own = [end for end in ends[at : at + 2] if any(clashes([end, other]) for other in had)]
    return len(own) > 1 and own[0] < own[1] and joins(had) + joins(own) > 0


def ascends(cells: Iterable[Scalar]) -> bool:
    """Whether the bands among these cells rise, but for a slip, or for one in four."""
    rises = [one.low < other.low for one, other in pairwise(extents(cells))]
    return rises.count(False) <= max(len(rises) > 1, len(rises) // 4)


def is_ordered(cells: Sequence[Scalar]) -> bool:
    ends = extents(cells)
    return ascends(cells) or ascends(cells[::-1]) or slips(ends) * 5 <= len(ends)


def look_like_d66(ends: list[Extent]) -> bool:
    """Whether bands keep to the faces of two d6, and step from a 6 to the next ten's 1."""
    numbers = {number for end in ends for number in end}
    faces = {number for number in numbers if 11 <= number <= 66 and 1 <= number % 10 <= 6}
    steps = sum({number, number + 5} <= numbers for number in range(16, 66, 10))
    wanted = 1 if {11, 66} <= numbers or (11 in numbers and max(numbers) > 60) else 3
    return steps >= wanted and len(numbers - faces) < steps / 2

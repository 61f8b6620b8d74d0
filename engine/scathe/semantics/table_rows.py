"""Which row of a table a value leads to, and so the chance of each row."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import Any, TypeVar

from scathe.diagnostics import ScatheError, problem
from scathe.semantics.display import show
from scathe.semantics.program import Arm, Table
from scathe.semantics.types import INT
from scathe.syntax.bands import Band

Chance = TypeVar("Chance", bound=Fraction | float)
Run = tuple[int, int]  # a slice of a sorted list of totals

_REMEMBERED = 10_000


def stretched(arms: tuple[Arm, ...], clamp: bool) -> list[tuple[Band, Arm]]:
    """Every band in written order. Clamping opens the two outermost ends."""
    bands = [(band, arm) for arm in arms for band in arm.bands or ()]
    if not clamp or not bands:
        return bands
    low, high = min(band.least for band, _ in bands), max(band.greatest for band, _ in bands)
    return [
        (Band(None if b.low == low else b.low, None if b.high == high else b.high), arm)
        for b, arm in bands
    ]


def band_between(low: float, high: float) -> Band:
    return Band(None if low == -inf else int(low), None if high == inf else int(high))


def untaken(taken: Iterable[Band], low: float = -inf, high: float = inf) -> Iterator[Band]:
    """The numbers from `low` to `high` that are in no band. The ends may be infinite."""
    ends = [(band.least, band.greatest) for band in taken]
    for start, end in [*sorted(ends), (high + 1, inf)]:
        last = min(start - 1, high)
        if low <= last and low != inf and last != -inf:
            yield band_between(low, last)
        low = max(low, end + 1)


class _ArmFinder:
    """Among the arms of one key. Where they overlap, the first as written wins."""

    def __init__(self, arms: tuple[Arm, ...], clamp: bool) -> None:
        self.written = stretched(arms, clamp)
        self.rising = sorted(self.written, key=lambda pair: pair[0].least)
        self.lows = [band.least for band, _ in self.rising]
        self.are_apart = all(a.greatest < b.least for (a, _), (b, _) in pairwise(self.rising))
        self.rest = next((arm for arm in arms if arm.bands is None), None)

    def find(self, value: int) -> Arm | None:
        at = bisect_right(self.lows, value)
        near = self.rising[at - 1 : at] if self.are_apart else self.written
        return next((arm for band, arm in near if band.holds(value)), self.rest)


class RowFinder(dict[tuple[Any, ...], int]):
    """`finder[keys]` is the position of the row."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._finders: dict[int, _ArmFinder] = {}

    def __missing__(self, keys: tuple[Any, ...]) -> int:
        arms, entry = self.table.arms, self.table.entry
        for value, column in zip(keys, self.table.keys, strict=True):
            if id(arms) not in self._finders:
                self._finders[id(arms)] = _ArmFinder(arms, entry.clamp and column.type is INT)
            arm = self._finders[id(arms)].find(value)
            if arm is None:
                raise _no_row(self.table, show(value, column.type))
            if arm.row is not None:
                if len(self) < _REMEMBERED:
                    self[keys] = arm.row
                return arm.row
            arms = arm.arms
        raise AssertionError("the arms of the last key all lead to rows")


def row_chances(
    table: Table, totals: Mapping[Any, Chance], *, allow_gaps: bool = False
) -> dict[int, Chance]:
    """From the chances or weights of the last key's values, those of the rows, by position.

    Each is among the rows that share its earlier keys. A row that never comes up is left out.
    """
    found: dict[int, Any] = defaultdict(int)

    def share_out(arms: tuple[Arm, ...], keys: int) -> None:
        if keys > 1:
            for each in arms:
                if each.row is None:
                    share_out(each.arms, keys - 1)
                else:
                    found[each.row] = sum(totals.values())  # one row for every roll
            return
        finder = _ArmFinder(arms, table.entry.clamp and table.keys[-1].type is INT)
        for total, chance in totals.items():
            if (arm := finder.find(total)) and arm.row is not None:
                found[arm.row] += chance
            elif not allow_gaps:
                raise _no_row(table, show(total, table.keys[-1].type))

    share_out(table.arms, len(table.keys))
    return dict(sorted(found.items()))


def claimed_runs(table: Table, totals: list[int]) -> Iterator[tuple[Arm, list[Run]]]:
    """The sorted totals that each arm's bands hold, whether or not another arm holds them too."""
    held: dict[int, list[Run]] = defaultdict(list)
    for band, arm in stretched(table.arms, table.entry.clamp):
        held[id(arm)].append((bisect_left(totals, band.least), bisect_right(totals, band.greatest)))
    for arm in table.arms:
        runs: list[Run] = []
        for start, end in sorted(held[id(arm)]):
            if runs and start <= runs[-1][1]:
                runs[-1] = runs[-1][0], max(end, runs[-1][1])
            elif start < end:
                runs.append((start, end))
        yield arm, runs


def _no_row(table: Table, shown: str) -> ScatheError:
    fix = "add one, open the end rows as in '13+', or set 'clamp: true'"
    message = f"'{table.entry.name}' has no row for {shown}"
    return problem("table-gap", message, table.entry.span, fix)

"""The totals of a table's dice as bars, each marked by how many rows take it."""

from dataclasses import dataclass
from itertools import groupby

from scathe.api.table_survey import ShownTable, Total

_MOST_SEPARATE_BARS = 40
_MOST_TICKS = 20


@dataclass(frozen=True)
class TotalsBar:
    """Totals drawn as one bar. Positions are percentages, and `shade` tells rows apart."""

    totals: list[Total]
    left: float
    width: float
    height: float
    shade: int


def total_bars(table: ShownTable) -> list[TotalsBar]:
    totals = table.totals
    peak = max((total.chance for total in totals), default=0) or 1
    is_crowded = len(totals) > _MOST_SEPARATE_BARS
    row, keys = 0, []
    for at, total in enumerate(totals):
        row += total.begins
        keys.append((row, total.rows, round(100 * total.chance / peak), 0 if is_crowded else at))
    bars, step = [], 100 / max(1, len(totals))
    for (row, _, height, _), run in groupby(range(len(totals)), keys.__getitem__):
        places = list(run)
        members = [totals[at] for at in places]
        # However unlikely a total is, a fault on it must be seen.
        least = 1 if members[0].rows == 1 else 6
        bars.append(
            TotalsBar(members, places[0] * step, len(places) * step, max(height, least), row % 2)
        )
    return bars


def total_ticks(table: ShownTable) -> list[tuple[float, int]]:
    count = len(table.totals)
    every = 1 if count <= _MOST_TICKS else -(-count // 10)
    return [
        (100 * (at + 0.5) / count, table.totals[at].value) for at in range(every - 1, count, every)
    ]

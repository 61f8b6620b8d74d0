"""How a bare table's rows lie on its roll: which totals have no row, one, or several."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from scathe.diagnostics import Problems, Span
from scathe.model import ruleset
from scathe.semantics.checking.checker import check_ruleset
from scathe.semantics.program import Table
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.table_rows import Run, claimed_runs, untaken
from scathe.syntax.bands import Band


class Total(NamedTuple):
    """One result of the roll, and how many rows claim it. `begins` if a band starts here."""

    value: int
    chance: float
    rows: int
    begins: bool


class ShownRow(NamedTuple):
    """A row, or totals that lack one."""

    band: str
    span: Span | None
    chance: float = 0
    fault: Literal["", "gap", "overlap", "unreachable"] = ""
    cells: Sequence[str] = ()
    place: int | None = None  # where its band is written, if it can be mended there


class Coverage(NamedTuple):
    """Empty if the table has no dice, or they give too many results to list."""

    totals: Sequence[Total] = ()
    rows: Sequence[ShownRow] = ()  # in the order of the roll


def coverages(tables: ruleset.Ruleset, problems: Problems) -> dict[str, Coverage]:
    """Checks the tables too."""
    program = check_ruleset(tables, problems)
    usual = Ranges(program, usual=True)
    return {name: _coverage(table, usual) for name, table in program.tables.items()}


def _coverage(table: Table, usual: Ranges) -> Coverage:
    roll = table.keys[0].value
    points = usual.of(roll).points if roll else None
    if not points:
        return Coverage()
    values = sorted(points)
    # Running sums keep the work in step with the table's size, however its rows overlap.
    claimed = list(claimed_runs(table, values))
    steps = [0] * (len(values) + 1)
    for _, runs in claimed:
        for start, end in runs:
            steps[start] += 1
            steps[end] -= 1
    claims = list(accumulate(steps[:-1]))
    below = [0.0, *accumulate(points[value] for value in values)]
    shared = [0, *accumulate(count > 1 for count in claims)]

    def chance(runs: list[Run]) -> float:
        return min(1.0, round(sum(below[end] - below[start] for start, end in runs), 12))

    placed = []
    taken = (Band(start, end - 1) for _, runs in claimed for start, end in runs)
    for hole in untaken(taken, 0, len(values) - 1):
        start, end = int(hole.least), int(hole.greatest) + 1
        band = str(Band(values[start], values[end - 1]))
        placed.append((start, ShownRow(band, None, chance([(start, end)]), "gap")))
    for arm, runs in claimed:
        row = ShownRow(arm.entry.name, arm.entry.span, chance(runs), "" if runs else "unreachable")
        if any(shared[end] > shared[start] for start, end in runs):
            row = row._replace(fault="overlap")
        placed.append((runs[0][0] if runs else len(values), row))
    starts = {start for _, runs in claimed for start, _ in runs}
    return Coverage(
        [Total(value, points[value], claims[at], at in starts) for at, value in enumerate(values)],
        [row for _, row in sorted(placed, key=lambda pair: pair[0])],
    )

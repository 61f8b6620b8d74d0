"""How a bare table's rows lie on its roll: which totals have no row, one, or several."""

from dataclasses import dataclass
from itertools import accumulate, groupby

from scathe.diagnostics import Problems, Span
from scathe.model import ruleset
from scathe.model.ruleset import Reading
from scathe.model.written import inline
from scathe.semantics.checking.checker import check_ruleset
from scathe.semantics.program import Arm, Program, Table
from scathe.semantics.ranges.analysis import Ranges
from scathe.semantics.table_rows import Run, claimed_runs
from scathe.syntax.bands import Band


@dataclass(frozen=True)
class Total:
    """One result of the roll, and how many rows claim it. `begins` if a band starts here."""

    value: int
    chance: float
    rows: int
    begins: bool


@dataclass(frozen=True)
class Stretch:
    """A row, or totals that lack one. `fault` is empty, `gap`, `overlap` or `unreachable`."""

    band: str
    text: str
    chance: float
    fault: str
    span: Span | None = None


@dataclass(frozen=True)
class TableSurvey:
    """`totals` is empty if the table has no dice, or they give too many results to list."""

    title: str
    roll: str
    row_count: int
    totals: list[Total]
    stretches: list[Stretch]
    reading: Reading | None


def table_surveys(program: Program) -> list[TableSurvey]:
    usual = Ranges(program, usual=True)
    return [_survey(table, usual) for table in program.tables.values()]


def row_chances(table: ruleset.Table) -> dict[Span | None, float]:
    """The chance of each row by its place. Empty if the roll's results cannot be listed."""
    alone = ruleset.Ruleset(id="", title="", tables={table.name: table})
    surveys = table_surveys(check_ruleset(alone, Problems()))
    return {part.span: part.chance for each in surveys for part in each.stretches}


def _survey(table: Table, usual: Ranges) -> TableSurvey:
    entry, key = table.entry, table.keys[0]
    points = usual.of(key.value).points if entry.roll and key.value else None
    roll = entry.roll.text if entry.roll else ""
    if not points:
        return TableSurvey(entry.label, roll, len(table.rows), [], [], entry.reading)
    values = sorted(points)
    # Running sums keep the work in step with the table's size, however its rows overlap.
    cuts = {id(arm): runs for arm, runs in claimed_runs(table, values)}
    steps = [0] * (len(values) + 1)
    for runs in cuts.values():
        for start, end in runs:
            steps[start] += 1
            steps[end] -= 1
    claims = list(accumulate(steps[:-1]))
    holes = _runs([count == 0 for count in claims])
    if rest := next((arm for arm in table.arms if arm.bands is None), None):
        cuts[id(rest)], holes, claims = holes, [], [max(count, 1) for count in claims]
    below = [0.0, *accumulate(points[value] for value in values)]
    shared = [0, *accumulate(count > 1 for count in claims)]

    def chance(parts: list[Run]) -> float:
        return min(1.0, round(sum(below[end] - below[start] for start, end in parts), 12))

    placed = [
        (start, Stretch(str(Band(values[start], values[end - 1])), "", chance([hole]), "gap"))
        for hole in holes
        for start, end in [hole]
    ]
    for arm in table.arms:
        parts = cuts[id(arm)]
        overlaps = any(shared[end] > shared[start] for start, end in parts)
        fault = "overlap" if overlaps else "" if parts else "unreachable"
        place = parts[0][0] if parts else len(values)
        placed.append(
            (place, Stretch(arm.entry.name, _text(arm), chance(parts), fault, arm.entry.span))
        )
    starts = {start for parts in cuts.values() for start, _ in parts}
    return TableSurvey(
        entry.label,
        roll,
        len(table.rows),
        [Total(value, points[value], claims[at], at in starts) for at, value in enumerate(values)],
        [stretch for _, stretch in sorted(placed, key=lambda pair: pair[0])],
        entry.reading,
    )


def _runs(flags: list[bool]) -> list[Run]:
    runs = [list(run) for flag, run in groupby(range(len(flags)), flags.__getitem__) if flag]
    return [(run[0], run[-1] + 1) for run in runs]


def _text(arm: Arm) -> str:
    cells = [inline(value) for _, value in arm.entry.cells]
    return " · ".join(filter(None, [arm.entry.title, arm.entry.text, *cells]))

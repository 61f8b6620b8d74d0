"""Checking bare tables: how each was read, how its rows lie on its roll, and mending them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from scathe.diagnostics import Diagnostic, Problems, ScatheError, Span, problem
from scathe.loading.sniffing import is_rule_file
from scathe.model.ruleset import Table
from scathe.model.written import Scalar
from scathe.support.wording import shortened
from scathe.tables.corrections import Correction as Correction
from scathe.tables.corrections import place_of
from scathe.tables.grids import enclosing, filled
from scathe.tables.surveying.coverage import Coverage, ShownRow, coverages
from scathe.tables.surveying.coverage import Total as Total

if TYPE_CHECKING:
    from scathe.tables.links import FoundTable


_MOST_HEADERS = 8


@dataclass(frozen=True)
class ShownTable:
    """A table as it was read, and the other ways to read it."""

    checked: Table | None  # None if it was passed over
    totals: Sequence[Total]
    rows: list[ShownRow]
    extent: Span
    titles: list[str]
    columns: list[str]  # a few words from each column of its source
    headers: dict[str, str]  # the rows that could be its header, by place
    layout: Correction  # each is aimed at this table, and holds what has been said so far
    dice: Correction
    corrections: list[Correction]  # those in force


@dataclass(frozen=True)
class TableSurvey:
    diagnostics: list[Diagnostic]
    shown: list[ShownTable] = field(default_factory=list)

    @property
    def tables(self) -> list[ShownTable]:
        return [each for each in self.shown if each.checked]


def survey(
    name: str,
    content: bytes,
    roll: str | None = None,
    corrections: Sequence[Correction] = (),
    beside: Mapping[str, bytes] | None = None,
) -> TableSurvey:
    """Checks the bare tables in `content`. A rule file is refused: it can name other files."""
    from scathe.roster_files.hints import pointing_to_rosters
    from scathe.tables.formats.workbook_marks import OLD_OFFICE, ZIP
    from scathe.tables.reading import find_tables, linked

    if is_rule_file(name, content):
        message = f"'{name}' is a rule file, not a bare table"
        fix = "open it with 'scathe serve', or check it with 'scathe check'"
        return TableSurvey([Diagnostic("no-table", message, None, fix)])
    problems, entries, covered, refusal = Problems(), [], {}, []
    try:
        with pointing_to_rosters(content, name):
            found = find_tables(content, name, roll, problems, corrections)
            entries = found.entries
            linked(found, problems, (beside or {}).items())
        covered = coverages(found.ruleset, problems)
    except ScatheError as error:
        refusal = list(error.diagnostics)
    is_text = not content.startswith((ZIP, OLD_OFFICE))
    shown = [_shown(e, covered.get(e.table.name) if e.table else None, is_text) for e in entries]
    return TableSurvey(list(dict.fromkeys([*problems.sorted(), *refusal])), shown)


def _shown(entry: "FoundTable", coverage: Coverage | None, is_text: bool) -> ShownTable:
    from scathe.tables.surveying.mending import can_mend

    table, draft = entry
    totals, rows = coverage or Coverage()
    if table and not rows:
        rows = [ShownRow(row.name, row.span) for row in table.rows]
    lines = {line.band.span: line for line in draft.lines}

    def as_written(row: ShownRow) -> ShownRow:
        if row.span is None:
            return row
        band, cells = lines[row.span]
        writable = is_text and draft.bands == "printed" and can_mend(band)
        return row._replace(
            cells=[c.text for c in cells], place=band.span.start if writable else None
        )

    block = [row for row in draft.block if row]
    edges = [] if coverage else [cell.span for row in block[:1] + block[-1:] for cell in row]
    heads = block[:_MOST_HEADERS]
    headers = {place_of(filled(row)[0].span): _sample(row) for row in heads if filled(row)}
    first = next((cell.span for cell in draft.cells), draft.span)
    return ShownTable(
        table if coverage else None,
        totals,
        list(map(as_written, rows)),
        enclosing([draft.extent, *edges]),
        [cell.text for cell in draft.headers],
        [_sample(column) for column in zip(*heads, strict=True)],
        headers,
        draft.corrected or Correction(at=next(iter(headers), None)),
        draft.told_dice or Correction(at=place_of(first)),
        [each for each in (draft.corrected, draft.told_dice) if each],
    )


def _sample(cells: Sequence[Scalar]) -> str:
    return shortened(", ".join(cell.text for cell in cells if cell.text), 28)


def mend(content: bytes, table: ShownTable, bands: Mapping[int, str]) -> bytes:
    """The file with new bands, each given by the `place` of its row."""
    from scathe.tables.surveying.mending import mended

    spans = {row.place: row.span for row in table.rows if row.place is not None}
    if not bands.keys() <= spans.keys():
        raise problem("band", "this table has changed since it was shown", None, "check it again")
    return mended(content, {span: band for at, band in bands.items() if (span := spans[at])})

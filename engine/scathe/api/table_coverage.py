"""Checking bare tables: how each was read, how its rows lie on its roll, and mending them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from scathe.diagnostics import Diagnostic, Problems, ScatheError, Span, problem
from scathe.loading.sniffing import is_rule_file
from scathe.model.written import Scalar
from scathe.semantics.checking.checker import check_ruleset
from scathe.support.wording import shortened
from scathe.tables.corrections import Correction as Correction
from scathe.tables.corrections import place_of
from scathe.tables.surveying.coverage import Stretch, table_surveys
from scathe.tables.surveying.coverage import TableSurvey as TableSurvey
from scathe.tables.surveying.coverage import Total as Total

if TYPE_CHECKING:
    from scathe.tables.links import Entry


_MOST_HEADERS = 8


class ShownRow(NamedTuple):
    stretch: Stretch
    cells: list[str]
    place: int | None = None  # where its band is written, if it can be mended there


@dataclass(frozen=True)
class Shown:
    """A table as it was read, and the other ways to read it. One passed over has no `survey`."""

    survey: TableSurvey | None
    extent: Span
    titles: list[str]
    rows: list[ShownRow]
    columns: list[str]  # a few words from each column of its source
    headers: dict[str, str]  # the rows that could be its header, by place
    layout: Correction  # each is aimed at this table, and holds what has been said so far
    dice: Correction
    corrections: list[Correction]  # those in force


@dataclass(frozen=True)
class Survey:
    diagnostics: list[Diagnostic]
    shown: list[Shown] = field(default_factory=list)

    @property
    def tables(self) -> list[TableSurvey]:
        return [each.survey for each in self.shown if each.survey]


def survey(
    name: str,
    content: bytes,
    roll: str | None = None,
    corrections: Sequence[Correction] = (),
    beside: Mapping[str, bytes] | None = None,
) -> Survey:
    """Checks the bare tables in `content`. A rule file is refused: it can name other files."""
    from scathe.roster_files.hints import pointing_to_rosters
    from scathe.tables.formats.workbook_marks import OLD_OFFICE, ZIP
    from scathe.tables.reading import find_tables, linked

    if is_rule_file(name, content):
        message = f"'{name}' is a rule file, not a bare table"
        fix = "open it with 'scathe serve', or check it with 'scathe check'"
        return Survey([Diagnostic("no-table", message, None, fix)])
    problems, entries, surveys, refusal = Problems(), [], {}, []
    try:
        with pointing_to_rosters(content, name):
            found = find_tables(content, name, roll, problems, corrections)
            entries = found.entries
            linked(found, problems, (beside or {}).items())
        program = check_ruleset(found.ruleset, problems)
        surveys = dict(zip(program.tables, table_surveys(program), strict=True))
    except ScatheError as error:
        refusal = list(error.diagnostics)
    is_text = not content.startswith((ZIP, OLD_OFFICE))
    shown = [_shown(e, surveys.get(e.table.name) if e.table else None, is_text) for e in entries]
    return Survey(list(dict.fromkeys([*problems.sorted(), *refusal])), shown)


def _shown(entry: "Entry", found: TableSurvey | None, is_text: bool) -> Shown:
    from scathe.tables.surveying.mending import can_mend

    table, draft = entry
    lines = {line.band.span: line for line in draft.lines}
    stretches = [Stretch(r.name, r.text, 0, "", r.span) for r in table.rows] if table else []
    rows = []
    for stretch in (found.stretches if found else []) or stretches:
        line = lines.get(stretch.span) if stretch.span else None
        writable = line and is_text and draft.bands == "printed" and can_mend(line.band)
        place = line.band.span.start if line and writable else None
        rows.append(ShownRow(stretch, [cell.text for cell in line.cells] if line else [], place))
    block = [row for row in draft.block if row]
    spans = [draft.extent, *(cell.span for row in block[:1] + block[-1:] for cell in row)]
    extent = Span(spans[0].source, min(s.start for s in spans), max(s.end for s in spans))
    first = next((cell.span for cell in draft.cells), draft.span)
    return Shown(
        found,
        draft.extent if found else extent,
        [cell.text for cell in draft.headers],
        rows,
        [_sample(column) for column in zip(*block[:_MOST_HEADERS], strict=True)],
        {place_of(row): _sample(row) for row in block[:_MOST_HEADERS]},
        draft.corrected or Correction(at=place_of(block[0]) if block else None),
        draft.told_dice or Correction(at=place_of([Scalar("band", first)])),
        [each for each in (draft.corrected, draft.told_dice) if each],
    )


def _sample(cells: Sequence[Scalar]) -> str:
    return shortened(", ".join(cell.text for cell in cells if cell.text), 28)


def mend(content: bytes, table: Shown, bands: Mapping[int, str]) -> bytes:
    """The file with new bands, each given by the `place` of its row."""
    from scathe.tables.surveying.mending import mended

    spans = {row.place: row.stretch.span for row in table.rows if row.place is not None}
    if not bands.keys() <= spans.keys():
        raise problem("band", "this table has changed since it was shown", None, "check it again")
    return mended(content, {span: band for at, band in bands.items() if (span := spans[at])})

"""Reading a file as lists of named things under headings, for a roster."""

import re

from scathe.diagnostics import Problems, problem
from scathe.host.files import start_of, within_size
from scathe.loading.rosters.cells import is_figure
from scathe.loading.rosters.rows import RosterRow, RosterSheet
from scathe.support import limits
from scathe.tables.formats import SUFFIXES, delimited, grids_in, markdown, workbooks
from scathe.tables.formats.file import File
from scathe.tables.grids import Cells, Grid, filled, squared, within

_COMMENT = re.compile(r"#(?![\d\s]*\Z|\d)")


def listings_in(data: bytes, name: str) -> list[RosterSheet]:
    found = [listing for grid in _grids(data, name) if (listing := _listing(grid))]
    if not found:
        fix = "write a row of headings such as 'Name, Health', then a row for each character"
        raise problem("no-table", f"found no rows under headings in '{name}'", start_of(name), fix)
    within(len(found), limits.TABLES, "tables", found[0].headings[0].span)
    return found


def _grids(data: bytes, name: str) -> list[Grid]:
    file = File(within_size(data, name), name, Problems())
    if file.suffix not in SUFFIXES:
        fix = "save it as .csv, .xlsx or .ods"
        raise problem("table-format", f"'{name}' is not a spreadsheet", start_of(name), fix)
    # Rows that begin with a figure, as `10 Spearmen` does, are no numbered list here.
    is_text = file.suffix in (".csv", ".tsv") and not workbooks.recognises(file)
    if is_text and not markdown.has_drawn_table(file.text):
        return [delimited.read_evenly(file)]
    return [grid for grid in grids_in(file) if grid.shape == "table"]


def _listing(grid: Grid) -> RosterSheet | None:
    kept = {
        number: cells
        for number, cells in enumerate(grid.rows, 1)
        if filled(cells) and not _is_aside(cells)
    }
    if not (wide := [cells for cells in kept.values() if filled(cells)[1:]]):
        return None
    rows = [
        RosterRow(kept[number][0].span.line if grid.headed else number, cells)
        for number, cells in zip(kept, squared(list(kept.values()), by=wide), strict=True)
    ]
    # A title has few cells, and a character has figures. So the headings have the most words.
    top = max(range(len(rows)), key=lambda at: _word_count(rows[at].cells[1:]))
    headings = rows[top].cells
    again = [cell.text for cell in headings]
    body = [row for row in rows[top + 1 :] if [cell.text for cell in row.cells] != again]
    body = [row for row in body if filled(row.cells)]
    title = grid.lead.headings[-1].text if grid.lead.headings else ""
    return RosterSheet(title, headings, body) if body and _word_count(headings[1:]) else None


def _is_aside(cells: Cells) -> bool:
    """A comment, or a heading that is merged across the columns."""
    first, *others = filled(cells)
    return not others and (cells.count(first) > 1 or bool(_COMMENT.match(first.text)))


def _word_count(cells: Cells) -> int:
    return sum(not is_figure(cell.text) for cell in filled(cells))

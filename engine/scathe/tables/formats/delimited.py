"""CSV and its kin, read with the position of every cell."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from scathe.diagnostics import Source, Span
from scathe.model.written import Scalar
from scathe.support import limits
from scathe.tables.formats import markdown
from scathe.tables.formats.file import File
from scathe.tables.grids import CREDIT, Cells, Grid, cell_at, filled, within
from scathe.tables.notation.csv_escaping import unguarded
from scathe.tables.notation.labels import is_label, weight_in
from scathe.tables.notation.markup import unbolded
from scathe.tables.notation.text_lines import row_start

_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_LISTED_BAND = re.compile(r"^[^,\n]++\n\d+(?:,\d+)+ [A-Z]", re.M)  # '2,5,8 Cut', under no columns
_SAMPLE_LENGTH = 30_000
_WIDEST_SHEET = 16_384  # a spreadsheet may pad every row with this many empty cells
# A line end inside a quoted cell ends no line.
_LINE = re.compile(r'(?:(?<![^,;\t|\n])"(?:[^"]++|"")*+"|[^\n])++')


def recognises(file: File) -> bool:
    separator, rows = _best_separator(file.source)
    named = file.suffix in (".csv", ".tsv")
    if markdown.has_drawn_table(file.text) and not (rows and named):
        return False
    if file.is_markdown and separator in ",;":
        return False
    if separator == "," and not named and _LISTED_BAND.search(file.text[:_SAMPLE_LENGTH]):
        return False
    return bool(rows or named) and rows >= _numbered_lines(file.source, separator)


def read(file: File) -> list[Grid]:
    rows = _grid(file.source, _best_separator(file.source)[0])
    used = [at for at, row in enumerate(rows) if filled(row)]
    if used and used[-1] - 1 not in used[-2:]:  # a credit stands last, after an empty row
        first, *rest = filled(rows[used[-1]])
        if first.text.startswith(CREDIT) and not rest:
            return [Grid(rows[: used[-1]], credit=first.text.removeprefix(CREDIT))]
    return [Grid(rows)]


def read_evenly(file: File) -> Grid:
    """For rows that no number leads: the separator is the one that gives most of them one width."""
    sample = Source(file.name, file.text[:_SAMPLE_LENGTH])

    def evenness(separator: str) -> tuple[int, int]:
        widths = Counter(len(row) for row in _rows(sample, separator) if len(row) > 1)
        return max(((rows, width) for width, rows in widths.items()), default=(0, 0))

    declared = _DECLARED.match(file.text)
    return Grid(_grid(file.source, declared[1] if declared else max(_SEPARATORS, key=evenness)))


def _best_separator(source: Source) -> tuple[str, int]:
    """The separator that gives most rows a number in one column, and how many rows those are."""
    if declared := _DECLARED.match(source.text):
        return declared[1], limits.TABLE_LINES
    sample = Source(source.name, source.text[:_SAMPLE_LENGTH])
    scores = {}
    for separator in _SEPARATORS:
        columns: Counter[int] = Counter()
        rows = [row for row in _rows(sample, separator) if len(row) > 1]
        for row in rows:
            columns.update(at for at, cell in enumerate(row) if _is_number(cell.text))
        numbered = max(columns.values(), default=0)
        scores[separator] = numbered, 0 if numbered else len(rows)
    best = max(scores, key=lambda separator: scores[separator])
    return best, scores[best][0]


def _is_number(text: str) -> bool:
    return is_label(text) or weight_in(text) is not None


def _numbered_lines(source: Source, separator: str) -> int:
    """How many of the first lines begin like rows of pasted text, and not with a band's cell."""
    lines = _LINE.finditer(source.text[:_SAMPLE_LENGTH])
    return sum(
        not (separator in line[0] and _is_number(line[0].partition(separator)[0].strip()))
        and row_start(cell_at(source, *line.span())) is not None
        for line in lines
    )


def _grid(source: Source, separator: str) -> list[Cells]:
    grid = []
    cells = 0
    for row in _rows(source, separator):
        while row and not row[-1].text and len(row) > limits.TABLE_COLUMNS:
            row.pop()
        grid.append(row)
        cells += len(row)
        within(cells, limits.TABLE_CELLS, "cells", row[0].span)
    return _commas_rejoined(grid) if separator == "," else grid


def _rows(source: Source, separator: str) -> Iterator[Cells]:
    mark = re.escape(separator)
    field = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|[^{mark}\n]*+)({mark}|\n|\Z)')
    declared = _DECLARED.match(source.text)
    row: Cells = []
    for match in field.finditer(source.text, declared.end() if declared else 0):
        if match[1] is None:
            cell = cell_at(source, match.start(), match.start(2))
        else:
            cell = Scalar(match[1].replace('""', '"').strip(), Span(source, *match.span(1)))
        row.append(Scalar(unbolded(unguarded(cell.text)), cell.span))
        if len(row) > _WIDEST_SHEET:
            within(len(row), limits.TABLE_COLUMNS, "columns", row[0].span)
        if match[2] != separator:
            yield row
            row = []


def _commas_rejoined(grid: list[Cells]) -> list[Cells]:
    """In a typed file, a comma and a space in a row wider than the first is part of a sentence."""
    width = 0
    for at, row in enumerate(grid):
        if len(row) > 1 and (not width or not any(is_label(cell.text) for cell in row)):
            width = len(row)
        if not 1 < width < len(row):
            continue
        source = row[0].span.source
        spare = len(row) - width
        ends = [(cell.span.start, cell.span.end) for cell in row[:2]]
        for before, cell in pairwise(row[1:]):
            if spare and source.text[before.span.end : cell.span.start] == ", ":
                ends[-1] = (ends[-1][0], cell.span.end)
                spare -= 1
            else:
                ends.append((cell.span.start, cell.span.end))
        whole = {(cell.span.start, cell.span.end): cell for cell in row}
        grid[at] = [whole.get(place) or cell_at(source, *place) for place in ends]
    return grid

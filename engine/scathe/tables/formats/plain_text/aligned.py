"""Tables of text whose columns are set off by spaces, as a terminal, Pandoc or a PDF gives them."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from scathe.model.written import Scalar
from scathe.support import limits
from scathe.tables.grids import Cells, blank, joined, piece, within
from scathe.tables.notation import keywords, rolls
from scathe.tables.notation.labels import band_in, is_range
from scathe.tables.notation.numbering import Extent, extent, extents, meets
from scathe.tables.notation.text_lines import BULLET, columns, is_header, is_title, row_start

_BAND = re.compile(r"(?<= )(?:\d+(?: ?[-–] ?\d+|\+)?|—)(?= |$)")


def tables_among(lines: Cells) -> Iterator[tuple[int, int, list[Cells]]]:
    """Where each such table starts and ends, and its rows."""
    at = 0
    while at < len(lines) - 1:
        rows, end = _in_columns(lines, at)
        rows, end = (rows, end) if rows else _around_bands(lines, at, end)
        if rows:
            yield at, end, rows
        at = end


def _in_columns(lines: Cells, start: int) -> tuple[list[Cells], int]:
    line = lines[start]
    header = columns(line)
    if len(header) < 2 or row_start(line) or BULLET.match(line.text):
        return [], start + 1
    if any(len(cell.text) > 60 or cell.text.endswith(".") for cell in header):
        return [], start + 1
    within(len(header), limits.TABLE_COLUMNS, "columns", line.span)
    edges = [_offset(line, cell) for cell in header]
    rows, end, misfits = [header], start + 1, 0
    by_number = False
    for at in range(start + 1, len(lines)):
        if not lines[at].text:
            continue
        row = _cut(lines[at], edges)
        fits = any(cell.text for cell in row[1:])
        banded = any(band_in(cell.text) for cell in row)
        is_other = is_header(lines[at]) and not banded and lines[at].text != line.text
        if (at > end and not (fits and banded)) or is_other:
            break
        by_number |= len(rows) == 1 and bool(band_in(row[0].text))
        rows.append(row)
        end, misfits = at + 1, misfits + (not fits and by_number)
        within(len(rows) * len(edges), limits.TABLE_CELLS, "cells", line.span)
    # A number at the margin of wrapped text is for the reader of numbered lines to weigh.
    if misfits * 4 > len(rows) or len(rows) < 2 or len(extents(c for r in rows for c in r)) < 2:
        return [], end
    return rows, end


def _offset(line: Scalar, cell: Scalar) -> int:
    """Where a cell begins across the page."""
    if line.span.text != line.text:
        return line.text.find(cell.text)
    return cell.span.column - 1


def _cut(line: Scalar, edges: list[int]) -> Cells:
    """A cell for each column. Where some are empty, each piece goes to the one above it."""
    pieces = columns(line)
    if len(pieces) == len(edges):
        return pieces
    start = row_start(line) if _offset(line, line) < edges[1] - 1 else None
    start = start if start and _offset(line, start.rest) >= edges[1] - 1 else None
    if start:
        pieces = [start.band, *columns(start.rest)]  # a wide band leaves one space after it
    if len(pieces) == len(edges):
        return pieces
    parts: list[Cells] = [[] for _ in edges]
    for place, cell in enumerate(pieces):
        above = max(bool(start and place), bisect_right(edges, _offset(line, cell) + 1) - 1)
        parts[min(place, len(edges) - 1) if "\t" in line.text else above].append(cell)
    return [joined(part) if part else blank(line.span) for part in parts]


def _around_bands(lines: Cells, start: int, end: int) -> tuple[list[Cells], int]:
    """Under a header such as 'Injury d6 Days', single spaces will do: each line has a band."""
    line = lines[start]
    die = rolls.DIE.search(line.text) or keywords.ROLL.search(line.text)
    if (
        not die
        or not line.text[: die.start()].endswith(" ")
        or not is_title(line)
        or row_start(line)
    ):
        return [], end
    rows = [[piece(line, 0, die.start()), piece(line, *die.span()), piece(line, die.end())]]
    last = Extent(0, 0)
    for at in range(start + 1, len(lines)):
        other = lines[at]
        bands = [] if row_start(other) else list(_BAND.finditer(other.text[:500]))
        if not bands:
            break
        bands = bands if rows[0][2].text else bands[-1:]
        best = min(bands, key=lambda b: (not is_range(b[0]), not meets(last, _ends(b[0], last))))
        last, (left, right) = _ends(best[0], last), best.span()
        rows.append([piece(other, 0, left), piece(other, left, right), piece(other, right)])
    return (rows, start + len(rows)) if len(rows) > 2 else ([], end)


def _ends(band: str, otherwise: Extent) -> Extent:
    return extent(band) if band_in(band) else otherwise

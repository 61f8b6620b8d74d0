"""What every format's reader gives: rows of cells, and the words that stand above them."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from scathe.diagnostics import Diagnostic, Source, Span, problem
from scathe.model.written import Scalar
from scathe.support import limits

Cells = list[Scalar]

CREDIT = "Source: "

# How the rows were written. The three kinds of list may as well be steps or chapters.
Shape = Literal["table", "numbered", "headings", "bullets"]


class Lead(NamedTuple):
    """What stands above a table."""

    headings: tuple[Scalar, ...] = ()  # outermost first
    prose: tuple[Scalar, ...] = ()
    own: bool = True  # no other table lies between the last heading and this one

    @property
    def own_heading(self) -> tuple[Scalar, ...]:
        """The last heading, unless it belongs to an earlier table."""
        return self.headings[-1:] if self.own else ()

    def titled(self, heading: Scalar) -> "Lead":
        return Lead((*self.headings[-5:], heading), self.prose, True)

    def passed(self) -> "Lead":
        """What is left for the next table down."""
        return Lead(self.headings, (), False)


class Link(NamedTuple):
    """What may be the name of another table, in a result."""

    titles: tuple[str, ...]  # the ids and names to try, in order
    span: Span
    is_table: bool  # it can be nothing else, so the table must exist
    times: int = 1


@dataclass
class Grid:
    """A sheet, a CSV file or one table of a page. A merged cell stands in each place it covers."""

    rows: list[Cells]  # an empty row has no cells
    lead: Lead = field(default_factory=Lead)
    shape: Shape = "table"
    headed: bool = False  # the format itself says that the first row is a header
    # The program that rolls it. Then the first row is the header, the first column holds the
    # formula and the bands, and nothing is guessed.
    tool: str = ""
    weights: Cells = field(default_factory=list)  # a tool's, for each row; they lay out blank bands
    description: str = ""
    credit: str = ""  # whose work it is, as an export wrote it
    doubts: list[Diagnostic] = field(default_factory=list)  # reported if the table is kept
    key: str = ""  # the id by which a tool's links name it
    links: dict[Scalar, list[Link]] = field(default_factory=dict)  # a tool's, by a row's first cell
    lines: Cells = field(default_factory=list)  # text in no cell, to be accounted for


def cell_at(source: Source, start: int, end: int) -> Scalar:
    """A stretch of the source, without the space around it."""
    raw = source.text[start:end]
    text = raw.strip()
    start += len(raw) - len(raw.lstrip()) if text else 0
    return Scalar(text, Span(source, start, start + len(text)))


def piece(cell: Scalar, start: int, end: int | None = None) -> Scalar:
    """A stretch of a cell, without the space around it."""
    raw = cell.text[start:end]
    text = raw.strip()
    start += len(raw) - len(raw.lstrip()) if text else 0
    return Scalar(text, cell.part(start, start + len(text)))


def blank(near: Span) -> Scalar:
    return Scalar("", Span(near.source, near.start, near.start))


def filled(row: Cells) -> Cells:
    """The cells that hold anything. A merged cell counts once."""
    return list(dict.fromkeys(cell for cell in row if cell.text))


def joined(parts: Cells, between: str = " ") -> Scalar:
    """Several stretches of one source as one cell."""
    parts = filled(parts) or parts[:1]
    source, start, _ = parts[0].span
    end = max(start, parts[-1].span.end)
    return Scalar(between.join(part.text for part in parts), Span(source, start, end))


def squared(rows: list[Cells], by: list[Cells]) -> list[Cells]:
    """The rows, in just the columns that those in `by` use. An empty row has no cells."""
    used = sorted({at for row in by for at, cell in enumerate(row) if cell.text})
    rows = [row if any(cell.text for cell in row) else [] for row in rows]
    if first := next(filter(None, rows), None):
        within(len(used), limits.TABLE_COLUMNS, "columns", first[0].span)
        within(len(used) * sum(map(bool, rows)), limits.TABLE_CELLS, "cells", first[0].span)
    return [
        row and [row[at] if at < len(row) else blank(row[-1].span) for at in used] for row in rows
    ]


def enclosing(spans: list[Span]) -> Span:
    return Span(spans[0].source, min(s.start for s in spans), max(s.end for s in spans))


class Spanning(NamedTuple):
    """A cell of a page's table, and how many columns and rows it covers."""

    cell: Scalar
    wide: int = 1
    high: int = 1


def spread(rows: list[list[Spanning]]) -> list[Cells]:
    """Rows in which a cell fills all that it covers, and later cells move aside for it."""
    placed: list[dict[int, Scalar]] = [{} for _ in rows]
    count = 0
    for at, row in enumerate(rows):
        column = 0
        for cell, wide, high in row:
            while column in placed[at]:
                column += 1
            wide = min(max(1, wide), limits.TABLE_COLUMNS)
            for below in placed[at : at + max(1, high)]:
                below |= dict.fromkeys(range(column, column + wide), cell)
                count += column + wide - len(below) + wide
                within(count, limits.TABLE_CELLS, "cells", cell.span)
            column += wide
    return [
        [row.get(at) or blank(row[max(row)].span) for at in range(max(row, default=-1) + 1)]
        for row in placed
    ]


def span_count(written: object) -> int:
    """The number in a `colspan` or its like."""
    text = str(written).strip()
    return int(text) if text.isdecimal() and len(text) < 7 else 1


def within(count: int, limit: int, what: str, span: Span) -> None:
    if count > limit:
        message = f"this has more than the limit of {limit:,} {what}"
        raise problem("limit", message, span, "split it, or remove what is not a table")


def note(code: str, message: str, span: Span, fix: str) -> Diagnostic:
    return Diagnostic(code, message, span, fix, "note")


def warning(code: str, message: str, span: Span, fix: str) -> Diagnostic:
    return Diagnostic(code, message, span, fix, "warning")

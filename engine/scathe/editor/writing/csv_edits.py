"""Changing cells of a roster's CSV file. Lines with no change stay as they are."""

import csv
import io
import re
from pathlib import Path

from scathe.diagnostics import Source, Span
from scathe.editor.texts import Splice, spliced
from scathe.roster_files import read_listings
from scathe.tables.notation.csv_escaping import guarded


def is_sheet(source: Source) -> bool:
    """Whether it is a spreadsheet that is plain text."""
    is_drawn = re.search(r"(?m)^[ |:]*-{3}[-|: ]*$", source.text)
    return Path(source.name).suffix.lower() in (".csv", ".tsv") and not is_drawn


class Sheet:
    """Rows and columns are counted as in `listing`."""

    def __init__(self, source: Source) -> None:
        self.source = source = Source(source.name, source.text.removesuffix("\n") + "\n")
        self.listing = read_listings(source.text.encode(), source.name)[0]
        first, second, *_ = (each.span for each in self.listing.headings)
        self._mark = source.text[first.end : second.start].strip(' "*')[:1] or ","
        top = source.line(first.line).start
        self._places = [
            max(0, len(self._read(source.text[top : each.span.start])) - 1)
            for each in self.listing.headings
        ]
        self._changed: dict[int, list[str]] = {}

    def set(self, row: int, column: int, text: str) -> None:
        """A row past the last is added."""
        rows = self.listing.rows
        if row < len(rows) and rows[row].cells[column].text == text:
            return
        if row not in self._changed:
            self._changed[row] = self._cells_of(row) if row < len(rows) else []
        cells = self._changed[row]
        cells += [""] * (self._places[-1] + 1 - len(cells))
        cells[self._places[column]] = text if re.fullmatch(r"[-+]?\d+|-", text) else guarded(text)

    def remove(self, row: int) -> None:
        self._changed[row] = []

    def text(self) -> str:
        return spliced(self.source.text, map(self._splice, self._changed))

    def _splice(self, row: int) -> Splice:
        last = len(self.listing.rows) - 1
        _, start, end = self._record(min(row, last))
        return end if row > last else start, end, self._line(self._changed[row])

    def _cells_of(self, row: int) -> list[str]:
        cells, width = self._read(self._record(row).text), self._places[-1] + 1
        if not any(cells[width:]):
            return cells
        # A comma with no quotes around it was read as part of a cell.
        read = dict(zip(self._places, self.listing.rows[row].cells, strict=True))
        return [guarded(read[at].text) if at in read else "" for at in range(width)]

    def _read(self, text: str) -> list[str]:
        return next(csv.reader(io.StringIO(text), delimiter=self._mark, skipinitialspace=True), [])

    def _record(self, row: int) -> Span:
        cells = self.listing.rows[row].cells
        start = self.source.line(cells[0].span.line).start
        end = self.source.text.find("\n", max(each.span.end for each in cells)) + 1
        return Span(self.source, start, end)

    def _line(self, cells: list[str]) -> str:
        line = io.StringIO()
        csv.writer(line, delimiter=self._mark, lineterminator="\n").writerow(cells)
        return line.getvalue() if cells else ""

"""A document of headings, prose and tables, whichever markup it is written in."""

import re
from collections.abc import Callable, Iterable

from scathe.model.written import Scalar
from scathe.tables.formats.plain_text import pasted
from scathe.tables.grids import Cells, Grid, Lead, blank, joined, piece
from scathe.tables.notation import keywords
from scathe.tables.notation.text_lines import band_first, band_last, is_sentence

_LONGEST_ROW_HEADING = 200


class Page:
    """Gathers grids from a document's parts, which a reader gives it in order."""

    def __init__(self, plain: Callable[[Scalar], Scalar] = lambda cell: cell) -> None:
        self.prose: Cells = []  # the lines since the last heading or table
        self._plain = plain
        self._grids: list[Grid] = []
        self._lead = Lead()
        self._outline: dict[int, Scalar] = {}
        self._sections: dict[int, Grid] = {}  # rows that are written as headings, by level
        self._has_sentences = False
        self._lines: Cells = []

    def heading(self, level: int, title: Scalar) -> None:
        self._end_prose()
        self._lines.append(title)
        row = _as_row(title)
        self._sections = {at: g for at, g in self._sections.items() if at < level + bool(row)}
        if row and level not in self._sections:
            above = tuple(line for at, line in self._outline.items() if at < level)
            header = [Scalar(words, blank(row[0].span).span) for words in ("", "Result", "Details")]
            self._sections[level] = Grid([header], Lead(above, self._lead.prose), "headings")
            self._grids.append(self._sections[level])
        if row:
            self._sections[level].rows.append(row)
        self._outline = {at: line for at, line in self._outline.items() if at < level}
        self._outline[level] = title
        # A caption in bold leaves the prose above it in force.
        self._lead = Lead(tuple(self._outline.values()), self._lead.prose if level > 4 else ())

    def table(
        self, rows: list[Cells], caption: Scalar | None = None, strays: Iterable[Scalar] = ()
    ) -> None:
        """`strays` stand inside the table, but in no cell."""
        self._end_prose()
        lead = self._lead.titled(caption) if caption and caption.text else self._lead
        self._grids.append(Grid(rows, lead, headed=True, lines=list(strays)))
        self._lead = self._lead.passed()

    def finish(self) -> list[Grid]:
        self._end_prose()
        if not self._has_sentences and all(grid.shape == "bullets" for grid in self._grids):
            for grid in self._grids:  # the lists are all that there is, so they are what is meant
                grid.shape = "table"
        return [*self._grids, Grid([], lines=self._lines)]

    def _end_prose(self) -> None:
        if not self.prose:
            return
        if self._sections:
            row = self._sections[max(self._sections)].rows[-1]
            row[-1] = joined([row[-1], *map(self._plain, self.prose)])
        self._lines += self.prose
        self._has_sentences |= any(map(is_sentence, self.prose))
        found, self._lead = pasted.grids_in(self.prose, self._lead, self._plain)
        self._grids += found
        self.prose = []


def _as_row(title: Scalar) -> Cells:
    """The band, the text and a place for more, from '1-3 Cut', 'Roll 4: Gash' or 'Dead (6)'."""
    if len(title.text) > _LONGEST_ROW_HEADING:
        return []
    word = keywords.ROLL.match(title.text)
    cells = band_first(piece(title, word.end()) if word else title)
    if not cells and re.search(r"[(\[:]", title.text):  # 'Chapter 3' is no row
        cells = band_last(title)
    return cells and [*cells, Scalar("", title.span)]

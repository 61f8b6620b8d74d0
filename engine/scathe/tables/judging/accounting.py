"""The check that nothing within a table is lost, whichever reader and layout it went through."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain

from scathe.diagnostics import Diagnostic, Source, Span
from scathe.model.written import Scalar
from scathe.support.wording import plural, shortened
from scathe.tables.detection.drafts import Draft
from scathe.tables.grids import Cells, Grid, filled, joined, note, warning
from scathe.tables.judging import inner_bands

_WORD = re.compile(r"[^\W_]+")
# Page breaks and the like in Homebrewery, LaTeX and HTML.
_LAYOUT = re.compile(r"\\\w+|\{\{.*|(?:<[^<>]*>\s*)+|\^[\w-]+|### .*")
_MOST_TOLD = 20


def unaccounted(grids: list[Grid], kept: list[Draft], passed: list[Draft]) -> Iterator[Diagnostic]:
    """Whatever a reader saw within a kept table that is in no band, text or diagnostic."""
    kept = [draft for draft in kept if not draft.tool]  # a program's rows are taken as they are
    tables = _Cover(draft.extent for draft in kept)
    doubts = (each for draft in kept for each in draft.doubts if each.severity != "note")
    told = {_line(each.span) for each in doubts if each.span}

    around = [*(c for d in kept for c in d.lead.prose), *(c for g in grids for c in g.lines)]
    prose = {_line(line.span): line for line in around if not tables.touches(line.span)}
    inner = chain(*map(inner_bands.in_rows, kept), *map(inner_bands.in_prose, prose.values()))
    doubted = (each for each in inner if each.span and _line(each.span) not in told)
    yield from sorted(doubted, key=lambda each: each.severity == "note")[:_MOST_TOLD]

    by_line: dict[tuple[Source, int], Cells] = defaultdict(list)
    for cell in _unused(grids, [*kept, *passed], tables) if kept else ():
        if _WORD.search(cell.text) and not _LAYOUT.fullmatch(cell.text):
            by_line[_line(cell.span)].append(cell)
    untold = [row for line, row in by_line.items() if line not in told]
    notes = {line for draft in kept for line in draft.description.split("\n")}
    notes |= {line.text for draft in kept for line in draft.lead.prose if len(line.text) > 60}
    yield from (_lost(row, notes) for row in untold[:_MOST_TOLD])
    if others := untold[_MOST_TOLD:]:
        message = f"{plural(len(others), 'more line')} within tables are in no row"
        yield warning("table-format", message, others[0][0].span, "")


def _unused(grids: list[Grid], drafts: list[Draft], tables: "_Cover") -> Iterator[Scalar]:
    """The cells within tables that no draft holds, and then the lines that are in no cell."""
    used = {cell for draft in drafts for cell in draft.used}
    cells = dict.fromkeys(cell for grid in grids for row in grid.rows for cell in row if cell.text)
    inside = {cell for grid in grids for row in _rows_within(grid, tables) for cell in row}
    repeats = {cell.text.casefold() for draft in drafts for cell in draft.titles}
    # A cell that was cut, joined or rewritten is known by its words.
    rewritten = {cell for d in drafts for cell in (d.label, *(line.band for line in d.lines))}
    words = Counter(
        word
        for cell in used - cells.keys()
        for word in _WORD.findall(cell.span.text if cell in rewritten else cell.text)
    )
    for cell in cells:
        if cell not in used and cell in inside and cell.text.casefold() not in repeats:
            own = Counter(_WORD.findall(cell.text))
            if any(words[word] < count for word, count in own.items()):
                yield cell
            words.subtract({word: min(count, words[word]) for word, count in own.items()})
    lines: Cells = []
    for grid in grids:
        is_kept = any(cell in inside for row in grid.rows for cell in row)
        lines += [line for line in grid.lines if is_kept or tables.touches(line.span)]
    seen = _Cover(cell.span for cell in (*used, *cells) if lines and cell.text)
    yield from (line for line in lines if not seen.touches(line.span))


def _rows_within(grid: Grid, tables: "_Cover") -> Iterator[Cells]:
    """The rows of tables, and any of several cells that follow straight on."""
    is_within = False
    for row in grid.rows:
        is_within = any(tables.touches(c.span) for c in row) or (is_within and len(filled(row)) > 1)
        if is_within:
            yield row


def _lost(row: Cells, notes: set[str]) -> Diagnostic:
    text = shortened(" ".join(cell.text for cell in row))
    fix = "if it is a row, give it a band"
    if joined(row).text in notes and not re.match(r".?\d", text):
        kind = "remark" if len(text.split()) > 6 else "subheading"
        return note("table-format", f"'{text}' is read as a {kind}", row[0].span, fix)
    message = f"'{text}' stands within a table, but is in none of its rows"
    return warning("table-format", message, row[0].span, fix)


def _line(span: Span) -> tuple[Source, int]:
    return span.source, span.line


class _Cover:
    """Stretches of sources, for asking whether another shares anything with them."""

    def __init__(self, spans: Iterable[Span]) -> None:
        by_source: dict[Source, list[tuple[int, int]]] = defaultdict(list)
        for source, start, end in spans:
            by_source[source].append((start, end))
        self._edges = {}
        for source, pairs in by_source.items():
            starts, ends = zip(*sorted(pairs), strict=True)
            self._edges[source] = starts, list(accumulate(ends, max))

    def touches(self, span: Span) -> bool:
        starts, ends = self._edges.get(span.source, ((), []))
        before = bisect_right(starts, span.end - 1)
        return before > 0 and span.start < min(span.end, ends[before - 1])

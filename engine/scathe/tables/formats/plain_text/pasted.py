"""Tables as lines of text: pasted from a book, or typed as a numbered list."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from scathe.diagnostics import Diagnostic
from scathe.model.written import Scalar
from scathe.tables.formats.plain_text import aligned
from scathe.tables.formats.plain_text.numbered_lines import NumberedList, lists_in
from scathe.tables.grids import Cells, Grid, Lead, blank, joined, piece
from scathe.tables.notation import keywords, rolls
from scathe.tables.notation.labels import band_in, is_range
from scathe.tables.notation.numbering import Extent, extent, extents, slips
from scathe.tables.notation.text_lines import (
    BULLET,
    HANGING,
    RowStart,
    columns,
    is_header,
    is_title,
    opens_with_roll,
    strays,
)
from scathe.tables.weighing import doubt_about

Plain = Callable[[Scalar], Scalar]

_BAND_WITHIN = re.compile(r"(?<![\w+-])\d{1,3}(?: ?[-–] ?\d{1,3})?\b")
_INNER_BAND = re.compile(r"(?<= )\d{1,4}(?:[-–]\d{1,4}|\+)?[.):]?(?= +[^a-z ])")


def grids_in(lines: Cells, lead: Lead, plain: Plain) -> tuple[list[Grid], Lead]:
    """The tables in lines of text, and what is left standing above whatever comes next."""
    grids, done = [], 0
    for start, end, rows in aligned.tables_among(lines):
        found, lead = _lists(lines[done:start], lead, plain)
        grids += [*found, Grid([list(map(plain, row)) for row in rows], lead)]
        lead, done = lead.passed(), end
    found, lead = _lists(lines[done:], lead, plain)
    return grids + found, lead


def _lists(lines: Cells, lead: Lead, plain: Plain) -> tuple[list[Grid], Lead]:
    runs, tail = lists_in(lines)
    grids = []
    for run in runs:
        above = [plain(line) for line in run.above]
        grid = _grid(run, above, lead, plain)
        top = grid.rows[0][0].span.start if grid and _header(above)[0] else None
        grids += _unnumbered([c for c in above if top is None or c.span.end <= top], lead)
        if grid:
            grids.append(grid)
            lead = grid.lead.passed()
        else:
            lead = _lead(above + [plain(more[0]) for _, more in run.rows if more], lead)
    rest = [plain(line) for line in tail]
    found = _unnumbered(rest, lead)
    if any(grid.shape == "numbered" for grid in found):
        return grids + found, lead.passed()
    return grids + found, _lead(rest, lead)


def _lead(above: Cells, lead: Lead) -> Lead:
    """The lead, with the last of these lines that stands alone like a title as its heading."""
    above = above[-40:]
    lead = lead._replace(prose=(*lead.prose, *(line for line in above if line.text))[-12:])
    texts = [at for at, line in enumerate(above) if line.text]
    for at in reversed(texts[-3:]):
        alone = at == 0 or not above[at - 1].text
        line = above[at]
        if alone and is_title(line) and not keywords.ROLL.match(line.text) and line.text[-1] != ":":
            return lead.titled(line)
    return lead


def _grid(run: NumberedList, above: Cells, lead: Lead, plain: Plain) -> Grid | None:
    header, above = _header(above)
    if len(run.rows) < 2 and not (header and rolls.in_header(header[0])):
        return None
    lead = _lead(above, lead)
    bands = _bands([start.band for start, _ in run.rows])
    cells = [columns(start.rest) for start, _ in run.rows]
    # Several rows stand on each line if the header repeats, or the bands within them carry on.
    pairs = header[1].text.split().count(header[0].text) + 1 if len(header) == 2 else 1
    if pairs > 1:
        header[1] = Scalar(header[1].text.split(header[0].text)[0].strip(), header[1].span)
    if len(header) < 3 and (pairs := pairs if pairs > 1 else _sets_of_bands(run)) > 1:
        header, cells = header * pairs, [_beside(start, pairs) for start, _ in run.rows]
    widths = {len(row) for row in cells}
    tabular = len(header) > 2 and max(widths) <= len(header) - 1
    if not (tabular or (len(widths) == 1 and not _spaced_sentences(cells))):
        cells = [[start.rest] for start, _ in run.rows]
        header = header and [header[0], joined(header[1:] or [blank(header[0].span)])]
    grid = [header] if header else []
    for band, row, (_, more) in zip(bands, cells, run.rows, strict=True):
        row[-1] = joined([row[-1], *more])
        grid.append([band, *(plain(_one_line(cell)) for cell in row)])
    # In a list with marks, a line that has none is plainly no row.
    unmarked = [(start.rest, more) for start, more in run.rows if not start.mark]
    doubts = [*run.doubts, *strays(unmarked), *_row_above(above[-1:], extent(bands[0].text))]
    return Grid(grid, lead, "numbered", doubts=doubts)


def _row_above(lines: Cells, first: Extent) -> Iterator[Diagnostic]:
    """A line that adjoins the first row, and holds a band that would come before it."""
    for line in lines if first.low > 1 else ():
        for band in _BAND_WITHIN.findall(line.text[:40]):
            if extent(band).high <= first.low and (first.low > 3 or is_range(band)):
                fix = "begin each row with its band"
                yield doubt_about(line, "words above the table", "its first row", fix)
                return


def _sets_of_bands(run: NumberedList) -> int:
    """How many rows each line holds, if the bands within the lines carry on from the first."""
    most = min(20, 1 + len(_INNER_BAND.findall(run.rows[0][0].rest.text)))
    for pairs in range(most, 1, -1):
        rows = [[start.band, *_beside(start, pairs)] for start, _ in run.rows]
        ends = extents(cell for row in rows for cell in row[::2])
        is_full = len(ends) > max(3, pairs * (len(rows) - 1))
        if is_full and slips(ends) <= max(len(ends) > 4, len(ends) // 10):
            return pairs
    return 1


def _one_line(cell: Scalar) -> Scalar:
    return Scalar(" ".join(cell.text.split()), cell.span)


def _spaced_sentences(rows: list[Cells]) -> bool:
    """Whether the gaps are a typist's two spaces after a full stop."""
    return all(cell.text.endswith((".", "!", "?")) for row in rows for cell in row[:-1])


def _beside(start: RowStart, pairs: int) -> Cells:
    """A line of a table set in several columns, cut at the likeliest bands before a capital."""
    text = start.rest.text

    def cost(band: re.Match[str]) -> int:
        hangs = HANGING.search(text[max(0, band.start() - 12) : band.start()].rstrip())
        return 2 * bool(hangs) + (extent(band[0]).low <= extent(start.band.text).high)

    bands = sorted((b for b in _INNER_BAND.finditer(text) if band_in(b[0])), key=cost)
    edges = [0, *sorted(at for band in bands[: pairs - 1] for at in band.span()), len(text)]
    return [piece(start.rest, *edge) for edge in pairwise(edges)]


def _header(above: Cells) -> tuple[Cells, Cells]:
    """The header among the lines above a table, as cells, and the other lines."""
    texts = [at for at, line in enumerate(above) if line.text]
    for at in reversed(texts[-5:]):
        line = above[at]
        # Further up, only dice will do, and the lines between are rows that lack a band.
        adjoins = all(other.text for other in above[at:])
        if at not in texts[-2:] and not (adjoins and rolls.DIE.match(line.text)):
            continue
        cells = columns(line) if line.span.text == line.text else [line]
        opening = keywords.ROLL.match(line.text) or rolls.DIE.match(line.text)
        opening = opening or (keywords.WEIGHT.match(line.text) if is_title(line) else None)
        if len(cells) == 1 and opening and not opens_with_roll(line.text):
            if keywords.ROLL.match(line.text) and not is_header(line):
                continue
            found = next(rolls.mentions(line), None)
            rest = found.after if found and not found.before else line.text[opening.end() :]
            cut = len(line.text) - len(rest)
            if rest[:2].strip().islower() and line.text.endswith(".") and line.text[-2] != ".":
                continue
            label = Scalar(line.text[:cut], line.part(0, cut))
            cells = [label, Scalar(rest.strip(" -–—:"), line.span)]
        if len(cells) > 1 and (opening or (at == texts[-1] and is_title(line))):
            below = above[at + 1 :]
            if adjoins and len(below) == 1 and not cells[1].text and is_title(below[0]):
                return [cells[0], below[0]], above[:at]  # each cell has a line of its own
            return cells, above[:at] + [c for c in below if not (adjoins and is_title(c))]
    return [], above


def _bands(bands: Cells) -> Cells:
    """The bands, allowing for lists numbered '1- 2- 3-', and for Markdown's '1. 1. 1.'."""
    if len(bands) > 1 and all(band.span.text == "1." for band in bands):
        return [Scalar(str(at), band.span) for at, band in enumerate(bands, 1)]
    if len(bands) > 1 and sum(band.text.endswith("-") for band in bands) > 1:
        return [Scalar(band.text.rstrip("-"), band.span) for band in bands]
    return bands


def _unnumbered(lines: Cells, lead: Lead) -> list[Grid]:
    """Lists with no numbers: bullets, or lines under one such as 'd6 The door is…'."""
    grids = []
    at = 0
    while at < len(lines):
        line, end = lines[at], at + 1
        die = rolls.DIE.match(line.text)
        if die and die[1] in ("", "1") and is_header(line):
            while end < len(lines) and lines[end].text and not is_header(lines[end]):
                end += 1
            items = [_item(item) for item in lines[at + 1 : end] if item.text[:3] != "###"]
            if len(items) > 1:
                grids.append(Grid([[line], *items], lead.passed(), "numbered", headed=True))
        elif BULLET.match(line.text):
            while end < len(lines) and BULLET.match(lines[end].text):
                end += 1
            rows = [[blank(line.span)], *map(_item, lines[at:end])]
            above = _lead(lines[max(0, at - 40) : at], lead.passed() if grids else lead)
            grids += [Grid(rows, above, "bullets", headed=True)] * (end - at > 1)
        at = end
    return grids or _bare_lines(lines, lead)


def _bare_lines(lines: Cells, lead: Lead) -> list[Grid]:
    """Short lines one under another, below a title at most."""
    texts = [at for at, line in enumerate(lines) if line.text]
    start = texts[1] if len(texts) > 1 and texts[1] > texts[0] + 1 else min(texts, default=0)
    items = lines[start : max(texts, default=0) + 1]
    if len(items) < 3 or not all(map(is_title, items)):
        return []
    return [Grid([[item] for item in items], _lead(lines[:start], lead), "bullets")]


def _item(line: Scalar) -> Cells:
    bullet = BULLET.match(line.text)
    return [piece(line, bullet.end()) if bullet else line]

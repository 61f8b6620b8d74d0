"""Finding tables in a grid of cells: a sheet, a CSV file or one table of a page."""

import re
from collections.abc import Sequence
from itertools import pairwise

from scathe.diagnostics import Diagnostic
from scathe.model.written import Scalar
from scathe.support.wording import shortened
from scathe.syntax.bands import BAND_FIX
from scathe.tables.corrections import Correction, allotted, nearest
from scathe.tables.detection import columns, layouts, two_way, unnumbered, weights
from scathe.tables.detection.drafts import Draft, Line
from scathe.tables.detection.grouping import TableRows, groups_in
from scathe.tables.detection.layouts import names_roll
from scathe.tables.grids import Cells, Grid, Lead, blank, filled, joined, note, squared, warning
from scathe.tables.notation import keywords
from scathe.tables.notation.labels import band_in, is_dash, is_label, remarked_band
from scathe.tables.notation.numbering import extent, extents, is_ordered, reach, starts_again
from scathe.tables.notation.rolls import DIE
from scathe.tables.notation.text_lines import HANGING, band_first, band_last, strays


def tables_in(grid: Grid, corrections: Sequence[Correction] = ()) -> list[Draft]:
    """Every table in a grid. One that cannot be rolled on has an objection."""
    drafts = [_declared(grid)] if grid.tool else _found(grid, corrections)
    for draft in drafts:
        draft.shape = grid.shape
    if drafts:
        drafts[0].doubts += grid.doubts
    return drafts


def _declared(grid: Grid) -> Draft:
    (label, *headers), *rows = grid.rows
    lines = [Line(band, cells) for band, *cells in rows]
    draft = Draft(label, headers, lines, grid.lead, tool=grid.tool, description=grid.description)
    draft.key, draft.links = grid.key, grid.links
    if not lines:
        draft.objection = "it has no rows"
    elif lines[0].band.text:
        draft.weights = grid.weights
    else:
        weights.lay_out(draft, [Scalar(cell.text or "1", cell.span) for cell in grid.weights])
    return draft


def _found(grid: Grid, corrections: Sequence[Correction]) -> list[Draft]:
    rows = squared(grid.rows, by=grid.rows)
    rows = _bands_split_off(rows) if all(len(row) < 2 for row in rows) else rows
    if grid.headed and rows and not rows[0] and len(first := next(filter(None, rows), [])) == 1:
        rows[0] = [blank(first[0].span)]  # a list under an empty header
    drafts: list[Draft] = []
    blocks = _blocks(layouts.with_ranges_as_dice(layouts.with_pairs_split(rows)))
    parts = [[cell for row in block for cell in row] for block in blocks]
    for block, told in zip(blocks, allotted(corrections, parts), strict=True):
        lead = grid.lead.passed() if drafts else grid.lead
        found = _as_corrected(block, told[-1], lead) if told and any(map(filled, block)) else []
        found = found or _in_block(block, lead)
        for draft in found or unnumbered.by_order(block, lead, headed=grid.headed):
            draft.block = block
            drafts.append(draft)
    return drafts


def _as_corrected(block: list[Cells], told: Correction, lead: Lead) -> list[Draft]:
    """The rows as one table, with the header and the column of bands that the designer gave."""
    rows = [row for row in block if filled(row)]
    column = columns.named(told.bands, rows) if told.bands is not None else None
    if told.bands is not None and column is None:
        return []
    if told.header is None:
        top = next(
            (at for at, row in enumerate(rows) if is_label(row[column or 0].text)), len(rows)
        )
        above, header, body, *_ = _head(rows[:top], rows[0], column or 0)
        body = [*body, *rows[top:]]
    elif told.is_headless:
        above, header, body = [], [blank(cell.span) for cell in rows[0]], rows
    else:
        at = nearest(told.header, rows)
        above, header, body = rows[:at], rows[at], rows[at + 1 :]
    if column is not None:
        drafts = _side_by_side(above, header, body, lead, column)
        drafts = drafts or [unnumbered.passed_over([[header[column]], *body], lead)]
    else:
        under = layouts.lead_under(above, lead)
        drafts = unnumbered.by_weight([header, *body], under)
        drafts = drafts or _side_by_side(above, *layouts.one_band_column(header, body), lead)
        drafts = drafts or [unnumbered.in_order([header, *body], under, headed=True)] * bool(body)
    for draft in drafts:
        draft.corrected = told
    return drafts


def _bands_split_off(rows: list[Cells]) -> list[Cells]:
    """One column of cells such as '1-3 Cut' or 'Cut (1-3)', as two."""
    for cut in (band_first, band_last):
        split = [cut(row[0]) if row else [] for row in rows]
        bands = [cells[0] for cells in split if cells and cells[1].text]
        named = len({cells[1].text for cells in split if cells}) > 1  # unlike 'Room 1', 'Room 2'
        if named and len(bands) * 2 > sum(map(bool, rows)) and is_ordered(bands):
            return [
                cells or (row and [row[0], blank(row[0].span)])
                for row, cells in zip(rows, split, strict=True)
            ]
    return rows


def _in_block(block: list[Cells], lead: Lead) -> list[Draft]:
    rows = [row for row in block if row]
    doubts = []
    if found := two_way.header_of(rows):
        at, side = found
        titles = [row for row in rows[:at] if len(filled(row)) == 1 and row[0].text]
        if crossed := two_way.draft_of(rows, at, side, layouts.lead_under(titles, lead)):
            return [crossed]
        message = "the numbers along the top are read as the names of columns, and are not rolled"
        fix = "if they are, name both dice in the corner, as in 'd6 \\ d8'"
        doubts.append(note("ambiguous-table", message, rows[at][side + 1].span, fix))
    elif drafts := unnumbered.by_weight(block, lead):
        return drafts
    drafts = []
    for above, header, body, spent, adjoins in _sections(layouts.upright(block)):
        here = lead.passed() if drafts else lead
        if len(wide := [row for row in above if len(filled(row)) > 1]) > 2:
            drafts.append(unnumbered.passed_over(wide, here))
        parts = _side_by_side(above, *layouts.one_band_column(header, body), here)
        for draft in parts:
            draft.spent += spent
            draft.adjoins = adjoins and draft is parts[0]
        drafts += parts
    if drafts:
        drafts[-1].doubts += doubts
    return drafts


def _blocks(grid: list[Cells]) -> list[list[Cells]]:
    """The grid cut above each header that names a roll, and above that header's titles."""
    rows = [at for at, row in enumerate(grid) if row]
    cuts = [0]
    seen_band = False
    for place, (at, following) in enumerate(pairwise(rows)):
        if any(is_label(cell.text) for cell in grid[at]):
            seen_band = True
        elif seen_band and any(
            is_label(below.text) and names_roll(cell) and not DIE.fullmatch(over.text)
            for over, cell, below in zip(
                grid[rows[place - 1]], grid[at], grid[following], strict=True
            )
        ):
            while _is_title(grid[rows[place - 1]], grid[at]):
                above = rows[place - 1]
                if not grid[above][0].text and grid[above - 1]:
                    break  # it is the wrapped end of a result
                place -= 1
            cuts.append(rows[place])
            seen_band = False
    return [grid[start:end] for start, end in pairwise([*cuts, len(grid)])]


def _is_title(row: Cells, header: Cells) -> bool:
    texts = filled(row)
    if any(is_label(cell.text) for cell in texts) or texts[0].text[0].islower():
        return False
    return len(texts) == 1 or len(texts) < len(filled(header))


def _sections(block: list[Cells]) -> list[TableRows]:
    """Each table's titles, header and body. A table ends where its numbering starts again."""
    column = columns.best([row for row in block if row])
    if column is None:
        return []
    sections: list[TableRows] = []
    between: list[Cells] = []
    first = last = top = seen = 0
    ends = extents(row[column] for row in block if row)
    for row in block:
        if not row or not is_label(row[column].text):
            between.append(row)
            continue
        low = extent(row[column].text).low if band_in(row[column].text) else last
        words = [other for other in between if other]
        parted = len(words) < len(between) or any(other[column].text for other in words)
        headed = len(words) < len(between) and bool(words) and len(filled(words[-1])) > 1
        is_new = (
            not sections or (parted and low <= first < last) or (headed and words[-1][column].text)
        )
        if is_new or (first < last > low <= first + 1 and starts_again(ends, top, seen)):
            sections.append(_head(words, row, column)._replace(adjoins=not is_new))
            first, top = low, seen
        else:
            sections[-1].body.extend(words)
        sections[-1].body.append(row)
        between, last, seen = [], low, seen + bool(band_in(row[column].text))
    # What follows an empty row at the end is a footnote, unless it is a row like the others.
    ended = False
    for row in between:
        ended |= not row
        if row and (not ended or len(filled(row)) > 1):
            sections[-1].body.append(row)
    whole = sections[0]._replace(body=[row for section in sections for row in section.body])
    if not any(filled(section.header) for section in sections[1:]) and (parts := _grouped(whole)):
        return parts
    for at in range(1, len(sections)):
        if _shares_header(sections[at], sections[at - 1], column):
            sections[at] = sections[at]._replace(header=sections[at - 1].header)
    return [part for section in sections for part in _grouped(section) or [section]]


def _shares_header(section: TableRows, previous: TableRows, column: int) -> bool:
    """Whether a table with only a title stands under the header of the one above."""
    if filled(section.header) or any(
        DIE.search(cell.text) for row in section.above for cell in row
    ):
        return False
    own, above = (
        reach(extents(row[column] for row in each.body)).high for each in (section, previous)
    )
    return 0.7 * above <= own <= above


def _head(above: list[Cells], first: Cells, column: int) -> TableRows:
    """The rows above a table's first band: titles, a header, and rows whose label is no band."""
    wide = [at for at, row in enumerate(above) if len(filled(row)) > 1]

    def signs(at: int) -> tuple[bool, bool, int, int]:
        row, is_near = above[at], at in wide[-columns.MOST_HEAD_ROWS :]
        is_worded = not re.search(r"\d|^[-–—]+$", row[column].text)
        titles = any(keywords.RESULT.fullmatch(c.text) for c in row) - any(
            is_label(c.text) for c in row
        )
        return is_near and names_roll(row[column]), is_worded, titles if is_near else -2, at

    is_named, *_, at = max(map(signs, wide), default=(False, False, 0, 0))
    if is_named or (wide and len(above) - wide[-1] <= 2):
        return TableRows(above[:at], above[at], above[at + 1 :])
    if above and layouts.is_bare_header(above[-1], column):
        return TableRows(above[:-1], above[-1], [])
    return TableRows(above, [blank(cell.span) for cell in first], [])


def _grouped(section: TableRows) -> list[TableRows]:
    header, body = layouts.one_band_column(section.header, section.body)
    return groups_in(header, body, columns.best([header, *body]) or 0)


def _side_by_side(
    above: list[Cells], header: Cells, body: list[Cells], lead: Lead, told: int | None = None
) -> list[Draft]:
    if told is None:
        header, *body = columns.bands_leading([header, *body])
    first = columns.best([header, *body]) if told is None else told
    if first is None:
        return []
    starts = columns.beside(header, body, first)
    starts = [at for at in starts if told in (None, at) or header[at].text == header[first].text]
    drafts: list[Draft] = []
    for place, start in enumerate(starts):
        # Bands in neighbouring columns share the results to their right.
        left = start
        while left + 1 in starts:
            left += 1
        right = next((other for other in starts[place:] if other > left), len(header))
        results = [at for at in range(left + 1, right) if any(row[at].text for row in body)]
        if start == first + place:  # the first bands, or their neighbours
            before = [at for at in range(first) if any(row[at].text for row in body)]
            names = [at for at in before if layouts.names_rows(at, results, header, body)]
            results = [*names, *results, *(at for at in before if at not in names)]
        results = layouts.main_first(results, header, body)
        own = slice(start if place else 0, right)
        here = layouts.lead_under([row[own] for row in above], lead.passed() if place else lead)
        if place and not here.own:
            here = drafts[0].lead._replace(own=False)
        draft = Draft(header[start], [header[at] for at in results], [], here, spent=[*header])
        _fill(draft, [Line(row[start], [row[at] for at in results]) for row in body], starts[1:])
        at = weights.column_in(draft.headers, [line.cells for line in draft.lines])
        if at is not None and not weights.weighs_goods(draft.headers, at):
            draft.weights = [line.cells[at] for line in draft.lines]
        if draft.lines and (results or names_roll(draft.label)):
            drafts.append(draft)
        elif not drafts:
            break
    if drafts and told is None:
        drafts[0].doubts += columns.doubts(header, body, starts)
    return drafts


def _fill(draft: Draft, lines: list[Line], beside: list[int]) -> None:
    """Keep the lines that have a band, and join wrapped text to the line that it belongs to."""
    kept: list[tuple[Scalar, list[Cells]]] = []
    notes = []
    wrapped: dict[Scalar, Cells] = {}
    for band, cells in lines:
        cells = [blank(cell.span) if cell == band else cell for cell in cells]
        texts = filled(cells)
        cut = [] if texts or not cells or is_label(band.text) else band_first(band)
        if (
            cut
            and cut[1].text[:1].isupper()
            and not (kept and HANGING.search(kept[-1][1][0][-1].text))
        ):
            band, cells[0] = cut  # its separator is missing
        if kept and band.text and band == kept[-1][0]:  # one merged cell beside several rows
            for column, cell in zip(kept[-1][1], cells, strict=True):
                column.append(cell)
        elif is_label(band.text):
            kept.append((band, [[cell] for cell in cells]))
        elif texts and (remarked := remarked_band(band.text)):
            parts = [[cell] for cell in cells]
            parts[0].append(Scalar(remarked[1], cells[0].span))
            kept.append((Scalar(remarked[0], band.span), parts))
        elif is_dash(band.text) and (not texts or (beside and (band.text or not kept))):
            continue
        elif not band.text and not kept:
            notes.append(joined(texts).text)  # the second row of a header, or a row with no band
        elif not band.text:
            wrapped.setdefault(kept[-1][0], []).extend(cells[:1])
            for column, cell in zip(kept[-1][1], cells, strict=True):
                column.append(cell)
        elif texts:
            draft.doubts.append(_left_out(band, texts[0]))
        elif kept and cells and (band.text[0].islower() or band.text[0].isdigit()):
            wrapped.setdefault(kept[-1][0], []).append(band)
            kept[-1][1][-1].append(band)
        else:
            notes.append(band.text)
    draft.doubts += strays([(cells[0][0], wrapped.get(band, [])) for band, cells in kept if cells])
    draft.lines = [Line(band, [joined(parts) for parts in cells]) for band, cells in kept]
    draft.description = "\n".join(notes)


def _left_out(band: Scalar, result: Scalar) -> Diagnostic:
    cause = f"'{shortened(band.text)}' is not a band"
    message = f"the row '{shortened(result.text, 30)}' is left out, because {cause}"
    return warning("table-format", message, band.span, BAND_FIX)

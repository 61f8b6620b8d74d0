"""Grids with numbers both down the side and along the top."""

import re

from scathe.model.written import Scalar
from scathe.support import limits
from scathe.syntax.bands import Band
from scathe.tables.detection.drafts import Draft, Line
from scathe.tables.detection.layouts import names_roll
from scathe.tables.grids import Cells, Lead, blank, filled, joined, piece, within
from scathe.tables.notation import keywords, rolls
from scathe.tables.notation.labels import band_in, bands_in, is_label
from scathe.tables.notation.numbering import ascends
from scathe.tables.notation.rolls import TableRoll

_MOST_FACES = 100
_TWICE = re.compile(r"\b(?:twice|two|second|another|again|2nd|columns?|across)\b", re.IGNORECASE)


def header_of(rows: list[Cells]) -> tuple[int, int] | None:
    """The row of the bands along the top, and the column of those down the side."""
    for at, row in enumerate(rows[:-2][:8]):
        left = next((place for place, cell in enumerate(row) if is_label(cell.text)), None)
        if left is None:
            if len(filled(row)) > 2:
                return None  # the columns have names
            continue
        top = filled(row[left:])
        if not left or len(top) < 2 or not all(band_in(cell.text) for cell in top):
            return None
        side = [other[left - 1] for other in rows[at + 1 :] if len(filled(other)) > 1]
        banded = sum(band_in(cell.text) is not None for cell in side)
        return (at, left - 1) if ascends(top) and banded > max(1, len(side) / 2) else None
    return None


def draft_of(rows: list[Cells], at: int, side: int, lead: Lead) -> Draft | None:
    """A row for each cell if both edges are rolled, or None if only the side is."""
    top = [(place, cell) for place, cell in enumerate(rows[at]) if place > side and cell.text]
    body = [row for row in rows[at + 1 :] if band_in(row[side].text)]
    down_the_side = [cell for row in body for cell in row[: side + 1]]
    if all(re.fullmatch("[1-9]0", row[side].text) for row in body):  # a d66's tens, printed in full
        body = [[*row[:side], piece(row[side], 0, 1), *row[side + 1 :]] for row in body]
    edges = [cell for row in (*rows[max(0, at - 1) : at + 1], body[0]) for cell in row]
    corner = joined([*rows[at][: side + 1], *body[0][:side]])
    reaches = _reach([row[side] for row in body]), _reach([cell for _, cell in top])
    near = [cell for cell in filled(edges) if cell not in body[0][side:]]
    dice = _two_dice([corner], reaches) or _two_dice(near, reaches)
    dice = dice or _two_dice([*near, *lead.headings[-1:], *lead.prose[-3:]], reaches)
    draft = Draft(corner, [blank(corner.span)], [], lead, bands="grid")
    draft.spent = [*near, *down_the_side]
    if not dice:
        if names_roll(corner) or any(rolls.DIE.search(c.text) for c in lead.headings[-1:]):
            return None
        draft.objection = "it has numbers along two edges, and nothing says that both are rolled"
        return draft
    down, across = dice
    text, scale = rolls.as_digits(down, across)
    origin = f"its edges: {down.text} for the row and {across.text} for the column"
    draft.roll = TableRoll(text, corner.span, origin=origin)
    count = 0
    for row in body:
        for place, cell in top:
            bands = [
                str(Band(tens * scale + units[0], tens * scale + units[-1]))
                for faces in _faces(row[side], down)
                for tens in faces
                for units in _faces(cell, across)
            ]
            within(count := count + len(bands), limits.TABLE_LINES, "rows", cell.span)
            if row[place].text and bands:  # an empty cell is a gap
                draft.lines.append(Line(Scalar(", ".join(bands), row[place].span), [row[place]]))
    if not draft.lines:
        draft.objection = "its cells are empty"
    return draft


def _reach(cells: Cells) -> Band:
    """The first number of an edge and the last, unless that end is open."""
    bands = [band for cell in cells for band in bands_in(cell.text)]
    ends = [end for band in bands for end in band if end is not None]
    return Band(min(ends), None if any(band.high is None for band in bands) else max(ends))


def _faces(cell: Scalar, roll: TableRoll) -> list[range]:
    """The numbers of a band, with an open end closed where the dice stop."""
    low, high = roll.reach or (0, 0)
    found = [
        range(max(0, low if band.low is None else band.low), min(high, band.high or high) + 1)
        for band in bands_in(cell.text)
    ]
    return [faces for faces in found if faces]


def _two_dice(texts: Cells, reaches: tuple[Band, Band]) -> tuple[TableRoll, TableRoll] | None:
    """The dice for the side and for the top, if these texts name two that suit them."""
    found: list[TableRoll] = []
    for cell in texts:
        # Over a grid, 'd6 × d8' is no product.
        apart = Scalar(re.sub(r"(?<=\d) ?[×x*] ?(?=\d*[dD]\d)", ", ", cell.text), cell.span)
        for roll, _, _ in rolls.mentions(apart):
            digits = re.fullmatch(r"d([3468])([3468])|2d(\d+)", roll.text)
            if digits and not any(_suits(roll, reach) for reach in reaches):
                found += [rolls.one_die(int(digits[at] or digits[3]), roll.span) for at in (1, 2)]
            else:
                found.append(roll)
    is_square = len(found) == 1 and reaches[0] == reaches[1] and len(texts) == 1
    if is_square or (len(found) < 2 and any(_TWICE.search(cell.text) for cell in texts)):
        named = found or any(keywords.ROLL.search(cell.text) for cell in texts)
        found = found * 2 or [rolls.one_die(r.high or 1, texts[0].span) for r in reaches if named]
    for down in (roll for roll in found[:8] if _suits(roll, reaches[0])):
        for across in found[:8]:
            if _suits(across, reaches[1]) and (across is not down or found.count(down) > 1):
                return down, across
    return None


def _suits(roll: TableRoll, reach: Band) -> bool:
    """Whether dice give the numbers of an edge, but for one or two at the top."""
    if roll.reach is None or roll.inputs or not 0 < roll.reach.low < roll.reach.high <= _MOST_FACES:
        return False
    low, high = roll.reach
    return low == reach.low and 0 <= high - (reach.high or high) <= high // 5

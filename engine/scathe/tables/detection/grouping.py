"""Several tables listed as one, with a column that says which table each row belongs to."""

import re
from typing import NamedTuple
from unicodedata import normalize

from scathe.model.written import Scalar
from scathe.tables.detection.layouts import names_roll
from scathe.tables.grids import Cells, blank
from scathe.tables.notation import rolls
from scathe.tables.notation.numbering import Extent, clashes, extents

_TABLE_WORD = re.compile(r"(?:table|tabelle|tabla|list|group|pool)(?:[ _]?(?:name|id))?", re.I)


class TableRows(NamedTuple):
    """The rows of one table."""

    above: list[Cells]
    header: Cells
    body: list[Cells]
    spent: tuple[Scalar, ...] = ()  # the cells that name it and its dice
    adjoins: bool = False


def groups_in(header: Cells, body: list[Cells], column: int) -> list[TableRows]:
    """None, unless some column parts the rows so that their bands in `column` stop clashing."""
    clashing = clashes(extents(row[column] for row in body))
    for at in range(len(header)) if clashing else ():
        groups = [] if at == column else _by_name(body, at)
        ends = [extents(row[column] for row in group) for group in groups]
        # Each table starts near the bottom, so all but the longest clash with it row for row.
        lows = [min(own, default=Extent(0, 0)).low for own in ends]
        solved = clashing - sum(map(clashes, ends))
        if groups and max(lows) - min(lows) <= 2 and solved * 2 > len(body) - max(map(len, groups)):
            return [_group(header, group, at, column) for group in groups]
    return []


def weighted_groups(header: Cells, body: list[Cells]) -> list[TableRows]:
    """Weights cannot clash, so they are one group unless a header such as 'Table' parts them."""
    for at, title in enumerate(header):
        if _TABLE_WORD.fullmatch(title.text) and (groups := _by_name(body, at)):
            return [_group(header, group, at, at) for group in groups]
    return [TableRows([], header, body)]


def _by_name(body: list[Cells], at: int) -> list[list[Cells]]:
    """The rows under each name, if names repeat. An empty cell repeats the one above it."""
    groups: dict[str, list[Cells]] = {}
    name = ""
    for row in body:
        name = normalize("NFKC", row[at].text).casefold().strip(".:") or name
        groups.setdefault(name, []).append(row)
    return list(groups.values()) if "" not in groups and 1 < len(groups) <= len(body) / 2 else []


def _group(header: Cells, body: list[Cells], named: int, column: int) -> TableRows:
    written, header, spent = header, list(header), {named}
    for at, title in enumerate(header):
        one = len({row[at].text for row in body} - {""}) == 1
        if at != column and one and names_roll(title) and rolls.in_header(body[0][at]):
            header[column] = body[0][at]  # each table has its own dice
            spent.add(at)
    rows = [
        [blank(cell.span) if at in spent else cell for at, cell in enumerate(row)]
        for row in (header, *body)
    ]
    used = (*written, *(row[at] for row in body for at in spent))
    return TableRows([[body[0][named]] * len(header)], rows[0], rows[1:], used)

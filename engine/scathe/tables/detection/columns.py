"""Which columns hold the bands."""

from collections.abc import Iterator

from scathe.diagnostics import Diagnostic, advice
from scathe.support.wording import shortened
from scathe.tables.detection.layouts import is_only_roll, names_roll
from scathe.tables.grids import Cells
from scathe.tables.notation import keywords, rolls
from scathe.tables.notation.labels import band_in, is_dash, is_label, is_range
from scathe.tables.notation.numbering import ascends, extents, is_ordered, reach, slips
from scathe.tables.weighing import CLOSE, SLIP, doubt

MOST_HEAD_ROWS = 8


def _weighed(rows: list[Cells]) -> list[tuple[float, int]]:
    """The cost of each column that could hold the bands, and its place, cheapest first."""
    costs = []
    wide = sum(len({cell for cell in row if cell.text}) > 1 for row in rows)
    for at, column in enumerate(zip(*rows, strict=True)):
        labels = [place for place, cell in enumerate(column) if is_label(cell.text)]
        if not labels or sum(bool(rolls.DIE.fullmatch(c.text)) for c in column) > len(labels):
            continue  # a column of damage may hold a plain number among its dice
        head, ends = column[: labels[0]][-MOST_HEAD_ROWS:], extents(column)
        ranged = any(is_range(column[place].text) for place in labels)
        is_named = any(map(names_roll if at == 0 or ranged else is_only_roll, head))
        is_named &= at == 0 or ranged or is_ordered(column)
        dashes = sum(bool(cell.text) and is_dash(cell.text) for cell in column) if ranged else 0
        sparse = (len(labels) + dashes) * 2 < wide
        if sparse and at and not is_named:
            continue
        other = any(keywords.NOT_ROLLED.search(cell.text) for cell in head[-1:])
        cost = 0.0 if is_named else 6 + other
        cost += 1.5 * (at > 0) + 2.5 * (not ranged and not is_named) + SLIP * sparse
        # The first slip is free, so that it cannot move the bands to another column.
        cost += 2 * SLIP * min(1, 3 * max(0, slips(ends) - 1) / max(1, len(ends)))
        cost += 1.5 * (min(ends, default=(0,))[0] not in (0, 1, 2, 3, 11) and not ranged)
        costs.append((cost, at))
    return sorted(costs)


def best(rows: list[Cells]) -> int | None:
    """The first column of bands. One that repeats an earlier header is never the first."""
    weighed = _weighed(rows)
    if not weighed:
        return None
    (least, at), *others = weighed
    top = next(place for place, row in enumerate(rows) if is_label(row[at].text))
    header = rows[top - 1] if top else [cell._replace(text="") for cell in rows[0]]
    earlier = sorted(other for cost, other in others if other < at and cost < least + 6)
    return next((other for other in earlier if at in beside(header, rows[top:], other)), at)


def bands_leading(rows: list[Cells]) -> list[Cells]:
    """The rows, with the dice first in each group under headers such as 'Name, d4, Name, d4'."""
    titles = [cell.text for cell in rows[0]]
    width = titles.index(titles[0], 1) if titles[0] and titles[0] in titles[1:] else 0
    at = next((at for at in range(width) if names_roll(rows[0][at])), 0)
    if not at or titles != titles[:width] * (len(titles) // width):
        return rows
    order = sorted(range(len(titles)), key=lambda place: (place // width, place % width != at))
    return [[row[place] for place in order] for row in rows]


def named(wanted: int | str, rows: list[Cells]) -> int | None:
    """The column with this header, or else with this number, counted from 1."""
    text = str(wanted).strip().casefold()
    if text.isdecimal() and 0 < int(text[:9]) <= len(rows[0]):
        return int(text) - 1
    heads = (cell for row in rows[: 3 * MOST_HEAD_ROWS] for cell in enumerate(row))
    return next((at for at, cell in heads if cell.text.casefold() == text), None)


def doubts(header: Cells, body: list[Cells], starts: list[int]) -> Iterator[Diagnostic]:
    """A warning if a column that was taken for text does as well, or has dice that go unused."""
    costs = {at: cost for cost, at in _weighed([header, *body])}
    first = starts[0]

    def shown(at: int) -> str:
        bands = [row[at].text for row in body if is_label(row[at].text)]
        title = f"'{shortened(header[at].text, 30)}'" if header[at].text else f"column {at + 1}"
        return f"{title} ({bands[0]} … {bands[-1]})"

    for at, cost in costs.items():
        bands = [row[at] for row in body if is_label(row[at].text)]
        if at in starts or not bands or all(row[at].text == row[first].text for row in body):
            continue
        unused = rolls.DIE.fullmatch(header[at].text) and len(bands) > 1
        if unused or cost - costs.get(first, 0) <= CLOSE:
            fix = (
                f"head only the bands with dice, or name their column with {advice.option('bands')}"
            )
            yield doubt("the column of bands", shown(first), shown(at), header[at].span, fix)
            return


def beside(header: Cells, body: list[Cells], first: int) -> list[int]:
    """The first column of bands, and each further one that stands beside it."""
    starts = [first]
    for at in range(first + 1, len(header)):
        cells = [row[at] for row in body if not is_dash(row[at].text)]
        bands = [cell for cell in cells if band_in(cell.text)]
        title, previous = header[at].text, [row[starts[-1]] for row in body]
        repeated = bool(title) and title.casefold() == header[first].text.casefold()
        if not bands or not (repeated or (len(bands) * 3 >= len(cells) * 2 and ascends(bands))):
            continue
        if at == starts[-1] + 1:
            ends = extents(bands)
            have_dashes = len(cells) < len(body) > len(extents(previous))
            top = reach(ends).high
            alike = have_dashes or abs(top - reach(extents(previous)).high) * 20 <= top
            alike &= any(is_range(c.text) for c in previous) and slips(ends) < 2 + len(ends) // 9
            wanted = bool(rolls.in_header(header[at]) or alike)
            wanted &= any(is_range(cell.text) for cell in bands) and len(header) > len(starts) + 1
        elif at == len(header) - 1:
            break
        elif title:
            wanted = repeated or is_only_roll(header[at])
        else:
            wanted = _follows(previous, bands) and not is_label(body[0][at + 1].text)
        if wanted:
            starts.append(at)
    return starts


def _follows(previous: Cells, bands: Cells) -> bool:
    """Whether a column with no header carries on from the last, downward or across, or twins it."""
    before, own = extents(previous), extents(bands)
    twins = sum(one == other for one, other in zip(before, own, strict=False))
    allowed = max(len(own) > 1, len(own) // 5)
    is_twin = len(own) > 1 and twins >= max(2, len(before) - allowed)
    if is_twin or not before or len(set(own) - set(before)) < len(own) - allowed:
        return is_twin
    across = [end for pair in zip(before, own, strict=False) for end in pair]
    return min(slips(before + own), slips(across)) <= allowed

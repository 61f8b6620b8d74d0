"""The ways in which books lay bands out, each brought back to one column."""

import re
from itertools import pairwise

from scathe.model.written import Scalar
from scathe.syntax.bands import Band
from scathe.tables.grids import Cells, Lead, blank, filled, joined, piece
from scathe.tables.notation import keywords, rolls
from scathe.tables.notation.labels import band_in, has_words, is_label, is_range
from scathe.tables.notation.numbering import Extent, ascends, extent, extents, joins, reach, slips

_LONGEST_HEADER = 120
_LONGEST_TITLE = 80
_ASIDES = ("icon", "img", "image", "emoji", "symbol", "id", "_id", "uuid", "colour", "color")
_SCORE = re.compile(r"(?<![-–\d\w])\d+\+(?!\s*\w)")  # 'Roll of 5+' is a band, and heads its results
_PAIR = re.compile(r"([^;]+);([^;]+)")
_WHOLE = re.compile(r"[-−]?\d{1,9}")


def names_roll(cell: Scalar) -> bool:
    """Whether a header is made of dice, or of a word such as 'Roll'."""
    text = cell.text
    if not text or len(text) > _LONGEST_HEADER or text.endswith("."):
        return False
    if (
        keywords.ROLL.search(text)
        and not keywords.COUNT_OF_DICE.search(text)
        and not _SCORE.search(text)
    ):
        return len(text.split()) <= 4 or bool(rolls.DIE.search(text))
    found = rolls.in_header(cell)
    # In 'Effect (lasts 1d10 days)' the dice belong to the results.
    return bool(found) and (
        not re.search(r"\w \S*[dD]\d+ [a-z]", text) or len(found[0].inputs) > 0 or "," in text
    )


def is_bare_header(row: Cells, column: int) -> bool:
    """Whether a row with one cell is a header rather than a title."""
    text = row[column].text
    if not text:
        return column + 1 < len(row) and bool(row[column + 1].text)
    return len(text.split()) == 1 and (
        names_roll(row[column]) or bool(keywords.NOT_ROLLED.search(text))
    )


def upright(block: list[Cells]) -> list[Cells]:
    """The block, turned if its bands run along a row and not down a column."""
    rows = [row for row in block if row]
    at = next((at for at, row in enumerate(rows) if len(filled(row)) > 1), len(rows))
    if at + 1 >= len(rows):
        return block
    corner, *bands = rows[at]
    bands = filled(bands)
    is_banded = len(extents(bands)) >= max(2, len(bands) - names_roll(corner)) and ascends(bands)
    is_banded &= names_roll(corner) or any(is_range(cell.text) for cell in [corner, *bands])
    if any(is_label(row[0].text) for row in rows[at + 1 :]):
        return block
    if not is_banded and not _are_tables(rows[at + 1 :]):
        return block
    whole: list[Cells] = []
    for row in rows[at:]:
        wraps = len(whole) > 1 and whole[-1][0].text and not row[0].text
        whole.append(
            [joined(list(p)) for p in zip(whole.pop(), row, strict=True)] if wraps else row
        )
    turned = [list(column) for column in zip(*whole, strict=True)]
    padding = [blank(corner.span)] * (len(turned[0]) - 1)
    return [[*filled(row), *padding] for row in rows[:at]] + turned


def _are_tables(rows: list[Cells]) -> bool:
    """Whether ranges meet along the rows more than down the columns, and end alike."""
    along, down = (
        sum(joins(extents(line)) for line in lines if any(is_range(cell.text) for cell in line))
        for lines in (rows, zip(*rows, strict=True))
    )
    tops = {reach(extents(row)).high for row in rows}
    return along > max(1, down, len(rows) // 2) and len(tops) <= 1 + (len(rows) > 2)


def with_ranges_as_dice(rows: list[Cells]) -> list[Cells]:
    """The rows, with 'd20' for a header that gives the die as '1-20'."""
    places = [at for at, row in enumerate(rows) if row]
    rows = list(rows)
    for place, (at, following) in enumerate(pairwise(places[:-1])):
        above = rows[at - 1] if at else []
        if len(filled(above)) > 1 or (place > 1 and above and not above[0].text):
            continue  # under a header or another row, it is a row
        rows[at] = list(map(_range_as_dice, rows[at], rows[following]))
    return rows


def _range_as_dice(cell: Scalar, below: Scalar) -> Scalar:
    if not band_in(cell.text) or not band_in(below.text):
        return cell
    whole, first = extent(cell.text), extent(below.text)
    starts_again = first.low <= whole.low + 1 and first.high < whole.high
    dice = rolls.BY_RANGE.get(whole)
    return Scalar(dice, cell.span) if dice and starts_again else cell


def with_pairs_split(rows: list[Cells]) -> list[Cells]:
    """The rows, with a first column such as 'd4;d6' over '1;1-3' as a column for each die."""
    pairs = [(row, _PAIR.fullmatch(row[0].text)) for row in rows if row]
    if not pairs or len(rolls.in_header(pairs[0][0][0])) != 2 or not all(p for _, p in pairs):
        return rows
    return [[*(piece(r[0], *p.span(at)) for at in (1, 2)), *r[1:]] for r, p in pairs if p]


def one_band_column(header: Cells, body: list[Cells]) -> tuple[Cells, list[Cells]]:
    """Join two columns that hold the ends of each band, or the two dice of a d66 and its kin."""
    for at in range(len(header) - 2, -1, -1):
        pairs = [(row[at], row[at + 1]) for row in body]
        if _are_ends(header[at], header[at + 1], pairs):
            found = rolls.in_header(header[at]) or rolls.in_header(header[at + 1])
            label = Scalar(found[0].text if found else "Roll", joined(header[at : at + 2]).span)
            bands = _ranges(pairs)
        elif _are_digits(header[at], header[at + 1], pairs):
            label, bands = _digits(header[at], header[at + 1], pairs)
        else:
            continue
        header = [*header[:at], label, *header[at + 2 :]]
        body = [[*row[:at], band, *row[at + 2 :]] for row, band in zip(body, bands, strict=True)]
    return header, body


def _are_ends(left: Scalar, right: Scalar, pairs: list[tuple[Scalar, Scalar]]) -> bool:
    both = [(a.text, b.text) for a, b in pairs if all(_WHOLE.fullmatch(c.text) for c in (a, b))]
    if not both or len(both) * 3 < len(pairs):
        return False
    ends = [Extent(extent(low).low, extent(high).low) for low, high in both]
    if keywords.LOW.search(left.text) and keywords.HIGH.search(right.text):
        rising = ascends([low for low, _ in pairs])
        return (rising or joins(ends) > 0) and not keywords.NOT_ROLLED.search(
            f"{left.text} {right.text}"
        )
    return (
        (not right.text or left == right)
        and joins(ends) > 0
        and slips(ends) <= max(len(ends) > 2, len(ends) // 4)
        and any(a < b for a, b in ends)
    )


def _ranges(pairs: list[tuple[Scalar, Scalar]]) -> Cells:
    # Where single numbers are written twice, a missing end is an open one.
    doubled = all(low.text and high.text for low, high in pairs[1:-1])
    bands = []
    for at, (low, high) in enumerate(pairs):
        band = joined([low, high], ".." if high.text.startswith(("-", "−")) else "-")
        if low.text == high.text:
            band = Scalar(low.text, band.span)
        elif at == 0 and high.text and not low.text:
            band = Scalar(f"{high.text} or less", high.span)
        elif at == len(pairs) - 1 and doubled and _WHOLE.fullmatch(low.text) and not high.text:
            band = Scalar(f"{low.text}+", low.span)
        bands.append(band)
    return bands


def _are_digits(left: Scalar, right: Scalar, pairs: list[tuple[Scalar, Scalar]]) -> bool:
    """Whether the bands on the right start again for each of those on the left."""
    dice = [roll for cell in (left, right) for roll in rolls.in_header(cell)]
    if not dice or not all(re.fullmatch(r"d(?:[1-9]|1[02]|20|66)", roll.text) for roll in dice):
        return False
    if not all((not a.text or band_in(a.text)) and band_in(b.text) for a, b in pairs):
        return False
    restarts = sum(extent(units.text).low == 1 for _, units in pairs)
    repeats = sum(b.text in ("", a.text) for (a, _), (b, _) in pairwise(pairs))
    return restarts > 1 and repeats > 0 and restarts + repeats >= len(pairs) - 2


def _digits(
    left: Scalar, right: Scalar, pairs: list[tuple[Scalar, Scalar]]
) -> tuple[Scalar, Cells]:
    dice = [*rolls.in_header(left), *rolls.in_header(right)]
    sides = (6 if roll.text == "d66" else int(roll.text[1:]) for roll in (dice[0], dice[-1]))
    label, scale = rolls.as_digits(*(rolls.one_die(each, left.span) for each in sides))
    tens = Extent(0, 0)
    bands = []
    for first, units in pairs:
        tens = extent(first.text) if first.text else tens
        low, high = extent(units.text)
        faces = range(tens.low, tens.high + 1)[:20]
        text = ", ".join(str(Band(face * scale + low, face * scale + high)) for face in faces)
        bands.append(Scalar(text, joined([first, units]).span if first.text else units.span))
    return Scalar(label, joined([left, right]).span), bands


def is_only_roll(cell: Scalar) -> bool:
    """Whether a header is the table's own roll, as 'Damage die' and 'Roll to hit' are not."""
    return names_roll(cell) and bool(
        rolls.in_header(cell) or not keywords.ROLL.sub("", cell.text).strip()
    )


def main_first(results: list[int], header: Cells, body: list[Cells]) -> list[int]:
    """The result columns, led by the first that holds words or is headed 'Result'."""
    for at in results:
        title = header[at].text.lower()
        worded = sum(has_words([row[at].text]) for row in body)
        figures = len(extents(row[at] for row in body))
        if title == "result" or (title not in _ASIDES and worded >= max(1, figures)):
            return [at, *(other for other in results if other != at)]
    return sorted(results, key=lambda at: not has_words(row[at].text for row in body))


def names_rows(at: int, results: list[int], header: Cells, body: list[Cells]) -> bool:
    """Whether a column left of the bands gives each row its name, and those to the right detail."""
    if not results or len({row[at].text for row in body}) < len(body):
        return False
    own, other = (sum(len(row[place].text) for row in body) for place in (at, results[0]))
    title = header[results[0]].text.lower()
    return title != "result" and (other > 2 * own or bool(keywords.RESULT.fullmatch(title)))


def lead_under(above: list[Cells], lead: Lead) -> Lead:
    """The lead, with the title and the prose of the rows above a table."""
    texts = [joined(row) for row in above[-20:] if filled(row)]
    titles = [cell for cell in texts if len(cell.text) <= _LONGEST_TITLE and cell.text[-1] != "."]
    prose = [cell for cell in texts if cell not in titles[:1]]
    lead = lead._replace(prose=(*lead.prose, *prose))
    return lead.titled(titles[0]) if titles else lead

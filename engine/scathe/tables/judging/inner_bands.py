"""Bands that stand inside a text: a row that ran into the last, or a whole table on one line."""

import re
from collections.abc import Callable, Iterator

from scathe.diagnostics import Diagnostic
from scathe.model.written import Scalar
from scathe.support.wording import shortened
from scathe.tables.detection.drafts import Draft
from scathe.tables.grids import note, piece, warning
from scathe.tables.notation import keywords
from scathe.tables.notation.labels import band_in, is_range
from scathe.tables.notation.numbering import Extent, extent, joins, meets, slips
from scathe.tables.notation.rolls import DIE
from scathe.tables.notation.text_lines import FINISHED, HANGING
from scathe.tables.weighing import doubt_about

_BAND = re.compile(
    r"(?:(?<![^\s(])|(?<=[a-z]{2}[a-z.])(?=[\d–-]+ [A-Z]))"  # a copy may lose the space before it
    r"(?!(?<=\()\d{1,3} [^\d()]{0,60}\))"  # '(1 Fatigue)' is an aside
    r"(?P<band>\d{1,3}(?: ?[-–] ?\d{1,3}|\+)?)"
    r"(?:(?P<mark>[.):]| ?[-–—=] ) ?|,? )(?=[\"“]?(?P<word>[^\W\d]\w?))"
)
_OPENS_CLAUSE = re.compile(r"(?:[.,;:!?(\n]|d\d+|\b(?:[Oo]n(?: an?)?|or|and)) *$")
_INNER_CAPITAL = re.compile(r"[\w,] [A-ZÀ-Þ][^\W\d]")
# '5 Goblins' and '5 Fire damage'.
_COUNTED = re.compile(r"\w+[^s\W]s\b|\w+ (?:damage|points?)\b", re.IGNORECASE)
_OPENERS = ("A", "An", "The", "You", "Your", "It", "They", "I")
_LIKE_A_ROW = 4.5  # no two signs weigh this much
_FIX = "give each row a line of its own, or reword it so that the number is no band"


def in_rows(draft: Draft) -> Iterator[Diagnostic]:
    """A band in a row's text that may be the next row. A row may hold a sound table of its own."""
    edges, top = {number for end in draft.extents for number in end}, draft.reach.high
    opens_row = _row_openings(draft)
    for (band, cells), after in zip(draft.lines, [*draft.lines[1:], None], strict=True):
        own = extent(band.text) if draft.bands == "printed" and band_in(band.text) else None
        following = extent(after.band.text).low if after and band_in(after.band.text) else top + 3
        for cell in cells:
            found = list(_BAND.finditer(cell.text))
            nested = set()
            for run in _tables(cell, found):
                if not own or _ends(run[0]).low <= max(1, min(own.low, 3)):
                    nested.update(run)
                    yield from _unchecked(cell, run) if slips(list(map(_ends, run))) else ()
            for each in found:
                if not own or each in nested:
                    continue
                is_missing = any(own.high < n < following and n not in edges for n in _ends(each))
                if _weight(each, own, opens_row) + 1.5 * is_missing >= _LIKE_A_ROW:
                    taken, rival = f"part of row {band.text}", f"a row, for {each['band']}"
                    yield doubt_about(piece(cell, each.start()), taken, rival, _FIX)
                    break


def in_prose(line: Scalar) -> Iterator[Diagnostic]:
    for run in _tables(line, list(_BAND.finditer(line.text))):
        yield from _unchecked(line, run)


def _weight(band: re.Match[str], own: Extent, opens_row: Callable[[str], bool]) -> float:
    """How much a number in the text of the row for `own` looks like the start of another."""
    before, ends = _before(band), _ends(band)
    starts_afresh = opens_row(_first_word(_after(band))) and not _is_count(band)
    stop = starts_afresh or before.endswith("\n") or FINISHED.search(before)
    has_capital = band.string[:2].lstrip('"“')[:1].isupper()
    is_alike = band["word"].istitle() if has_capital else band["word"].islower()
    return (
        (2 if stop else 1 if before.endswith((",", ";")) else -3 * bool(HANGING.search(before)))
        + 1.5 * is_alike
        + (2 if meets(own, ends) else -1 if ends.low < own.low else ends.low <= own.high + 2)
        + (1 if band["mark"] else is_range(band["band"]) * (1 if own.low < own.high else 0.5))
        - 3 * (not before or bool(keywords.ROLL.search(before[-16:])))
    )


def _row_openings(draft: Draft) -> Callable[[str], bool]:
    """Which words, after a number, would begin a row of this table."""
    capitals = sum(any(_INNER_CAPITAL.search(c.text) for c in cells) for _, cells in draft.lines)
    if capitals <= max(1, len(draft.lines) / 5):
        return lambda word: word[:2].istitle()
    # Not just any capital will do in German, in titles, or where a game gives them to its terms.
    known = {_first_word(cell.text) for _, cells in draft.lines for cell in cells[:1]}
    return lambda word: word.istitle() and (word in known or word in _OPENERS)


def _is_count(band: re.Match[str]) -> bool:
    """Whether the words around a number make it an amount, or part of a name."""
    before, after = _before(band).lower(), _after(band)
    if not re.search(r"[\w)]$", before) or HANGING.search(before):
        return True
    last = before.split()[-1]
    return bool(
        keywords.BEFORE_A_COUNT.fullmatch(last)
        or keywords.NOT_ROLLED.fullmatch(last)
        or any(unit.match(after) for unit in (_COUNTED, keywords.NOT_ROLLED, keywords.STAT))
    )


def _first_word(text: str) -> str:
    return re.split(r"\W", text, maxsplit=1)[0]


def _tables(text: Scalar, found: list[re.Match[str]]) -> Iterator[list[re.Match[str]]]:
    """Each series of rising bands that starts low and runs on as a roll does."""
    runs: list[list[re.Match[str]]] = []
    for band in found:
        before = _before(band)
        is_row = band["mark"] or (band["word"].istitle() and not HANGING.search(before))
        if not before or _OPENS_CLAUSE.search(before) or (is_row and band["mark"] != "."):
            if not runs or _ends(band).low <= _ends(runs[-1][0]).low:
                runs.append([])
            runs[-1].append(band)
        elif is_row and runs and meets(_ends(runs[-1][-1]), _ends(band)):
            runs[-1].append(band)
    is_rolled = runs and (DIE.search(text.text) or keywords.ROLL.search(text.text))
    for run in runs:
        ends, ranges = list(map(_ends, run)), sum(is_range(band["band"]) for band in run)
        signs = min(2, ranges) + min(2, joins(ends)) + bool(is_rolled) + (ends[0].low == 1)
        if len(run) > 1 and ends[0].low <= 3 and signs >= 4 - (not slips(ends)):
            yield run


def _unchecked(text: Scalar, run: list[re.Match[str]]) -> Iterator[Diagnostic]:
    rest = piece(text, run[0].start())
    bands = shortened(", ".join(band["band"] for band in run))
    message = f"'{shortened(rest.text, 30)}' is read as words, but could be a table of {bands}"
    fix = "to have it checked, make it a table, with a line for each row"
    if slips(list(map(_ends, run))):
        yield warning("ambiguous-table", f"{message}, with a gap or an overlap", rest.span, fix)
    elif any(is_range(band["band"]) for band in run):
        yield note("ambiguous-table", message, rest.span, fix)


def _before(band: re.Match[str]) -> str:
    return band.string[max(0, band.start() - 30) : band.start()].rstrip(" ")


def _after(band: re.Match[str]) -> str:
    return band.string[band.start("word") : band.start("word") + 40]


def _ends(band: re.Match[str]) -> Extent:
    return extent(band["band"])

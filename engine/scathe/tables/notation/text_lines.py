"""What one line of text looks like: the start of a row, a header, a title or a sentence."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from scathe.diagnostics import Diagnostic
from scathe.model.written import Scalar
from scathe.tables.grids import Cells, piece
from scathe.tables.notation import keywords, rolls
from scathe.tables.notation.labels import band_in
from scathe.tables.weighing import doubt_about

BULLET = re.compile(r"[-*+•·▪◦]\s+")
GAP = re.compile(r" *\t\s*|[ \xa0]{2,}")
FINISHED = re.compile(r"[.!?…。！？][\"”’)*_]*$")
HANGING = re.compile(
    r"(?:[,;:]|\b(?:for|of|by|within|to|and|or|than|at|after|every|with|from|about|the|an?|next|in"
    r"|least|[Tt]akes?|[Ll]oses?|[Ll]asts?|[Gg]ains?|[Ss]uffers?|deals?|costs?|DC|page))$"
)
_WORD = re.compile(r"\S+")
_GLUED = re.compile(r"\d+(?:[-–]\d+)?(?:[.):]|::?|[–—])(?=[^\W\d]|[*\"“])")
_WORDED = re.compile(r"(\w+)(?:: (?=\d+ ?[-–] ?\d+ [A-Z])| (?=[\d–+-]+(?: \([^()]+\))?: \S))")
_DIVIDER = re.compile(r"\s*(?:[-–—:=|→]+>?\s+)?")
_BAND_LAST = re.compile(r"(.+?)(?: ?[(\[:] ?([^()\[\]:]{1,20})[)\]]?| (\d+(?: ?[-–] ?\d+|\+)?))")
_SPOILT = re.compile(r"(?!\d*d\d)[\dlo–-]*\d\S{0,4} ?[A-Z]")  # as in 'l-3 Cut'
_LONGEST_TITLE = 80


class RowStart(NamedTuple):
    """A line that begins with a band, and so may begin a row."""

    band: Scalar
    rest: Scalar
    mark: str  # the bullet before the band and the stop after it
    indent: int
    dashed: bool  # a dash sets the band off from the text


def row_starts(line: Scalar) -> Iterator[RowStart]:
    """Each way to cut a line into a band and a text, the longest band first."""
    text = line.text
    bullet = BULLET.match(text)
    at = bullet.end() if bullet else 0
    worded = _WORDED.match(text, at, at + 80)  # 'Roll 4: Gash', or 'Result: 1-2 Cut'
    if worded and (keywords.ROLL.fullmatch(worded[1]) or keywords.TOTAL.fullmatch(worded[1])):
        at = worded.end()
    if not any(character.isdigit() for character in text[at : at + 16]):
        return
    head = GAP.split(text[at : at + 60], maxsplit=1)[0]
    stops = [word.end() for word in _WORD.finditer(head)][:7]
    if glued := _GLUED.match(head):
        stops.insert(0, glued.end())
    for stop in reversed(stops):
        label = head[:stop]
        band = band_in(label.rstrip("–—"))
        # In '3 - Goblins', '4 -1 to hit' and '5 a 10 ft pit', the band ends at the first space.
        if band is None or re.search(r"\s[-–—+]$|,$|\d[.):*]*\s+[-−+]\d+$|\d [Aa] \d", label):
            continue
        after = _DIVIDER.match(text, at + stop)
        assert after
        ending = re.sub(r"\(.*\)", "", label)[-3:].strip("*_")
        mark = ("•" if bullet else "") + re.sub(r"[^.):]", "", ending)[-1:]
        band_cell = Scalar(band, piece(line, at, at + stop).span)
        dashed = after[0].strip() in ("-", "–", "—")
        yield RowStart(band_cell, piece(line, after.end()), mark, indent_of(line), dashed)
        if not re.fullmatch(r"\d+ [-–—] \d+", label):  # '1 - 2 goblins' has two readings
            return


def row_start(line: Scalar) -> RowStart | None:
    return next(row_starts(line), None)


def band_first(line: Scalar) -> Cells:
    """The band and the text of '1-3 Cut', or nothing."""
    start = row_start(line)
    return [start.band, start.rest] if start else []


def band_last(line: Scalar) -> Cells:
    """The band and the text of 'Cut 1-3', 'Cut: 4' or 'Dead (6)', or nothing."""
    last = _BAND_LAST.fullmatch(line.text) if len(line.text) < 400 else None
    at = 2 if last and last[2] else 3
    if not last or not band_in(last[at]):
        return []
    return [piece(line, *last.span(at)), piece(line, *last.span(1))]


def indent_of(line: Scalar) -> int:
    """In markup, indenting means nothing."""
    return line.span.column - 1 if line.span.text == line.text else 0


def columns(line: Scalar) -> Cells:
    """A line cut at tabs and wide spaces."""
    edges = [0, *(at for gap in GAP.finditer(line.text) for at in gap.span()), len(line.text)]
    return [piece(line, *edge) for edge in zip(edges[::2], edges[1::2], strict=True)]


def strays(rows: list[tuple[Scalar, Cells]]) -> Iterator[Diagnostic]:
    """Lines joined to a row that read like rows themselves, in a table where few rows have any."""
    widths = (len(line.text) for text, more in rows for line in (text, *more))
    full = max(12, 0.75 * max(widths, default=0))  # a line wraps only when it is full
    found = [
        line
        for text, more in rows
        for above, line in pairwise([text, *more])
        if above.text and line.text[:1].isalnum() and not HANGING.search(above.text)
        if line.text[0].isupper() or (_SPOILT.match(line.text) and not row_start(line))
        if len(above.text + line.text.split()[0]) < full or FINISHED.search(above.text)
    ]
    if sum(any(line.text for line in more) for _, more in rows) <= max(1, len(rows) / 2):
        for line in found[:3]:
            fix = "give it a band, or put it on the line above"
            yield doubt_about(line, "part of the row above", "a row with no band", fix)


def is_header(line: Scalar) -> bool:
    """Whether a line reads like 'd6 Wound', 'Roll Result' or 'Wounds (2d6)'."""
    text = line.text.strip("*_# ")
    if len(text) > _LONGEST_TITLE or not text:
        return False
    if text.endswith(".") and not text.endswith(".."):
        return re.fullmatch(r"\w+ (?:an? )?\S+", text) is not None and opens_with_roll(text)
    if keywords.ROLL.match(text):
        return text[0].isupper() and len(text.split()) <= 4
    found = next(rolls.mentions(Scalar(text, line.span)), None)
    if found is None:
        return False
    if not found.before:
        return not found.after.strip()[:1].islower()
    return found.bracketed and len(found.after) < 3 and text[0].isupper()


def opens_with_roll(text: str) -> bool:
    return bool(keywords.ROLL.match(text) and rolls.DIE.search(text))


def is_sentence(line: Scalar) -> bool:
    """Whether a line is prose, and no item of a list."""
    return not BULLET.match(line.text) and not is_title(line) and len(line.text.split()) > 3


def is_title(line: Scalar) -> bool:
    text = line.text
    head = text.partition(" (")[0] if text.endswith(")") else text  # a note may follow in brackets
    if not text or len(head) > _LONGEST_TITLE or len(head.split()) > 8 or text[0].islower():
        return False
    return text[-1] not in ".,;" and any(map(str.isalpha, text)) and text[0] not in "^{}<!\\#"

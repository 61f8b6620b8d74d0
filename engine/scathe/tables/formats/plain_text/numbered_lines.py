"""Which lines of a text are rows. Every way to read them is weighed, and the cheapest is taken."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from scathe.diagnostics import Diagnostic
from scathe.model.written import Scalar
from scathe.tables.grids import Cells
from scathe.tables.notation import keywords, rolls
from scathe.tables.notation.numbering import Extent, extent, meets
from scathe.tables.notation.text_lines import (
    FINISHED,
    HANGING,
    RowStart,
    is_header,
    is_title,
    row_starts,
)
from scathe.tables.weighing import CLOSE, SLIP, doubt_about

_BAND_IN_TEXT = 3.0
_HOPELESS = 6.0  # a reading that falls this far behind is given up
_MOST_READINGS = 5
_ROLES = {"row": "a row", "table": "the first row of another table"}


@dataclass
class NumberedList:
    """The lines above a table, and its rows, each with the lines that carry it on."""

    above: Cells
    rows: list[tuple[RowStart, Cells]] = field(default_factory=list)
    doubts: list[Diagnostic] = field(default_factory=list)


class _Line(NamedTuple):
    """One way to cut a line that begins with a number, and what stands above it."""

    at: int
    start: RowStart
    ends: Extent
    cost: float  # of cutting it here
    previous: str
    header: Scalar | None
    words: int  # the last line above that holds anything
    blank: int  # the last empty line above
    sentence: bool  # it ends with a stop, here or on the lines that carry it on


@dataclass(eq=False, slots=True)
class _Reading:
    """The lines so far, as their last row and the reading before it. Other lines are text."""

    cost: float
    row: _Line
    first: _Line  # of the table that the row is in
    before: "_Reading | None"
    top: int | None = None  # the most that the dice in its header give
    slipped: bool = False
    rivals: list["_Reading"] = field(default_factory=list)  # close, and ended at this same row

    @property
    def role(self) -> Literal["row", "table"]:
        return "table" if self.row is self.first else "row"

    @property
    def ending(self) -> float:
        """What it costs for the table to end here."""
        is_open = self.row.start.band.text.endswith("+")
        return SLIP * (self.top not in (None, self.row.ends.high) and not is_open)


def lists_in(lines: Cells) -> tuple[list[NumberedList], Cells]:
    """The numbered lists in some lines, and the lines after the last."""
    chain = []
    reading = _weighed(lines)
    while reading:
        chain.append(reading)
        reading = reading.before
    runs: list[NumberedList] = []
    done = 0
    for reading in reversed(chain):
        between = lines[done : reading.row.at]
        if reading.role == "row":
            runs[-1].rows[-1][1].extend(between)
        else:
            runs.append(
                NumberedList(_close(runs[-1], between, more_follows=True) if runs else between)
            )
        runs[-1].rows.append((reading.row.start, []))
        # A line on which readings differ belongs to the table that stood before this row.
        run = runs[-2 if reading.role == "table" and len(runs) > 1 else -1]
        run.doubts += [each for rival in reading.rivals for each in _told(reading, rival, lines)]
        done = reading.row.at + 1
    return runs, _close(runs[-1], lines[done:], more_follows=False) if runs else lines


def _weighed(lines: Cells) -> _Reading | None:
    """Readings that reach the same row go on alike, so only the cheapest of them is kept."""
    alive: list[tuple[float, _Reading]] = []  # each with the cost of the text since its last row
    for cuts in _numbered(lines):
        grown = [(0.0, _best(list(_as_row(line, alive)))) for line in cuts]
        grown += [(since + _as_text(cuts[0], each), each) for since, each in alive]
        grown.sort(key=lambda pair: pair[0] + pair[1].cost)
        least = grown[0][0] + grown[0][1].cost
        alive = [p for p in grown[:_MOST_READINGS] if p[0] + p[1].cost < least + _HOPELESS]
    for since, each in alive:
        each.cost += since + each.ending
    return _best([each for _, each in alive]) if alive else None


def _best(readings: list[_Reading]) -> _Reading:
    best, *others = sorted(readings, key=lambda each: each.cost)
    best.rivals += [each for each in others[:2] if each.cost - best.cost <= CLOSE]
    return best


def _numbered(lines: Cells) -> Iterator[list[_Line]]:
    found = [(at, starts) for at, line in enumerate(lines) if (starts := list(row_starts(line)))]
    done, words, blank = 0, -1, -1
    for place, (at, starts) in enumerate(found):
        above = [line for line in lines[done:at] if line.text][-3:]
        header = next((line for line in reversed(above) if is_header(line)), None)
        header = header or next(
            (line for line in above[-1:] if keywords.WEIGHT.match(line.text)), None
        )
        for other in range(done, at):
            words, blank = (other, blank) if lines[other].text else (words, other)
        done = at + 1
        end = found[place + 1][0] if place + 1 < len(found) else len(lines)
        sentence = any(FINISHED.search(line.text) for line in lines[at:end][:8])
        costs = [0.0]
        if len(starts) > 1:  # '1 - 2 goblins' is a range, unless its neighbours set off with a dash
            near = found[max(0, place - 6) : place + 7]
            dashed = any(other[0].dashed for _, other in near)
            backwards = int(starts[1].band.text) >= int(starts[0].band.text.split()[-1]) > 0
            lower = starts[0].rest.text[:1].islower()
            costs = [1.5, 0] if dashed or (backwards and lower) else [0, 1.5 if lower else 4]
        previous = lines[at - 1].text if at else ""
        yield [
            _Line(
                at, start, extent(start.band.text), cost, previous, header, words, blank, sentence
            )
            for start, cost in zip(starts, costs, strict=False)
        ]


def _is_lower(line: _Line, reading: _Reading) -> bool:
    return line.start.rest.text[:1].islower() and not reading.first.start.rest.text[:1].islower()


def _runs_on(line: _Line, reading: _Reading) -> float:
    """How strongly the line above wants this one to finish it."""
    if not line.previous or line.header or FINISHED.search(line.previous):
        return 0
    if line.start.mark and line.start.mark == reading.first.start.mark:
        return 0
    in_sentences = FINISHED.search(reading.row.previous) if reading.role == "row" else line.sentence
    return 2 * bool(HANGING.search(line.previous)) + 1.5 * bool(in_sentences)


def _is_inset(line: _Line, reading: _Reading) -> bool:
    last = reading.row.start
    text_column = last.indent + last.rest.span.start - last.band.span.start
    text_column = last.indent + 2 if "•" in last.mark else text_column
    return bool(last.rest.text) and line.start.indent >= max(1, text_column) and not line.header


def _unlike(line: _Line, reading: _Reading) -> int:
    """In how many ways the line is typed otherwise than the rows above it."""
    start = line.start
    return min(
        (start.mark.lstrip("•") != other.mark.lstrip("•"))
        + (("•" in start.mark) != ("•" in other.mark))
        + 2 * (bool(start.rest.text) != bool(other.rest.text))
        for other in (reading.first.start, reading.row.start)
    )


def _as_text(line: _Line, reading: _Reading) -> float:
    if _is_inset(line, reading):
        return 0
    cost = _BAND_IN_TEXT - _runs_on(line, reading) - 1.5 * _unlike(line, reading)
    cost += SLIP * (line.start.mark[:1] == reading.first.start.mark[:1] != "")
    cost += 1.5 * (line.ends.low < line.ends.high and meets(reading.row.ends, line.ends))
    cost += 0.5 * (line.start.rest.text[:1].isupper() and not _runs_on(line, reading))
    if line.header and not (_is_lower(line, reading) or _unlike(line, reading)):
        return cost + SLIP
    if not line.previous and _is_lower(line, reading):
        return max(0.5, cost - 1.5)
    return max(0, cost + (not line.previous or bool(FINISHED.search(line.previous))))


def _as_row(line: _Line, alive: list[tuple[float, _Reading]]) -> Iterator[_Reading]:
    """The line as the next row of each reading, and as the first of a new table."""
    named = next(rolls.mentions(line.header), None) if line.header else None
    top = named.roll.reach.high if named and named.roll.reach and not named.roll.inputs else None
    if not alive:
        yield _Reading(line.cost, line, line, None, top)
    for since, reading in alive:
        first, last = reading.first, reading.row
        cost = reading.cost + since + line.cost
        parted = line.blank > last.at
        apart = line.words > last.at  # words stand between this line and the last row
        lower, unlike = _is_lower(line, reading), _unlike(line, reading)
        runs_on = _runs_on(line, reading)
        typing = unlike + 0.8 * lower + 3 * _is_inset(line, reading) + 1.5 * (runs_on > 1.5) * lower
        order = _order(line, reading)
        headed = 4 * bool(line.header and (parted or order))
        spaced = not line.previous and reading.role == "row" and bool(last.previous) and order > 0
        total = cost + typing + order + headed + spaced
        yield _Reading(total, line, first, reading, reading.top, order > 0)
        again = line.ends.low <= max(1, first.ends.low) + (last.ends.low > first.ends.low + 3)
        again &= first.ends.low < last.ends.low
        if line.header:
            opening = (0.0 if parted else 2 * typing) if headed else 4
        elif reading.role == "table" and not first.header and order and (parted or apart or unlike):
            # One numbered line alone is no table, but the like of the next is its first row.
            is_far = parted and apart and line.ends.low > last.ends.high + 2
            opening = 0.5 + 3 * (line.ends.low >= last.ends.low and not (unlike or is_far))
        elif again and (parted or apart) and not runs_on:
            opening = reading.ending + 0.5 + 3 * (line.start.mark[:1] == "•" and unlike > 0)
        elif parted:
            opening = reading.ending + (2.5 if order > SLIP else 4.5)
        else:
            continue
        yield _Reading(cost + opening + 3 * _is_inset(line, reading), line, line, reading, top)


def _order(line: _Line, reading: _Reading) -> float:
    """What it costs for this band to follow the last."""
    first, last = reading.first, reading.row
    falling = last.ends.low <= first.ends.low and line.ends.high + 1 == last.ends.low
    falling &= _unlike(line, reading) < 2  # otherwise it is the 1 of another list
    lazy = (
        line.start.band.span.text == last.start.band.span.text == "1." == first.start.band.span.text
    )
    weights = first.header and keywords.WEIGHT.match(first.header.text) and line.at == last.at + 1
    scattered = "," in line.start.band.text and "," in last.start.band.text
    if meets(last.ends, line.ends) or falling or lazy or weights or scattered:
        return 0
    if reading.slipped:
        return SLIP / 2  # one slip may break both its joins
    return SLIP + (line.ends.low > 3 * abs(last.ends.high) + 20)


def _told(taken: _Reading, rival: _Reading, lines: Cells) -> Iterator[Diagnostic]:
    """The first line on which two readings differ, unless neither has it in a table of rows."""
    sides: list[_Reading | None] = [taken, rival]
    roles: dict[int, list[_Reading | None]] = {}
    while sides[0] is not sides[1] and len(roles) < 50:
        ats = [side.row.at if side else -1 for side in sides]
        here = [side if at == max(ats) else None for side, at in zip(sides, ats, strict=True)]
        roles[max(ats)] = here
        sides = [own.before if own else side for own, side in zip(here, sides, strict=True)]
    for at, pair in sorted(roles.items()):
        said = [f"{_ROLES[r.role]}, for {r.row.start.band.text}" if r else "text" for r in pair]
        recut = all(pair) and len({each.row.start.band for each in pair if each}) > 1
        if said[0] != said[1] and (recut or any(each and each.role == "row" for each in pair)):
            said = [words.replace("text", "part of the text above") for words in said]
            fix = "give each row one line, in order, beginning with a capital after its band"
            yield doubt_about(lines[at], said[0], said[1], fix)
            return


def _close(run: NumberedList, between: Cells, *, more_follows: bool) -> Cells:
    """Give the last row the lines that carry it on, and return the others."""
    last, more = run.rows[-1]
    opening = 0
    while not last.rest.text and opening < len(between) and not between[opening].text:
        opening += 1
    end = next((at for at in range(opening, len(between)) if not between[at].text), len(between))
    if more_follows and not any(line.text for line in between[end:]):
        least = 0 if last.rest.text else opening + 1
        end = next((at for at in range(least, end) if is_header(between[at])), end)
        if end > least and is_title(between[end - 1]):
            end -= 1
    more.extend(between[:end])
    return between[end:]

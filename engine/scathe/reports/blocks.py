"""The one description of an answer, which the terminal, the page, a plot and CSV each render.

A module in `answers/` makes a Report of what a question found. No renderer knows of any question.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from scathe.analysis.measures import Figure, chance_of, is_noise, mean_of, roughest
from scathe.analysis.queries.subjects import Subject
from scathe.analysis.results import Answer, Method
from scathe.reports.caveats import basis
from scathe.reports.histograms import MOST_BARS, bins, kind_of
from scathe.reports.titles import ShownNames
from scathe.support.wording import percent


class Style(NamedTuple):
    fractions: bool = False  # every one, however long
    whole: bool = False  # every outcome, however many
    width: int = 100
    names: ShownNames = ShownNames()


class Prose(NamedTuple):
    """`fix` says what to do about an answer that is not the one wanted."""

    sentences: list[str]
    fix: str = ""
    is_gist: bool = False  # of the tables after it, for views in which those are not in sight
    items: Sequence[str] = ()  # listed under the last sentence


class Aside(NamedTuple):
    """Small print about the block before it."""

    text: str


class Listing(NamedTuple):
    title: str
    lines: list[str]


class Thumb(NamedTuple):
    """Rules of thumb, by the setting that would adopt each."""

    rules: dict[str, str]


class Bar(NamedTuple):
    """A figure, and what it was in a baseline. As a block, it stands alone."""

    label: str
    figure: Figure
    before: Figure | None = None
    text: str = ""

    @property
    def change(self) -> float:
        """It is 0 where the methods cannot tell the two figures apart."""
        if self.before is None or is_noise(self.before, self.figure):
            return 0
        return float(self.figure.value - self.before.value)


class Bars(NamedTuple):
    title: str
    bars: list[Bar]


class Distribution(NamedTuple):
    """One report's outcomes. A renderer asks for as many `bars` as it has room for."""

    title: str
    label: str
    answer: Answer
    before: Answer | None
    subject: Subject

    @property
    def kind(self) -> str:
        return kind_of(self.answer.report[self.label])

    @property
    def outcomes(self) -> int:
        return len(set().union(*(each.report[self.label] for each in self._sides)))

    @property
    def mean(self) -> Bar | None:
        now = mean_of(self.answer, self.label)
        return now and Bar("mean", now, self.before and mean_of(self.before, self.label))

    def bars(self, most: float = MOST_BARS, gaps: bool = False) -> list[Bar]:
        sides = [each.report[self.label] for each in self._sides]
        return [
            Bar(
                name,
                chance_of(self.answer, self.label, outcomes),
                self.before and chance_of(self.before, self.label, outcomes),
                self.subject.rows.get(name, ""),
            )
            for name, outcomes in bins(*sides, rows=self.subject.listed, most=most, gaps=gaps)
        ]

    @property
    def _sides(self) -> list[Answer]:
        return [self.answer, *filter(None, [self.before])]


class Column(NamedTuple):
    title: str
    figures: Sequence[Figure | None]

    @property
    def is_chance(self) -> bool:
        return all(each.is_chance for each in self.figures if each)

    def tight(self, row: int) -> str:
        """For a cell with room for three letters."""
        if (figure := self.figures[row]) is None:
            return "–"
        if figure.is_chance:
            return percent(figure.value, 0).removesuffix("%")
        return f"{float(figure.value):.{0 if abs(float(figure.value)) >= 10 else 1}f}"


@dataclass(frozen=True)
class FigureGrid:
    """Figures by row and column. `down` and `across` say what the rows and the columns are of.

    With `across`, every column has the same measure. The `chart` is a curve for each column, a
    heat map, or bars that set each row against the first. Short of the whole, a table shows the
    rows and columns at the places in `brief`. A row is a value of the `setting`, if there is one.
    A `summary` stands before the columns, and leaves only itself the room to show its ranges.
    """

    title: str
    down: str
    rows: list[str]
    columns: list[Column]
    chart: Literal["curves", "heat", "bars", ""] = "curves"
    across: str = ""
    setting: str = ""
    target: Figure | None = None
    chosen: tuple[int, int] | None = None
    brief: tuple[Sequence[int], Sequence[int]] | None = None
    is_turned: bool = False  # long titles read better down the side
    has_changes: bool = False  # a table gives each row's change from the first
    summary: Column | None = None

    @property
    def whole(self) -> tuple[Sequence[int], Sequence[int]]:
        return range(len(self.rows)), range(len(self.columns))

    @property
    def corner(self) -> str:
        return f"{self.down} \\ {self.across}" if self.across else self.down

    @property
    def panels(self) -> list[list[Column]]:
        """The columns that share a scale: all the chances, and then each mean."""
        if self.across:
            return [self.columns]
        chances = [each for each in self.columns if each.is_chance]
        return [chances] * bool(chances) + [[each] for each in self.columns if not each.is_chance]


class Swing(NamedTuple):
    """A setting at its `value`, and the figure a step down and a step up, where there is one."""

    name: str
    title: str
    value: str
    steps: list[tuple[str, Figure | None] | None]
    effect: float


class Swings(NamedTuple):
    """The largest first."""

    title: str
    base: Figure
    swings: list[Swing]


Block = Prose | Aside | Listing | Thumb | Bar | Bars | Distribution | FigureGrid | Swings


@dataclass(frozen=True)
class Report:
    """How sure it is, and what it leaves out, are read from the `answers` that it rests on.

    Figures that come from no odds have their method in `found_by`, and the rest in `remarks`.
    """

    blocks: list[Block]
    answers: Sequence[Answer]
    names: ShownNames
    remarks: list[str] = field(default_factory=list)
    found_by: Method = "exact"
    name: str = ""  # tells it from the reports that it may stand among

    @property
    def method(self) -> Method:
        return roughest([self.found_by, *(each.method for each in self.answers)])

    @property
    def scope(self) -> list[str]:
        """To stand before the figures."""
        endings = (self.names.ending(each.given.outcomes) for each in self.answers if each.given)
        return [f"Only the runs that end with {ending}." for ending in dict.fromkeys(endings)]

    @property
    def notes(self) -> list[str]:
        """To stand after them."""
        return [*basis(self.answers), *self.remarks]


def footnotes(reports: Sequence[Report]) -> list[str]:
    """For a view with one place for all notes. One that only some have says whose it is."""
    named = [(each.name, [*each.scope, *each.notes]) for each in reports if each.name or each.notes]
    lines = (
        line if all(line in others for _, others in named) else f"{name}: {line}"
        for name, own in named
        for line in own
    )
    return list(dict.fromkeys(lines))


def cells(block: Block) -> Iterator[tuple[str, str, str, Figure | None]]:
    """Each figure, after its table, its row and its column."""
    match block:
        case Bars():
            yield from ((block.title, each.label, "", each.figure) for each in block.bars)
        case Bar():
            yield "", block.label, "", block.figure
        case Distribution():
            yield from cells(Bars(block.title, block.bars(float("inf"))))
        case FigureGrid():
            columns = [*filter(None, [block.summary]), *block.columns]
            for at, row in enumerate(block.rows):
                yield from ((block.title, row, c.title, c.figures[at]) for c in columns)
        case Swings():
            yield block.title, "", "", block.base
            for each in block.swings:
                yield from ((block.title, each.name, *step) for step in each.steps if step)


def rule_lines(rule: str) -> list[str]:
    """A branch to a line, with the branches inside it further in."""
    lines, depth = [], 0
    for line in re.split(r" (?=else )|(?<=then) (?=\(if )", rule):
        depth += line.startswith("(if ")
        lines.append("  " * depth + line)
        depth -= line.count(")") - line.count("(") + line.startswith("(if ")
    return lines

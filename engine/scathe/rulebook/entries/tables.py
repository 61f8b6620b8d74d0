"""Rolled tables with their chances, and keyed tables as grids."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from scathe.model import ruleset as model
from scathe.rulebook.document import Item, PrintedRow, PrintedTable
from scathe.rulebook.entries.table_chances import RowChances
from scathe.rulebook.entries.table_dice import bare_dice
from scathe.rulebook.phrasing.naming import heading, words
from scathe.rulebook.phrasing.phrases import Phrases
from scathe.rulebook.phrasing.steps import procedure
from scathe.rulebook.text import Text, capital, joined, plain
from scathe.semantics import tree, types
from scathe.semantics.display import number_text
from scathe.semantics.program import Arm, Key, Row, Table
from scathe.semantics.table_rows import stretched, untaken
from scathe.support.wording import capitalised
from scathe.syntax.bands import Band

_OTHER = "Otherwise"
_LONGEST_DEFAULT = 80  # a longer one is given once, and not in every row
_WIDEST_GRID = 8
_MOST_SPELT_OUT = 12

Route = tuple[Arm, ...]


def _paths(arms: Sequence[Arm], before: Route = ()) -> Iterator[Route]:
    """The arms that lead to each row, in the rows' order."""
    for arm in arms:
        yield from _paths(arm.arms, (*before, arm)) if arm.arms else [(*before, arm)]


def row_keys(phrases: Phrases, table: Table) -> list[list[str]]:
    """Clamped ends are printed open, and a rolled `else` as its numbers, as a book would."""
    key = table.keys[0]
    if len(table.keys) > 1 or key.type is not types.INT:
        return [list(map(_key_text, table.keys, path)) for path in _paths(table.arms)]
    bands: dict[model.Row, list[Band]] = defaultdict(list)
    for band, arm in stretched(table.arms, table.entry.clamp):
        bands[arm.entry].append(band)
    taken = [band for found in bands.values() for band in found]
    for arm in table.arms:
        if arm.bands is None and key.value and table.entry.roll:
            reach = phrases.ranges.of(key.value)
            bands[arm.entry] = list(untaken(taken, reach.low, reach.high))
    return [[", ".join(map(_band_text, bands[arm.entry])) or _OTHER] for arm in table.arms]


def _members(key: Key) -> tuple[str, ...]:
    return ("no", "yes") if key.type is types.BOOL else key.members


def _key_text(key: Key, arm: Arm) -> str:
    if arm.bands is None:
        return _OTHER
    if key.type is types.INT:
        return ", ".join(map(_band_text, arm.bands))
    parts = []
    for band in arm.bands:
        taken = [words(member) for member in _members(key)[band.low : (band.high or 0) + 1]]
        parts += taken if len(taken) <= _MOST_SPELT_OUT else [f"{taken[0]} to {taken[-1]}"]
    return capitalised(", ".join(parts))


def _band_text(band: Band) -> str:
    if band.low is None or band.high is None or band.low == band.high:
        return str(band).replace("-", "−")
    return f"{number_text(band.low)}{' to ' if band.low < 0 else '–'}{number_text(band.high)}"


class TableLayout:
    def __init__(self, phrases: Phrases, table: Table) -> None:
        self.phrases = phrases
        self.table = table
        self.paths = list(_paths(table.arms))
        entry = table.entry
        self.columns = [column for column in entry.columns if column.name != "text"]
        self.has_result = len(self.columns) < len(entry.columns) or any(
            row.entry.text or row.steps or row.entry.title for row in table.rows
        )
        self.has_result |= not self.columns
        self._defaults = {
            column.name
            for column in entry.columns
            if column.value and len(column.value.span.text) > _LONGEST_DEFAULT
        }
        self._spelt_out: dict[str, Text] = {}

    def grid(self, chances: RowChances | None) -> PrintedTable:
        table = self.table
        if crossed := self._crossed():
            return crossed
        header = [joined(map(self._key_heading, table.keys), " / ")]
        titles = [heading(table.entry if table.entry.single else each) for each in self.columns]
        titles[:0] = ["What happens" if "Result" in titles else "Result"] * self.has_result
        header += ([title] for title in titles)
        lines = [
            PrintedRow(" / ".join(keys), self._cells(row, path), chances and chances.rows[at])
            for at, (row, path, keys) in enumerate(
                zip(table.rows, self.paths, row_keys(self.phrases, table), strict=True)
            )
        ]
        caption = self._caption() + (chances.caption if chances else [])
        return PrintedTable(header, lines, caption, bare_dice(self.phrases, table))

    def _caption(self) -> Text:
        entry = self.table.entry
        remarks: Text = []
        if entry.clamp and len(self.table.keys) > 1:
            remarks.append("A result past either end uses the nearest row. ")
        if entry.overlap:
            remarks.append("Where rows overlap, the first applies. ")
        return remarks + joined(([*text, " "] for text in self._spelt_out.values()), "")

    def _key_heading(self, key: Key) -> Text:
        if key.value:
            return capital(self.phrases.text(key.value))
        return [{"int": "Number", "bool": "Yes or no"}.get(key.name, capitalised(words(key.name)))]

    def _cells(self, row: Row, path: Route) -> list[list[Item]]:
        cells = [self._result(row)] * self.has_result
        cells += [[Item(self._cell(row, column.name))] for column in self.columns]
        cells[0] = self._remarked(cells[0], row, path)
        return cells

    def _cell(self, row: Row, name: str) -> Text:
        value = row.cells[name]
        if name not in self._defaults or any(key.text == name for key, _ in row.entry.cells):
            return self._for_players(value) or self.phrases.cell(value)
        if name not in self._spelt_out:
            self._spelt_out[name] = [f"The usual {words(name)}: ", *self.phrases.cell(value), "."]
        return ["as usual"]

    def _for_players(self, value: tree.Expr) -> Text:
        """A cell that a player would have to work out, as its answer. Empty for any other."""
        if not self.phrases.for_players:
            return []
        match value:
            case tree.Allowed(owner=tree.Self()):
                barring = self.phrases.names.barring(value.name)
                return ["yes", ", unless ruled out by " * bool(barring), *barring]
            case tree.Operation() if value.type is types.INT:
                only = self.phrases.ranges.of(value).only
                return [] if only is None else [number_text(only)]
        return []

    def _result(self, row: Row) -> list[Item]:
        text: Text = self._cell(row, "text") if "text" in row.cells else [row.entry.text]
        if row.entry.title:
            text = [f"{row.entry.title}{': ' * bool(plain(text))}", *text]
        is_told = self.phrases.for_players and self.phrases.names.description(row.entry)
        return [Item(text, [] if is_told else procedure(self.phrases, row.steps))]

    def _remarked(self, cell: list[Item], row: Row, path: Route) -> list[Item]:
        at = ("tables", self.table.entry.name, "rows", *(arm.entry.name for arm in path))
        notes = self.phrases.names.part_notes(row.entry, *at)
        prose = self.phrases.names.description(row.entry)
        cell = cell + [Item([prose])] * bool(prose)
        return [*cell[:-1], cell[-1]._replace(notes=notes)]

    def _crossed(self) -> PrintedTable | None:
        """With several keys, the last runs across the top, if it is an enum or its bands agree."""
        table = self.table
        if len(table.keys) < 2 or not (across := self._across()):
            return None
        *down, last = table.keys
        lines = []
        found = list(zip(table.rows, self.paths, strict=True))
        for lead, group in groupby(found, lambda each: [a.entry for a in each[1][: len(down)]]):
            rows = list(group)
            keys = [_key_text(key, arm) for key, arm in zip(down, rows[0][1], strict=False)]
            cells = [self._square(rows, bands) for bands in across.values()]
            lines.append(PrintedRow(" / ".join(keys + ["any"] * (len(down) - len(lead))), cells))
        corner = joined(map(self._key_heading, down), " / ")
        caption: Text = ["Across the top: ", *self._key_heading(last), ". ", *self._caption()]
        labels: list[Text] = [[label] for label in across]
        return PrintedTable([corner, *labels], lines, caption)

    def _across(self) -> dict[str, tuple[Band, ...] | None]:
        key, depth = self.table.keys[-1], len(self.table.keys)
        across: dict[str, tuple[Band, ...] | None]
        if key.type is types.INT:
            full = [path for path in self.paths if len(path) == depth]
            across = {_key_text(key, path[-1]): path[-1].bands for path in full}
            leads = {tuple(arm.entry for arm in path[:-1]) for path in full}
            if len(full) != len(leads) * len(across) or self.table.entry.overlap:
                return {}
        else:
            across = {capitalised(words(m)): (Band(at, at),) for at, m in enumerate(_members(key))}
        return across if len(across) <= _WIDEST_GRID else {}

    def _square(self, rows: list[tuple[Row, Route]], bands: tuple[Band, ...] | None) -> list[Item]:
        """The cell of one line under one heading. `else` comes last, wherever it is written."""
        for row, path in sorted(rows, key=lambda each: each[1][-1].bands is None):
            own = path[-1].bands if len(path) == len(self.table.keys) else None
            if own is None or own == bands or (bands and self._takes(own, bands[0])):
                return self._remarked(self._whole_row(row), row, path)
        return [Item(["—"])]

    def _takes(self, own: tuple[Band, ...], member: Band) -> bool:
        is_member = self.table.keys[-1].type is not types.INT
        return is_member and any(band.holds(member.low or 0) for band in own)

    def _whole_row(self, row: Row) -> list[Item]:
        items = self._result(row) * self.has_result
        for column in self.columns:
            label = f"{heading(column)}: " if len(self.columns) > 1 or self.has_result else ""
            items.append(Item([label, *self._cell(row, column.name)]))
        return items

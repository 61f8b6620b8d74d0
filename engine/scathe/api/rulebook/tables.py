"""Rolled tables with their chances, and keyed tables as grids."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from scathe.api.rulebook.chances import RowChances
from scathe.api.rulebook.document import Grid, Item, Line, Text, capital, joined, plain
from scathe.api.rulebook.naming import heading, words
from scathe.api.rulebook.phrases import Phrases
from scathe.api.rulebook.procedures import procedure
from scathe.checks import tree
from scathe.checks.program import Arm, Key, Row, Table
from scathe.diagnostics.wording import capitalised
from scathe.language import types
from scathe.language.bands import Band
from scathe.language.display import number_text

_OTHER = "Any other"
_WIDEST_GRID = 8
_MOST_SPELT_OUT = 4

Path = tuple[Arm, ...]


def _paths(arms: Sequence[Arm], before: Path = ()) -> Iterator[Path]:
    """The arms that lead to each row, in the rows' order."""
    for arm in arms:
        if isinstance(arm.target, int):
            yield (*before, arm)
        else:
            yield from _paths(arm.target, (*before, arm))


def row_keys(table: Table) -> list[list[str]]:
    return [list(map(_key_text, table.keys, path)) for path in _paths(table.arms)]


def _key_text(key: Key, arm: Arm) -> str:
    if arm.bands is None:
        return _OTHER
    if key.type is types.INT:
        return ", ".join(map(_band_text, arm.bands))
    members = key.type.members if isinstance(key.type, types.EnumType) else ("no", "yes")
    parts = []
    for band in arm.bands:
        taken = [words(member) for member in members[band.low : (band.high or 0) + 1]]
        parts += taken if len(taken) <= _MOST_SPELT_OUT else [f"{taken[0]} to {taken[-1]}"]
    return capitalised(", ".join(parts))


def _band_text(band: Band) -> str:
    if band.low is None or band.high is None or band.low == band.high:
        return str(band).replace("-", "−")
    return f"{number_text(band.low)}{' to ' if band.low < 0 else '–'}{number_text(band.high)}"


class Grids:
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

    def grid(self, chances: RowChances | None) -> Grid:
        table = self.table
        if crossed := self._crossed():
            return crossed
        header = [joined(map(self._key_heading, table.keys), " / ")]
        titles = ["Result"] * self.has_result + [heading(column) for column in self.columns]
        header += ([title] for title in titles)
        lines = [
            Line(" / ".join(keys), self._cells(row, path), chances and chances.rows[at])
            for at, (row, path, keys) in enumerate(
                zip(table.rows, self.paths, row_keys(table), strict=True)
            )
        ]
        caption = self._caption() + (chances.caption if chances else [])
        return Grid(header, lines, caption, table.entry.roll.text if table.entry.roll else "")

    def _caption(self) -> Text:
        entry = self.table.entry
        remarks: Text = []
        if entry.clamp:
            remarks.append("A result past either end uses the nearest row. ")
        if entry.overlap:
            remarks.append("Where rows overlap, the first applies. ")
        return remarks

    def _key_heading(self, key: Key) -> Text:
        if key.value:
            return capital(self.phrases.text(key.value))
        return [{"int": "Number", "bool": "Yes or no"}.get(key.name, capitalised(words(key.name)))]

    def _cells(self, row: Row, path: Path) -> list[list[Item]]:
        cells = [self._result(row)] * self.has_result
        cells += [[Item(self._value(row.cells[column.name]))] for column in self.columns]
        cells[0] = self._remarked(cells[0], row, path)
        return cells

    def _value(self, value: tree.Expr) -> Text:
        if isinstance(value, tree.Literal) and value.type is types.TEXT:
            return [value.value]
        return self.phrases.text(value)

    def _result(self, row: Row) -> list[Item]:
        text: Text = self._value(row.cells["text"]) if "text" in row.cells else [row.entry.text]
        if row.entry.title:
            text = [f"{row.entry.title}{': ' * bool(plain(text))}", *text]
        return [Item(text, procedure(self.phrases, row.steps))]

    def _remarked(self, cell: list[Item], row: Row, path: Path) -> list[Item]:
        at = ("tables", self.table.entry.name, "rows", *(arm.entry.name for arm in path))
        notes = self.phrases.names.part_notes(row.entry, *at)
        cell = cell + [Item([row.entry.description])] * bool(row.entry.description)
        return [*cell[:-1], cell[-1]._replace(notes=notes)]

    def _crossed(self) -> Grid | None:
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
            lines.append(Line(" / ".join(keys + ["any"] * (len(down) - len(lead))), cells))
        corner = joined(map(self._key_heading, down), " / ")
        caption: Text = ["Across the top: ", *self._key_heading(last), ". ", *self._caption()]
        labels: list[Text] = [[label] for label in across]
        return Grid([corner, *labels], lines, caption)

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
            members = key.type.members if isinstance(key.type, types.EnumType) else ("no", "yes")
            across = {capitalised(words(m)): (Band(at, at),) for at, m in enumerate(members)}
        return across if len(across) <= _WIDEST_GRID else {}

    def _square(self, rows: list[tuple[Row, Path]], bands: tuple[Band, ...] | None) -> list[Item]:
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
            items.append(Item([label, *self._value(row.cells[column.name])]))
        return items

"""Tables, profiles and rosters as rows of cells, and the texts that a change to a cell gives."""

import csv
import io
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from scathe.diagnostics import ScatheError, Source, Span, problem
from scathe.editor.texts import Texts, file_of
from scathe.editor.writing.csv_edits import Sheet, is_sheet
from scathe.editor.writing.revision import Keys, entries_of, revised
from scathe.editor.writing.yaml_edits import Renamed, tree_of
from scathe.loading.long_form import bare_column, column_names, holds_rows, key_count
from scathe.loading.rosters.cells import READERS, folded
from scathe.loading.rosters.cells import name_of as name_of
from scathe.loading.yaml_text.writer import flow
from scathe.model.ruleset import PROSE, Ruleset
from scathe.model.written import Mapping, Written, inline, plain
from scathe.support import limits
from scathe.support.wording import capitalised, plural, shortened, spoken, suggest
from scathe.syntax.bands import parse_bands
from scathe.syntax.nodes import Mistake

Filled = dict[int, str]  # a row's new cells, by column


class GridColumn(NamedTuple):
    """The first of a grid names its rows. `kind` is a type, `prose`, or `items` for a list."""

    key: str
    title: str
    kind: str = ""
    default: str = ""


class GridRow(NamedTuple):
    cells: list[str]
    span: Span
    under: Keys = ()  # in a table with several keys, the earlier ones


class CellGrid(ABC):
    """Rows are counted from 0, and one past the last is a new one."""

    def __init__(self, ruleset: Ruleset, columns: list[GridColumn], rows: list[GridRow]) -> None:
        self.ruleset, self.columns, self.rows = ruleset, columns, rows

    @abstractmethod
    def fill(self, row: int, filled: list[Filled]) -> Texts:
        """From this row down."""

    @abstractmethod
    def remove(self, row: int) -> Texts: ...

    def paste(self, row: int, column: int, text: str) -> Texts:
        """As a spreadsheet copies cells. Headings, if they came too, say where each column goes."""
        lines = csv.reader(io.StringIO(text), "excel-tab")
        try:
            block = [[cell.strip() for cell in line] for line in lines if "".join(line).strip()]
        except csv.Error as error:
            raise problem("table-format", f"those cells cannot be read: {error}") from None
        if sum(map(len, block)) > limits.TABLE_CELLS:
            message = f"that is more than the limit of {limits.TABLE_CELLS:,} cells"
            raise problem("limit", message, None, "paste fewer rows")
        width = max((at + 1 for line in block for at, cell in enumerate(line) if cell), default=0)
        places = list(range(column, column + width))
        if block[1:] and self._are_headings(block[0][:width], column):
            places = [self._column_called(name, at) for at, name in enumerate(block.pop(0)[:width])]
        elif column + width > len(self.columns):
            room = plural(len(self.columns) - column, "column")
            message = f"{width} columns were pasted, where there is room for {room}"
            raise problem("shape", message, None, "paste further left, or copy fewer columns")
        return self.fill(row, [dict(zip(places, line, strict=False)) for line in block])

    def _spellings(self) -> dict[str, int]:
        columns = reversed(list(enumerate(self.columns)))
        return {folded(name): at for at, each in columns for name in (each.key, each.title) if name}

    def _are_headings(self, cells: list[str], column: int) -> bool:
        known = self._spellings()
        return sum(folded(cell) in known for cell in cells) * 2 >= len(cells)

    def _column_called(self, heading: str, at: int) -> int:
        if (found := self._spellings().get(folded(heading))) is not None or at == 0:
            return found or 0
        fix = suggest(heading, [each.title for each in self.columns], "leave that column out")
        raise problem("unknown-name", f"no column is called '{shortened(heading)}'", None, fix)

    def _filled_in(self, values: dict[str, Any], filled: Filled) -> dict[str, Any]:
        """An emptied cell takes its default."""
        values = dict(values)
        for column, text in ((self.columns[at], text) for at, text in filled.items() if at):
            if not text:
                values.pop(column.key, None)
            elif text != _shown(values.get(column.key), column):
                values[column.key] = _read(text, column)
        return values


class TableGrid(CellGrid):
    def __init__(self, ruleset: Ruleset, name: str) -> None:
        table = entries_of(ruleset, "tables")[name].value.as_mapping()
        self.name, self._table = name, table
        slots = {key.text: slot.as_mapping() for key, slot in table.pairs_of("columns")}
        picker = table.get("roll") or (table.get("key") or table).as_items()[-1]
        own = [_column(key, slots.get(key, table.without(*PROSE))) for key in column_names(table)]
        text = [GridColumn("text", "Result", "prose")] * ("text" not in slots)
        said = text + own if bare_column(table) == "text" else own + text
        steps = GridColumn("do", "Steps", "items")
        columns = [GridColumn("", shortened(inline(picker))), *said, steps]
        rows = list(self._rows(table.get("rows"), (), columns))
        super().__init__(ruleset, columns, rows)

    def _rows(
        self, rows: Written | None, under: Keys, columns: list[GridColumn]
    ) -> Iterator[GridRow]:
        left, names = key_count(self._table) - 1 - len(under), column_names(self._table)
        for name, (key, value) in rows.as_mapping().pairs.items() if rows else ():
            if holds_rows(value.as_mapping(), left, names):
                yield from self._rows(value, (*under, name), columns)
            else:
                yield GridRow(_cells(name, value.as_mapping(), columns), key.span, under)

    def _are_headings(self, cells: list[str], column: int) -> bool:
        is_banded = column == 0 and any(_lowest(row.cells[0]) is not None for row in self.rows)
        if is_banded and cells[0] != "else":
            return _lowest(cells[0]) is None
        return super()._are_headings(cells, column)

    def _column_called(self, heading: str, at: int) -> int:
        """Books have many words for what a row says."""
        if at == 1 and folded(heading) not in self._spellings():
            return [each.key for each in self.columns].index(bare_column(self._table))
        return super()._column_called(heading, at)

    def fill(self, row: int, filled: list[Filled]) -> Texts:
        table: Any = plain(self._table)
        groups: dict[Keys, list[tuple[str, Any]]] = {}
        for at, cells in enumerate(filled, row):
            under = self.rows[min(at, len(self.rows) - 1)].under if self.rows else ()
            pairs = groups.setdefault(under, list(_rows_under(table, under).items()))
            if at < len(self.rows):
                old = self.rows[at].cells[0]
                place = list(_rows_under(table, under)).index(old)  # new rows are put in last
                key = Renamed(cells[0], old) if cells.get(0, old) != old else old
                pairs[place] = key, self._filled_in(pairs[place][1], cells)
            else:
                key = cells.get(0, "")
                pairs.insert(_place_for(key, pairs), (key, self._filled_in({}, cells)))
            if not key:
                fix = "fill in its first cell, as in 7 or 3-4"
                raise problem("missing-key", "a row needs to say when it comes up", None, fix)
        for under, pairs in groups.items():
            (rows := _rows_under(table, under)).clear()
            for key, value in pairs:
                if key in rows:
                    message = f"there would be two rows for '{shortened(key)}'"
                    fix = "change or remove the other first"
                    raise problem("duplicate-key", message, None, fix)
                rows[key] = value
        return revised(self.ruleset, {("tables", self.name): table})

    def remove(self, row: int) -> Texts:
        table: Any = plain(self._table)
        if len(rows := _rows_under(table, self.rows[row].under)) == 1:
            raise problem("shape", "this is the only row", None, "add another first")
        del rows[self.rows[row].cells[0]]
        return revised(self.ruleset, {("tables", self.name): table})


def _rows_under(table: dict[str, Any], under: Keys) -> dict[str, Any]:
    rows: dict[str, Any] = table.setdefault("rows", {})
    for key in under:
        rows = rows[key]
    return rows


def _lowest(key: str) -> float | None:
    with suppress(Mistake):
        return min(band.least for band in parse_bands(key))
    return None


def _place_for(key: str, pairs: list[tuple[str, Any]]) -> int:
    """In the order of the bands, and ahead of `else`."""
    at, low = len(pairs), _lowest(key)
    while at and (
        pairs[at - 1][0] == "else"
        or (low is not None and (other := _lowest(pairs[at - 1][0])) is not None and other > low)
    ):
        at -= 1
    return at


class ProfileGrid(CellGrid):
    """Rows that are pasted with their names go by those, wherever they are pasted."""

    def __init__(self, ruleset: Ruleset, names: list[str]) -> None:
        self._profiles = entries_of(ruleset, "profiles")
        shown = {name: self._profiles[name] for name in names}
        used = {key for pair in shown.values() for key in pair.value.as_mapping().pairs}
        fields = entries_of(ruleset, "sheet")
        columns = [GridColumn("", "Name")]
        columns += [_column(name, pair.value.as_mapping()) for name, pair in fields.items()]
        columns.sort(key=lambda each: bool(each.key) and each.key not in used)
        for key in dict.fromkeys(("like", "conditions", *sorted(used))):
            if key not in fields:
                kind = "prose" if key in PROSE else "items" if key == "conditions" else ""
                columns.append(GridColumn(key, capitalised(spoken(key)), kind))
        rows = [
            GridRow(_cells(k, p.value.as_mapping(), columns), p.key.span) for k, p in shown.items()
        ]
        super().__init__(ruleset, columns, rows)

    def fill(self, row: int, filled: list[Filled]) -> Texts:
        changed: dict[str, Any] = {}
        for at, cells in enumerate(filled, row):
            name = self.rows[at].cells[0] if at < len(self.rows) else ""
            if (name := cells.get(0, name)) not in self._profiles and not (name := name_of(name)):
                fix = "fill in its first cell"
                raise problem("bad-name", "a new profile needs a name", None, fix)
            old = plain(self._profiles[name].value) if name in self._profiles else {}
            changed[name] = self._filled_in(changed.get(name, old), cells)
        return revised(self.ruleset, {("profiles", k): each for k, each in changed.items()})

    def remove(self, row: int) -> Texts:
        return revised(self.ruleset, {("profiles", self.rows[row].cells[0]): None})


class SheetGrid(CellGrid):
    def __init__(self, ruleset: Ruleset, source: Source) -> None:
        self.source, listing = source, Sheet(source).listing
        columns = [GridColumn(each.text, each.text) for each in listing.headings]
        rows = [
            GridRow([_shown(c.text, columns[0]) for c in row.cells], row.cells[0].span)
            for row in listing.rows
        ]
        super().__init__(ruleset, columns, rows)

    def profile_at(self, row: GridRow, column: int) -> str:
        """The profile that this cell names, if it is the row's own name."""
        found = self.ruleset.profiles.get(name := name_of(row.cells[column]))
        return name if found and found.span.line == row.span.line else ""

    def named(self, row: int, column: int, typed: str, renamed: Texts) -> Texts:
        """The texts of a rename, with the row's own cell as it was typed."""
        own = next((each for each in renamed if file_of(each) == file_of(self.source)), self.source)
        (sheet := Sheet(Source(own.name, renamed.get(own, own.text)))).set(row, column, typed)
        return renamed | {own: sheet.text()}

    def fill(self, row: int, filled: list[Filled]) -> Texts:
        sheet = Sheet(self.source)
        for at, cells in enumerate(filled, row):
            for column, text in cells.items():
                sheet.set(at, column, text)
        return {self.source: sheet.text()}

    def remove(self, row: int) -> Texts:
        (sheet := Sheet(self.source)).remove(row)
        return {self.source: sheet.text()}


def grid_titles(ruleset: Ruleset) -> dict[str, str]:
    """By each grid's name, which is `profiles` or an entry's path."""
    rosters = {f"rosters.{k}": each.label for k, each in ruleset.rosters.items() if each.rows}
    tables = {
        f"tables.{name}": ruleset.tables[name].label if name in ruleset.tables else name
        for name in entries_of(ruleset, "tables")
    }
    return rosters | tables | ({"profiles": "Profiles"} if entries_of(ruleset, "sheet") else {})


def grid_of(ruleset: Ruleset, name: str) -> CellGrid:
    section, _, entry = name.partition(".")
    if section == "tables":
        return TableGrid(ruleset, entry)
    if section == "profiles":
        listed = {row.text for roster in ruleset.rosters.values() for row in roster.rows}
        return ProfileGrid(ruleset, [k for k in entries_of(ruleset, section) if k not in listed])
    rows = ruleset.rosters[entry].rows
    if (source := rows[0].span.source) in ruleset.layers[-1].sources and is_sheet(source):
        return SheetGrid(ruleset, source)
    return ProfileGrid(ruleset, [row.text for row in rows])


def _column(name: str, slot: Mapping) -> GridColumn:
    title, kind, default = (
        inline(v) if (v := slot.get(k)) else "" for k in ("title", "type", "default")
    )
    return GridColumn(
        name, title or capitalised(spoken(name)), "prose" if kind == "text" else kind, default
    )


def _cells(name: str, values: Mapping, columns: list[GridColumn]) -> list[str]:
    cells = ((values.get(each.key), each) for each in columns[1:])
    return [name, *(_shown(value and plain(value), column) for value, column in cells)]


def _shown(value: Any, column: GridColumn) -> str:
    if value is None or isinstance(value, str):
        return " ".join((value or "").split())
    if column.kind == "items" and isinstance(value, list):
        # Between brackets, a step with one key needs no braces.
        items = ((flow(each), isinstance(each, dict) and len(each) == 1) for each in value)
        return ", ".join(text[1:-1] if is_pair else text for text, is_pair in items)
    return flow(value)


def _read(text: str, column: GridColumn) -> Any:
    is_list = column.kind == "items" and not (column.key == "conditions" and text[0] == "{")
    if column.kind == "prose" or not (is_list or text[0] in "[{"):
        # A spreadsheet's `+5` or `45%` is read as in a roster. Anything else is an expression.
        is_figure = column.kind in READERS and not set(text) & set("(*")
        return (is_figure and READERS[column.kind](text)) or text
    try:
        return tree_of(Source("<cell>", f"[{text}]" if is_list else text))
    except ScatheError as error:
        first = error.diagnostics[0]
        raise problem(first.code, first.message, None, first.fix) from None

"""Datasworn's oracles, truths and denizen matrices, wherever they lie in a package."""

import re

from scathe.model.written import Scalar
from scathe.support.wording import capitalised, spoken
from scathe.syntax.bands import Band
from scathe.tables.formats.file import File, NestedMapping
from scathe.tables.formats.values import Value
from scathe.tables.grids import Grid, Lead, note
from scathe.tables.notation.markup import from_markdown

# Each column, under the keys that it has had.
_COLUMNS = (
    ("text", "result", "summary", "name", "description", "npc"),
    ("text2", "detail"),
    ("text3",),
    ("frequency",),
)
_WHOLE_TABLES = ("rows", "table", "denizens", "options")
_PIECES = ("features", "dangers")


def recognises(file: File) -> bool:
    return any(_lists(record.value, _WHOLE_TABLES + _PIECES) for record in file.records)


def read(file: File) -> list[Grid]:
    pieces = [rows for record in file.records for rows in _lists(record.value, _PIECES)]
    if pieces:
        message = (
            f"{len(pieces)} of the lists of features and dangers are passed over,"
            " because each is only a theme's or a domain's part of a table"
        )
        file.problems.add(note("no-table", message, pieces[0].span, ""))
    return [
        _grid(record, rows)
        for record in file.records
        for rows in _lists(record.value, _WHOLE_TABLES)
    ]


def _lists(owner: Value, keys: tuple[str, ...]) -> list[Value]:
    return [
        value
        for key, value in owner.fields.items()
        if (key in keys or ("dice" in owner.fields and key not in _PIECES and keys != _PIECES))
        and any(map(band_of, value.items))
    ]


def band_of(row: Value) -> Scalar | None:
    """The band of a record that gives its lowest and highest roll."""
    holder = row["roll"] if row["roll"].fields else row
    low = holder.first("min", "floor", "exact", "max", "ceiling")
    high = holder.first("max", "ceiling", "exact", "min", "floor")
    span = low.span.through(high.span)
    return Scalar(str(Band(low.whole(), high.whole())), span) if low.text else None


def _grid(record: NestedMapping, rows: Value) -> Grid:
    oracle = record.value
    columns = [keys for keys in _COLUMNS if any(row.first(*keys).text for row in rows.items)]
    lines, unrolled = [], []
    for row in rows.items:
        cells = [_words(row, keys) for keys in columns]
        if band := band_of(row):
            lines.append([band, *cells])
        elif cells:
            unrolled.append(cells[0].text)  # a subheading, or a row that is never rolled
    # Where several oracles are printed as one table, the labels are their collection's.
    owners = [oracle, *reversed(record.parents[-2:])]
    labels = next((o["column_labels"] for o in owners if o["column_labels"].fields), oracle[""])
    headers = [
        Scalar(labels.first(*keys).text or "Frequency" * ("frequency" in keys), oracle.span)
        for keys in columns
    ]
    description = from_markdown(oracle["summary"].cell).text
    if unrolled:
        description = f"{description}\nNever rolled: {'; '.join(unrolled)}".strip()
    dice = oracle["dice"].cell if oracle["dice"].text else Scalar("d100", rows.span)  # its default
    grid = [[dice, *headers], *lines]
    return Grid(grid, Lead(record.names), tool="Datasworn", description=description)


def _words(row: Value, keys: tuple[str, ...]) -> Scalar:
    value = row.first(*keys)
    if value is row.fields.get("npc") or "frequency" in keys:  # an id, such as npc:delve/a/b_c
        return Scalar(capitalised(spoken(re.split("[/:]", value.text)[-1])), value.span)
    return from_markdown(value.cell)

"""Any other JSON: a list of records with a roll or a weight, or a mapping from bands."""

from collections.abc import Iterator

from scathe.model.written import Scalar
from scathe.support import limits
from scathe.tables.formats.file import File
from scathe.tables.formats.values import Value
from scathe.tables.grids import Cells, Grid, Lead, within
from scathe.tables.notation import keywords
from scathe.tables.notation.labels import band_in, is_range
from scathe.tables.notation.rolls import DIE


def recognises(file: File) -> bool:
    return bool(file.documents)


def read(file: File) -> Iterator[Grid]:
    for document in file.documents:
        if rows := _rows(document):
            yield Grid(rows)
    for record in file.records:
        owner = record.value
        dice = owner.first("dice", "die", "roll", "formula")
        for key, value in owner.fields.items():
            if rows := _rows(value):
                title = owner.first("name", "title").text or key
                title += f" ({dice.text})" if DIE.match(dice.text) else ""
                yield Grid(rows, Lead((Scalar(title, dice.span),)))


def _rows(value: Value) -> list[Cells]:
    if all(map(band_in, value.fields)) and any(map(is_range, value.fields)):
        return [
            [Scalar(band, row.span), *map(_cell, row.members or [row])]
            for band, row in value.fields.items()
        ]
    records = value.members
    if len(records) < 2 or not all(record.fields for record in records):
        return []
    keys = list(dict.fromkeys(key for record in records for key in record.fields))
    if not any(_is_numbered(key, records) for key in keys[: limits.TABLE_COLUMNS]):
        return []
    within(len(keys) * len(records), limits.TABLE_CELLS, "cells", value.span)
    header = [Scalar("Roll" if key == "range" else key, value.span) for key in keys]
    return [header, *([_cell(record[key]) for key in keys] for record in records)]


def _is_numbered(key: str, records: tuple[Value, ...]) -> bool:
    words = (keywords.ROLL, keywords.LOW, keywords.WEIGHT, DIE)
    if key != "range" and not any(word.match(key) for word in words):
        return False
    numbered = sum(any(map(str.isdigit, _cell(record[key]).text[:12])) for record in records)
    return numbered * 2 > len(records)


def _cell(value: Value) -> Scalar:
    """A list or a mapping is shown as its texts, and two numbers as a range."""
    texts = [member.text for member in value.members if member.text]
    between = " to " if len(texts) == 2 and all(map(band_in, texts)) else ", "
    return Scalar(value.text or between.join(texts), value.span)

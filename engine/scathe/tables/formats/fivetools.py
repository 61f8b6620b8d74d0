"""The tables of 5etools and its homebrew, wherever they lie in a file."""

import re

from scathe.model.written import Scalar
from scathe.tables.formats.datasworn import band_of
from scathe.tables.formats.file import File, NestedMapping
from scathe.tables.formats.values import Value
from scathe.tables.grids import Cells, Grid, Lead, Spanning, span_count, spread

_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_DEEPEST_TAG = 5
# Which part of a tag is shown. For a link to an entry it is the third: {@item name|source|shown}.
_SHOWN = {"dice": 1, "damage": 1, "d20": 1, "hit": 1, "dc": 1, "chance": 1, "deity": 3}
_SHOWN |= dict.fromkeys(("filter", "link", "book", "adventure", "footnote", "5etools", "color"), 0)
_FORMS = {"dc": "DC {}", "chance": "{} percent"}


def recognises(file: File) -> bool:
    return any(_is_printed(each.value) or _is_encounter(each.value) for each in file.records)


def read(file: File) -> list[Grid]:
    grids = []
    for record in file.records:
        table = record.value
        if _is_printed(table):
            labels = table["collabelrows"].items or (table["collabels"],)
            rows = [row.items or row["row"].items for row in (*labels, *table["rows"].items)]
            cells = [[Spanning(_cell(c), span_count(c["width"].text)) for c in row] for row in rows]
            grids.append(Grid(spread(cells), _lead(record)))
        elif _is_encounter(table):
            dice = table.first("diceexpression", "dicetype")
            header = Scalar(f"d{dice.text}" if dice.text.isdecimal() else dice.text, dice.span)
            lines: list[Cells] = [[header, Scalar("Result", dice.span)]]
            lines += [[band_of(r) or r[""].cell, _cell(r["result"])] for r in table["table"].items]
            grids.append(Grid(lines, _lead(record)))
    return grids


def _is_printed(table: Value) -> bool:
    marked = table["type"].text == "table" or {"collabels", "collabelrows"} & table.fields.keys()
    return bool(marked) and any(row.items or row["row"].items for row in table["rows"].items)


def _is_encounter(table: Value) -> bool:
    return bool(table.first("diceexpression", "dicetype").text and table["table"].items)


def _lead(record: NestedMapping) -> Lead:
    title = _cell(record.value.first("caption", "option"))
    names = (*record.names, title) if title.text else record.names
    return Lead(names, tuple(map(_cell, record.value["intro"].items)))


def _cell(value: Value) -> Scalar:
    if value["roll"].fields and (band := band_of(value)):
        return band
    return Scalar(_words(value), value.span)


def _words(entry: Value) -> str:
    """An entry is a text with tags in it, or holds further entries."""
    inner = entry.items or [entry.fields.get(key) for key in ("name", "entry", "entries", "items")]
    text = entry.text
    for _ in range(_DEEPEST_TAG):
        text = _TAG.sub(_shown, text)
    return text or "\n".join(filter(None, (_words(each) for each in inner if each)))


def _shown(tag: re.Match[str]) -> str:
    parts, place = tag[2].split("|"), _SHOWN.get(tag[1], 2)
    if 0 < place < len(parts) and parts[place]:
        return parts[place]
    return _FORMS.get(tag[1], "{}").format(parts[0])

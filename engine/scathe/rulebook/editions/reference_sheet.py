"""What is looked up most in play: conditions, brief tables and numbers. Nothing is abridged."""

from collections.abc import Iterable, Sequence
from math import ceil

from scathe.rulebook import document
from scathe.rulebook.document import Block, Bullets, Chapter, Item, Lookup, PrintedTable, Section
from scathe.rulebook.text import Styled, Text, plain

# What the stylesheet's three columns hold on A4 and on Letter, less a margin for wide fonts.
_LINES = 156
_LINES_IN_LARGE_TYPE = 100
_LINES_IN_WHOLE_LISTS = 50  # so few fit however the lists fall into columns
_LINE_LENGTH = 34
_HEADING_LINES = 3

Entries = list[tuple[str, str]]


def reference_sheet(
    conditions: Sequence[Section], tables: Iterable[Section], numbers: Entries
) -> Chapter:
    """Every condition and number, and then each table that the first page has room for."""
    held = [_condition(each) for each in conditions]
    used = _height(map(_flat, held)) + _height(map(" ".join, numbers))
    lists: list[tuple[str, Block]] = [("Conditions at a glance", Bullets(held))] * bool(held)
    for table in tables:
        grid = next(block for block in table.blocks if isinstance(block, PrintedTable))
        if (rows := _rows(grid)) and used + (height := _height(map(" ".join, rows))) <= _LINES:
            used += height
            lists.append((f"{table.title} ({plain(grid.header[0])})", Lookup(rows)))
    lists += [("Numbers", Lookup(numbers))] * bool(numbers)
    sections = [Section(f"reference-{at}", title, [body]) for at, (title, body) in enumerate(lists)]
    role = "sheet" + " roomy" * (used <= _LINES_IN_LARGE_TYPE)
    role += " sparse" * (used <= _LINES_IN_WHOLE_LISTS)
    return Chapter("Reference sheet", sections=sections, role=role)


def _condition(section: Section) -> Item:
    text: Text = [Styled("strong", f"{section.title}:")]
    parts: list[Item] = []
    for block in section.blocks:
        match block:
            case document.Paragraph():
                text += [" ", *block.text]
            case Bullets():
                parts += block.items
            case document.Facts():
                parts += (_labelled(*part) for part in block.parts)
    return Item(text, parts)


def _labelled(label: str, items: Sequence[Item]) -> Item:
    first, *rest = items
    return Item([label, ":"], items) if rest else first._replace(text=[label, ": ", *first.text])


def _rows(grid: PrintedTable) -> Entries:
    """None, unless each row is one cell that can be read as a line."""
    items = [item for line in grid.lines for cell in line.cells for item in cell]
    if len(grid.header) != 2 or any(step.children for item in items for step in item.children):
        return []
    return [(line.key, " ".join(map(_flat, line.cells[0]))) for line in grid.lines]


def _flat(item: Item) -> str:
    return " ".join([plain(item.text), *map(_flat, item.children)]).strip()


def _height(entries: Iterable[str]) -> int:
    lines = sum(ceil((len(entry) + 1) / _LINE_LENGTH) for entry in entries)
    return lines and lines + _HEADING_LINES

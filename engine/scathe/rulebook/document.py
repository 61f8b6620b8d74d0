"""A rulebook as a tree of blocks. Every format is rendered from it, so none can drift."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from scathe.rulebook.text import Styled, Text, sentence


class Note(NamedTuple):
    """A remark on a rule. Its kind is `assumed` or `house`."""

    kind: str
    label: str
    text: Text


class Item(NamedTuple):
    text: Text
    children: Sequence[Item] = ()
    notes: Sequence[Note] = ()


class Paragraph(NamedTuple):
    text: Text
    role: str = ""


class Bullets(NamedTuple):
    items: Sequence[Item]


class Facts(NamedTuple):
    """Labelled parts of a rule, such as how a condition starts."""

    parts: Sequence[tuple[str, Sequence[Item]]]


class PrintedRow(NamedTuple):
    key: str
    cells: Sequence[Sequence[Item]]
    chance: Fraction | None = None


class PrintedTable(NamedTuple):
    """A table. `dice` is its roll in the form that a bare table's header takes."""

    header: Sequence[Text]
    lines: Sequence[PrintedRow]
    caption: Text
    dice: str = ""

    @property
    def has_chances(self) -> bool:
        return any(line.chance is not None for line in self.lines)


class Headword(NamedTuple):
    anchor: str
    title: str
    item: Item


class Glossary(NamedTuple):
    """Entries too small for a heading each."""

    definitions: Sequence[Headword]


class Lookup(NamedTuple):
    """Keys and a few words for each, set as tightly as they can be read."""

    entries: Sequence[tuple[str, str]]


Block = Paragraph | Note | Bullets | Facts | PrintedTable | Glossary | Lookup


class Section(NamedTuple):
    anchor: str
    title: str
    blocks: Sequence[Block]
    aside: str = ""  # a few words beside the title


class Chapter(NamedTuple):
    title: str
    blocks: Sequence[Block] = ()
    sections: Sequence[Section] = ()
    role: str = ""

    @property
    def anchor(self) -> str:
        return f"chapter-{self.title.lower().replace(' ', '-')}"


class Book(NamedTuple):
    title: str
    edition: str
    blocks: Sequence[Block]
    chapters: Sequence[Chapter]


def anchor(section: str, name: str) -> str:
    return f"rule-{section}-{name}"


def targets(part: object) -> Iterator[str]:
    """Where the links in any part of a book lead."""
    if isinstance(part, Styled):
        yield from filter(None, [part.target])
    elif isinstance(part, tuple | list):
        for inner in part:
            yield from targets(inner)


def lines(*texts: Text) -> list[Item]:
    return [Item(sentence(text)) for text in texts if text]


def facts(*parts: tuple[str, Sequence[Item]]) -> list[Facts]:
    """Nothing, if every part is empty."""
    kept = [(label, items) for label, items in parts if items]
    return [Facts(kept)] if kept else []


def paragraphs(prose: str, role: str = "") -> list[Paragraph]:
    parts = filter(None, map(str.strip, prose.split("\n\n")))
    return [Paragraph(_with_code(part), role) for part in parts]


def _with_code(prose: str) -> Text:
    """A name or a command between backticks is set as code."""
    pieces = re.split(r"(?<![`\\])`(\w[\w =.-]*)`(?!`)", prose)
    return [Styled("code", piece) if at % 2 else piece for at, piece in enumerate(pieces)]

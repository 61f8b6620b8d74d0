"""A rulebook as Markdown. Only the game's own tables are drawn as tables."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from scathe.rulebook import document
from scathe.rulebook.document import Block, Book, Item, Note, PrintedTable
from scathe.rulebook.text import Styled, Text, plain, runs
from scathe.support.wording import capitalised, percent, printable
from scathe.tables.notation.markup import to_markdown

_MARKS = {"name": "*", "strong": "**", "code": "`"}
# What would begin a heading, a list, a quotation or a rule, were it first on a line.
_OPENER = re.compile(r"^(\d*)([#>=]|-(?=-)|[-+*](?=\s|$)|(?<=\d)[.)](?=\s|$))")


def render(book: Book) -> str:
    return printable("\n\n".join(_Renderer(book).parts()) + "\n")


def _escaped(text: str) -> str:
    return to_markdown(re.sub(r"\s+", " ", text))


def _line(markdown: str) -> str:
    return _OPENER.sub(r"\1\\\2", markdown.strip())


def _heading(level: int, title: str) -> str:
    return f"{'#' * level} " + _escaped(title).strip().replace("#", "\\#")


def _slugs(book: Book) -> dict[str, str]:
    """Where each entry is, as renderers name headings. A glossary's entries share its heading."""
    seen: Counter[str] = Counter()

    def slug(title: str) -> str:
        name = re.sub(r"[^\w -]", "", " ".join(title.lower().split())).replace(" ", "-")
        seen[name] += 1
        return name if seen[name] == 1 else f"{name}-{seen[name] - 1}"

    slugs = {"": slug(book.title)}
    for chapter in book.chapters:
        slugs[chapter.anchor] = slug(chapter.title)
        for block in chapter.blocks:
            if isinstance(block, document.Glossary):
                slugs |= {each.anchor: slugs[chapter.anchor] for each in block.definitions}
        slugs |= {section.anchor: slug(section.title) for section in chapter.sections}
    return slugs


class _Renderer:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.slugs = _slugs(book)

    def parts(self) -> Iterator[str]:
        book = self.book
        yield _heading(1, book.title)
        yield from self._blocks(book.blocks)
        links = (self._styled(Styled("link", each.title, each.anchor)) for each in book.chapters)
        yield " · ".join(links)
        for chapter in book.chapters:
            yield _heading(2, chapter.title)
            yield from self._blocks(chapter.blocks)
            for section in chapter.sections:
                yield _heading(3, section.title)
                if section.aside:
                    yield self._styled(Styled("name", capitalised(section.aside)))
                yield from self._blocks(section.blocks)

    def _blocks(self, blocks: Iterable[Block]) -> Iterator[str]:
        after_facts = False
        for block in blocks:
            match block:
                case document.Paragraph(text):
                    yield _line(self._text(text))
                case Note():
                    yield f"> {self._note(block)}"
                case PrintedTable():
                    yield from self._grid(block)
                case document.Facts(parts):
                    yield from (line for part in parts for line in self._fact(*part))
                case document.Bullets(items):
                    # Two lists with nothing between them would run together.
                    yield "**Steps:**\n\n" * after_facts + self._list(items)
                case document.Glossary(definitions):
                    yield self._list([_titled(each.title, each.item) for each in definitions])
                case document.Lookup(entries):
                    yield self._list([_titled(key, Item([words])) for key, words in entries])
                case _:
                    assert_never(block)
            after_facts = isinstance(block, document.Facts)

    def _fact(self, label: str, items: Sequence[Item]) -> Iterator[str]:
        first, *others = items
        if others or first.children or first.notes:
            yield from (f"**{label}:**", self._list(items))
        else:
            yield f"**{label}:** {self._text(first.text)}"

    def _text(self, text: Text) -> str:
        """Neighbouring words are escaped together, since markup could straddle them."""
        parts, pending = [], ""
        for run in runs(text):
            if run.style not in ("link", *_MARKS):
                pending += run.text
                continue
            before = _escaped(pending)
            parts += [re.sub(r"!$", r"\\!", before), self._styled(run)]
            pending = ""
        return "".join([*parts, _escaped(pending)])

    def _styled(self, run: Styled) -> str:
        words = run.text if run.style == "code" else _escaped(run.text).strip()
        if run.target:
            return f"[{words}](#{self.slugs[run.target]})"
        return f"{_MARKS[run.style]}{words}{_MARKS[run.style]}"

    def _note(self, note: Note) -> str:
        return f"**{note.label}.** {self._text(note.text)}".strip()

    def _list(self, items: Sequence[Item], indent: str = "") -> str:
        lines = []
        for item in items:
            lines.append(f"{indent}- {_line(self._text(item.text))}")
            if item.children:
                lines.append(self._list(item.children, indent + "  "))
            lines += [f"{indent}  - {self._note(note)}" for note in item.notes]
        return "\n".join(lines)

    def _cell(self, items: Sequence[Item], depth: int = 0) -> str:
        """A cell cannot hold a list, so marks show how far in a step is under the row's own."""
        lines = []
        for item in items:
            lines.append("› " * (depth - 1) + self._text(item.text).strip())
            lines += [self._cell(item.children, depth + 1), *map(self._note, item.notes)]
        return "<br>".join(filter(None, lines))

    def _grid(self, grid: PrintedTable) -> Iterator[str]:
        header = [_escaped(plain(cell)) for cell in grid.header]
        rows = [[_escaped(grid.dice) or header[0], *header[1:], *["Chance"] * grid.has_chances]]
        rows.append(["---"] * len(rows[0]))
        for line in grid.lines:
            chance = [] if line.chance is None else [_escaped(percent(line.chance))]
            rows.append([_escaped(line.key), *map(self._cell, line.cells), *chance])
        yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
        if plain(grid.caption):
            yield _line(self._text(grid.caption))


def _titled(title: str, item: Item) -> Item:
    return item._replace(text=[Styled("strong", title), ": ", *item.text])

"""A rulebook as HTML with no scripts and no inline styles."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape
from typing import assert_never

from scathe.rulebook import document
from scathe.rulebook.document import Block, Book, Chapter, Item, Note, PrintedTable, Section
from scathe.rulebook.text import Styled, Text, plain, runs
from scathe.support.wording import percent, printable

_TAGS = {"name": ("<i>", "</i>"), "strong": ("<b>", "</b>"), "code": ("<code>", "</code>")}
_TAGS["value"] = '<span class="value">', "</span>"
_LEAST_FULL_BAR = Fraction(1, 3)  # so that a table of long shots does not draw them as sure
_WIDEST_NARROW = 12  # a column of short values is kept on one line


def render(book: Book) -> str:
    front = f"<header><h1>{escape(book.title)}</h1>{_blocks(book.blocks)}</header>"
    chapters = "\n".join(map(_chapter, book.chapters))
    return printable(
        f'<article class="rulebook" data-edition="{book.edition}">\n{front}\n{_contents(book)}\n'
        f'<div class="chapters">\n{chapters}\n</div>\n</article>\n'
    )


def page(book: Book, css: str) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{printable(escape(book.title))}</title>\n<style>\n{css}</style>\n</head>\n"
        f'<body class="handout">\n{render(book)}</body>\n</html>\n'
    )


def _link(anchor: str, title: str) -> str:
    return f'<a href="#{escape(anchor)}">{escape(title)}</a>'


def _contents(book: Book) -> str:
    def links(places: Iterable[Chapter | Section]) -> str:
        return f"<ul>{' '.join(f'<li>{_link(p.anchor, p.title)}</li>' for p in places)}</ul>"

    if book.edition == "player":
        return f'<nav class="contents" aria-label="Contents">{links(book.chapters)}</nav>'
    lines = [
        f"<li>{_link(chapter.anchor, chapter.title)}{links(chapter.sections)}</li>"
        for chapter in book.chapters
        if chapter.sections
    ]
    if glossaries := [chapter for chapter in book.chapters if not chapter.sections]:
        lines.append(f"<li>{_link(glossaries[0].anchor, 'Reference')}{links(glossaries)}</li>")
    return f'<nav class="contents" aria-label="Contents"><ol>{"".join(lines)}</ol></nav>'


def _chapter(chapter: Chapter) -> str:
    classes = f"chapter {chapter.role}".strip()
    sections = "".join(
        f'\n<section class="entry" id="{escape(section.anchor)}">'
        f"<h3>{escape(section.title)}{_aside(section)}</h3>{_blocks(section.blocks)}</section>"
        for section in chapter.sections
    )
    return (
        f'<section class="{classes}" id="{escape(chapter.anchor)}"><h2>{escape(chapter.title)}</h2>'
        f'{_blocks(chapter.blocks)}<div class="entries">{sections}</div></section>'
    )


def _aside(section: Section) -> str:
    return section.aside and f" <small>{escape(section.aside)}</small>"


def _blocks(blocks: Iterable[Block]) -> str:
    return "".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case document.Paragraph(text, role):
            return f'<p class="{role}">{_text(text)}</p>' if role else f"<p>{_text(text)}</p>"
        case Note():
            return _note(block)
        case document.Bullets(items):
            return _steps(items)
        case PrintedTable():
            return _grid(block)
        case document.Facts(parts):
            facts = (f"<div>{_defined(label, items)}</div>" for label, items in parts)
            return f'<dl class="facts">{"".join(facts)}</dl>'
        case document.Glossary(definitions):
            terms = (
                f'<div id="{escape(anchor)}">{_defined(title, [item])}</div>'
                for anchor, title, item in definitions
            )
            return f'<dl class="glossary">{"".join(terms)}</dl>'
        case document.Lookup(entries):
            pairs = (f"<div><dt>{escape(k)}</dt> <dd>{escape(v)}</dd></div>" for k, v in entries)
            return f'<dl class="lookup">{"".join(pairs)}</dl>'
        case _:
            assert_never(block)


def _defined(title: str, items: Sequence[Item]) -> str:
    return f"<dt>{escape(title)}</dt><dd>{_lines(items)}</dd>"


def _text(text: Text) -> str:
    return "".join(map(_styled, runs(text)))


def _styled(run: Styled) -> str:
    if run.target:
        return f'<a class="{run.style}" href="#{escape(run.target)}">{escape(run.text)}</a>'
    opening, closing = _TAGS.get(run.style, ("", ""))
    return f"{opening}{escape(run.text)}{closing}"


def _note(note: Note) -> str:
    return f'<p class="remark {note.kind}"><b>{escape(note.label)}</b> {_text(note.text)}</p>'


def _item(item: Item) -> str:
    return _text(item.text) + _steps(item.children) + "".join(map(_note, item.notes))


def _lines(items: Sequence[Item]) -> str:
    return "".join(f'<div class="line">{_item(item)}</div>' for item in items)


def _steps(items: Sequence[Item]) -> str:
    inner = "".join(f"<li>{_item(item)}</li>" for item in items)
    return inner and f'<ul class="steps">{inner}</ul>'


def _grid(grid: PrintedTable) -> str:
    head = "".join(f'<th scope="col">{_text(cell)}</th>' for cell in grid.header)
    head += '<th scope="col" class="chance">Chance</th>' * grid.has_chances
    full_bar = max([_LEAST_FULL_BAR, *(line.chance for line in grid.lines if line.chance)])
    narrow = ' class="band"' * all(len(line.key) <= _WIDEST_NARROW for line in grid.lines)
    rows = []
    for line in grid.lines:
        cells = "".join(f"<td>{_lines(cell)}</td>" for cell in line.cells)
        chance = "" if line.chance is None else _bar(line.chance, full_bar)
        rows.append(f'<tr><th scope="row"{narrow}>{escape(line.key)}</th>{cells}{chance}</tr>')
    caption = f"<figcaption>{_text(grid.caption)}</figcaption>" * bool(plain(grid.caption))
    return (
        f'<figure><div class="grid"><table><thead><tr>{head}</tr></thead>'
        f"<tbody>{''.join(rows)}</tbody></table></div>{caption}</figure>"
    )


def _bar(chance: Fraction, full_bar: Fraction) -> str:
    width = max(float(100 * chance / full_bar), 1) if chance else 0
    return (
        f'<td class="chance"><span>{escape(percent(chance))}</span>'
        f'<svg viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true">'
        f'<rect width="{width:.1f}" height="10"/></svg></td>'
    )

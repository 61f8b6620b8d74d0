"""A page of Markdown or plain text: its headings, its tables and the prose between them."""

import re

from scathe.diagnostics import Source, Span
from scathe.model.written import Scalar
from scathe.support import limits
from scathe.tables.formats import html
from scathe.tables.formats.file import File
from scathe.tables.formats.page import Page
from scathe.tables.grids import Cells, Grid, cell_at, within
from scathe.tables.notation.markup import from_markdown
from scathe.tables.notation.rolls import DIE
from scathe.tables.notation.text_lines import is_title, row_start

_BARS = ("|", "│")
_RULE = re.compile(r"[-:=+|\s─━═│┼├┤┌┐└┘┬┴╔╗╚╝╠╣╦╩╬]*")
_TABLE = re.compile(
    r"^[> \t]*+(?=[-:+ \t]*+\|)(?=[:|+ \t]*+-)[-:|+ \t]++$|^\+--[-+]*+$|^ *\|.*\|$|^```|<table\b|│",
    re.MULTILINE | re.IGNORECASE,
)
_MARKDOWN = re.compile(r"\*\*|\]\(|^#{1,6} |^```", re.MULTILINE)
_QUOTE = re.compile(r"(?:[ \t]*+>(?![=\d]| \d+[ \t]*\|))*+")
_HEADING = re.compile(r"(#{1,6})(?!#)[ \t]*+(?=\D|\d.)|<h([1-6])\b[^<>]*>")
_BOLD_LINE = re.compile(r"(\*\*|__)[^*_]{1,100}\1:?")
_BLOCK = re.compile(r"<!--|<(style|script|table)\b|\A---\n(?=\w+:)", re.IGNORECASE)
_CELL = re.compile(r"(?:\\.|\[\[[^\[\]]*+\]\]|[^|│])*+")
_LOST_BARS = re.compile(r"\d+(?:[-–]\d+|\+)? +[A-Z]")
_TABLE_TAG = re.compile(r"<(/?)table\b[^<>]*>?", re.IGNORECASE)


def has_drawn_table(text: str) -> bool:
    return _TABLE.search(text) is not None


def recognises(file: File) -> bool:
    return True


def read(file: File) -> list[Grid]:
    source, text = file.source, file.text
    page = Page(from_markdown) if file.is_markdown or _MARKDOWN.search(text) else Page()
    reader = _Reader(source, page)
    done = at = 0
    unclosed = set()
    while block := _BLOCK.search(text, at):
        tag = (block[1] or "").lower()
        closer = f"</{tag}>" if tag else "-->" if block[0] == "<!--" else "\n---"
        found = None if closer in unclosed else re.compile(closer, re.I).search(text, block.end())
        if not found:
            unclosed.add(closer)
            at = block.end()
            continue
        at = found.end()
        line_start = max(done, text.rfind("\n", done, block.start()) + 1)
        if text[line_start : block.start()].lstrip().startswith("|"):
            continue  # inside a cell
        reader.read(done, block.start())
        if tag == "table":
            at = _html_table_end(text, block.start())
            html.feed(page, Span(source, block.start(), at))
        done = at
    reader.read(done, len(text))
    return page.finish()


def _html_table_end(text: str, start: int) -> int:
    depth = 0
    for tag in _TABLE_TAG.finditer(text, start):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    return len(text)


class _Reader:
    def __init__(self, source: Source, page: Page) -> None:
        self.source = source
        self.page = page
        self.cells = 0

    def read(self, start: int, end: int) -> None:
        lines = []
        for text in self.source.text[start:end].split("\n"):
            quote = _QUOTE.match(text)
            lines.append(
                cell_at(self.source, start + (quote.end() if quote else 0), start + len(text))
            )
            start += len(text) + 1
        at = 0
        while at < len(lines):
            after = _table_end(lines, at)
            if after > at:
                self._add_drawn(lines[at:after])
            else:
                self._add_line(lines[at])
            at = max(after, at + 1)

    def _add_line(self, line: Scalar) -> None:
        text = line.text
        last = self.page.prose[-1] if self.page.prose else None
        heading = _HEADING.match(text)
        # Under a line such as 'd6 Rooms', table importers mark a description with '###'.
        if heading and not (text.startswith("### ") and last and DIE.match(last.text)):
            words = cell_at(self.source, line.span.start + heading.end(), line.span.end)
            title = re.sub(r" #+$| ?\{[#.:][^{}]*\}$", "", words.text)
            self._add_heading(len(heading[1] or "") or int(heading[2]), Scalar(title, words.span))
        elif _BOLD_LINE.fullmatch(text) and not row_start(line) and not (last and last.text):
            self._add_heading(7, line)
        elif text.startswith(("```", "~~~")):
            self.page.prose.append(Scalar("", line.span))
        elif len(text) > 2 and _RULE.fullmatch(text):
            alone = len(self.page.prose) < 2 or not self.page.prose[-2].text
            if last and last.text and alone and len(set(text)) == 1 and is_title(last):
                self._add_heading(1 if text[0] == "=" else 2, self.page.prose.pop())
        else:
            self.page.prose.append(line)

    def _add_heading(self, level: int, title: Scalar) -> None:
        self.page.heading(level, from_markdown(title))

    def _add_drawn(self, lines: Cells) -> None:
        rows = [
            [from_markdown(cell) for cell in self._split(line)]
            for at, line in enumerate(lines)
            # An empty header is drawn with bars alone.
            if line.text and not (_RULE.fullmatch(line.text) and (at or "-" in line.text))
        ]
        self.page.table(rows)

    def _split(self, line: Scalar) -> Cells:
        at, end = line.span.start + line.text.startswith(_BARS), line.span.end
        cells = []
        while at < end and (match := _CELL.match(self.source.text, at, end)):
            cells.append(cell_at(self.source, at, match.end()))
            at = match.end() + 1
            self.cells += 1
            within(self.cells, limits.TABLE_CELLS, "cells", line.span)
        return cells


def _table_end(lines: Cells, start: int) -> int:
    """Where the table drawn with bars that begins at a line ends, if one does."""

    def text(at: int) -> str:
        return lines[at].text if at < len(lines) else ""

    def next_filled(at: int) -> int:
        return next((place for place in range(at, len(lines)) if text(place)), len(lines))

    first = text(start)
    opens = first.startswith(_BARS)
    if not _is_barred(first) or not (opens or _is_ruled(first) or _is_ruled(text(start + 1))):
        return start
    end = start + 1
    while True:
        line = text(end)
        if _is_barred(line):
            is_row = not opens or not line[0].isalpha() or line[-1] == "|"
        else:  # a row may have lost its bars
            is_row = bool(text(end - 1) and _LOST_BARS.match(line))
        if is_row or line.startswith(("├", "╠")) or _is_ruled(line):
            end += 1
            continue
        # An empty line inside a table does not end it, unless a new header follows.
        after = next_filled(end)
        rule = text(next_filled(after + 1))
        is_new = _is_ruled(rule) and _is_barred(rule)
        if after == end or not text(after).startswith(_BARS) or is_new:
            return end
        end = after


def _is_barred(line: str) -> bool:
    return "|" in line or "│" in line or (line.startswith(("+-", "+=")) and line[-1] == "+")


def _is_ruled(line: str) -> bool:
    return "-" in line and _RULE.fullmatch(line) is not None

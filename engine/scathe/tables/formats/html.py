"""Web pages, and the HTML tables inside Markdown."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from scathe.diagnostics import Source, Span
from scathe.model.written import Scalar
from scathe.support import limits
from scathe.tables.formats.file import File
from scathe.tables.formats.page import Page
from scathe.tables.grids import Grid, Spanning, span_count, spread, within
from scathe.tables.notation.markup import BREAKS, unbolded

_OPENING = re.compile(r"\s*<(?:!doctype html|html|head|body|\?xml)\b", re.IGNORECASE)
_FRAGMENT = re.compile(r"\s*<(?:h[1-6]|table|div|p|ol|ul|section|meta)\b", re.IGNORECASE)
_MARKDOWN = re.compile(r"^(?:#{1,6} |\|)", re.MULTILINE)
_HIDDEN = ("script", "style", "title", "template", "nav")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_NO_TAG = re.compile(r"""<(?!!--|(?:[^<>=]|= *+(?:"[^"]{0,9999}+"|'[^']{0,9999}+'|(?!["'])))*+>)""")
_LESS_THAN = "\ufdd0"  # a noncharacter, which stands for a '<' that opens no tag
_FOOTNOTE = re.compile(r"\s*\W?\w?\W?\s*")


def recognises(file: File) -> bool:
    if file.suffix in (".html", ".htm") or _OPENING.match(file.source.text):
        return "<" in file.source.text
    return bool(_FRAGMENT.match(file.source.text)) and not _MARKDOWN.search(file.source.text)


def read(file: File) -> list[Grid]:
    page = Page()
    feed(page, file.source.whole())
    return page.finish()


def feed(page: Page, span: Span) -> None:
    reader = _Reader(page, span)
    # The parser refuses a marked section that it does not know, where a browser sees a comment.
    text = span.text.replace("<![", "<!-")
    # It also searches all the rest of the text for the end of each tag or comment that has none.
    comments = text.rfind("-->") + 1
    text = text[:comments] + text[comments:].replace("<!--", f"{_LESS_THAN}!--")
    reader.feed(_NO_TAG.sub(_LESS_THAN, text))
    reader.close()
    while reader.tables:
        reader.end_table()
    reader.end_line()


@dataclass
class _Words:
    """The text of a cell, a heading or a line, as it is gathered."""

    parts: list[str] = field(default_factory=list)
    start: int = 0
    end: int = 0
    wide: int = 1
    high: int = 1

    def cell(self, source: Source) -> Scalar:
        lines = (" ".join(line.split()) for line in "".join(self.parts).split("\n"))
        return Scalar(unbolded("\n".join(filter(None, lines))), Span(source, self.start, self.end))


@dataclass
class _Table:
    rows: list[list[_Words]] = field(default_factory=list)
    caption: _Words | None = None
    strays: list[_Words] = field(default_factory=list)
    inner: list["_Table"] = field(default_factory=list)


class _Reader(HTMLParser):
    """An end tag may be left out, so each part also ends where the next begins."""

    def __init__(self, page: Page, span: Span) -> None:
        super().__init__()
        self.page, self.source = page, span.source
        self.starts = [span.start, *(span.start + m.end() for m in re.finditer("\n", span.text))]
        self.words = self._fresh()
        self.tables: list[_Table] = []
        self.outer: list[_Words] = []  # what each open table interrupted
        self.lists: list[int | None] = []  # the next number of each open list
        self.hidden = self.previous = ""
        self.level = self.tags = 0
        self.preformatted = False

    def _fresh(self) -> _Words:
        line, column = self.getpos()
        return _Words([], self.starts[line - 1] + column, self.starts[line - 1] + column)

    def handle_data(self, data: str) -> None:
        if self.hidden or (self.previous == "sup" and _FOOTNOTE.fullmatch(data)):
            return
        data = data.replace(_LESS_THAN, "<")
        if data.strip():
            at = self._fresh().start
            if self.words.start == self.words.end:
                self.words.start = at + len(data) - len(data.lstrip())
            self.words.end = max(self.words.start, at + len(data.rstrip()))
        self.words.parts.append(data if self.preformatted else data.replace("\n", " "))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags += 1
        self.previous = tag
        where = Span(self.source, self.words.start, self.words.start)
        within(self.tags, limits.WORKBOOK_TAGS, "tags", where)
        within(len(self.tables), limits.JSON_DEPTH, "tables inside one another", where)
        if self.hidden or tag in _HIDDEN:
            self.hidden = self.hidden or tag
        elif tag == "table":
            self._start_table()
        elif self.tables:
            self._start_in_table(tag, dict(attrs))
        elif tag in BREAKS or tag == "pre":
            self._start_block(tag, dict(attrs))

    def handle_endtag(self, tag: str) -> None:
        self.previous = ""
        if self.hidden:
            self.hidden = "" if tag == self.hidden else self.hidden
        elif not self.tables:
            if tag in BREAKS or tag == "pre":
                self.end_line(parted=tag != "li")
            if tag in ("ol", "ul") and self.lists:
                self.lists.pop()
        elif tag == "table":
            self.end_table()
        elif tag in ("td", "th", "tr", "caption"):
            self._leave_cell()
        elif tag in BREAKS:
            self.words.parts.append("\n")

    def _start_block(self, tag: str, attributes: dict[str, str | None]) -> None:
        if tag == "br" or (self.lists and tag != "li") or (tag == "li" and len(self.lists) > 1):
            self.words.parts.append(" " if self.lists or self.level else "\n")
        else:
            self.end_line(parted=tag != "li")
        self.level = int(tag[1]) if tag in _HEADINGS else self.level
        self.preformatted |= tag == "pre"
        if tag in ("ol", "ul"):
            self.lists.append(span_count(attributes.get("start")) if tag == "ol" else None)
        elif tag == "li" and len(self.lists) == 1:
            number = span_count(attributes["value"]) if "value" in attributes else self.lists[0]
            self.words.parts.append("- " if number is None else f"{number}. ")
            self.lists[0] = None if number is None else number + 1

    def end_line(self, *, parted: bool = True) -> None:
        text, span = self.words.cell(self.source)
        if self.level and text:
            self.page.heading(self.level, Scalar(text, span))
        elif text:
            self.page.prose += [Scalar(line, span) for line in text.split("\n")]
        if parted and not self.lists:
            self.page.prose.append(Scalar("", span))
        self.words, self.level, self.preformatted = self._fresh(), 0, False

    def _start_table(self) -> None:
        table = _Table()
        if self.tables:
            # A table inside a result is named after that result.
            table.caption = self.words
            self.tables[0].inner.append(table)
        else:
            self.end_line()
        self.tables.append(table)
        self.outer.append(self.words)
        self._leave_cell()

    def _leave_cell(self) -> None:
        self.words = self._fresh()
        self.tables[-1].strays.append(self.words)

    def _start_in_table(self, tag: str, attributes: dict[str, str | None]) -> None:
        table = self.tables[-1]
        if tag == "tr" or (tag in ("td", "th") and not table.rows):
            table.rows.append([])
            self._leave_cell()
        if tag in ("td", "th"):
            self.words = self._fresh()
            self.words.wide = span_count(attributes.get("colspan"))
            self.words.high = span_count(attributes.get("rowspan"))
            table.rows[-1].append(self.words)
        elif tag == "caption":
            table.caption = self.words = self._fresh()
        elif tag in BREAKS:
            self.words.parts.append("\n")

    def end_table(self) -> None:
        ended, self.words = self.tables.pop(), self.outer.pop()
        self.words.parts.append("\n")
        for table in [] if self.tables else [ended, *ended.inner]:
            rows = [[Spanning(w.cell(self.source), w.wide, w.high) for w in r] for r in table.rows]
            caption = table.caption.cell(self.source) if table.caption else None
            strays = (words.cell(self.source) for words in table.strays if words.start < words.end)
            self.page.table(spread(rows), caption, strays)

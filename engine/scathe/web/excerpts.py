"""The source lines around a problem."""

from typing import NamedTuple

from scathe.diagnostics import Span

_AROUND = 1
_WIDTH = 160


class ExcerptLine(NamedTuple):
    """`marked` is None on a line that is only there for context."""

    number: int
    before: str
    marked: str | None = None
    after: str = ""


def excerpt(span: Span) -> list[ExcerptLine]:
    source, line = span.source, span.source.line(span.line)
    if not source.text:
        return []
    text, end = source.text, min(span.end, line.end)
    before = _cut(text[line.start : span.start][::-1])[::-1]
    own = ExcerptLine(span.line, before, _cut(text[span.start : end]), _cut(text[end : line.end]))
    last = source.locate(len(text) - text.endswith("\n"))[0]
    above = range(max(1, span.line - _AROUND), span.line)
    below = range(span.line + 1, min(last, span.line + _AROUND) + 1)
    return [
        own if number == span.line else ExcerptLine(number, _cut(source.line(number).text))
        for number in (*above, span.line, *below)
    ]


def _cut(text: str) -> str:
    return text if len(text) <= _WIDTH else text[:_WIDTH] + "…"

"""The source lines around a problem."""

from typing import NamedTuple

from scathe.diagnostics import Span

_AROUND = 1
_WIDTH = 160


class Line(NamedTuple):
    """`marked` is None on a line that is only there for context."""

    number: int
    before: str
    marked: str | None = None
    after: str = ""


def excerpt(span: Span) -> list[Line]:
    source, lines = span.source, []
    last = source.locate(len(source.text) - source.text.endswith("\n"))[0]
    for number in range(max(1, span.line - _AROUND), min(last, span.line + _AROUND) + 1):
        if number != span.line:
            lines.append(Line(number, _cut(source.line(number).text)))
    line = source.line(span.line)
    before = source.text[line.start : span.start]
    end = min(span.end, line.end)
    lines.append(
        Line(
            span.line,
            _cut(before[::-1])[::-1],
            _cut(source.text[span.start : end]),
            _cut(source.text[end : line.end]),
        )
    )
    return sorted(lines, key=lambda each: each.number) if source.text else []


def _cut(text: str) -> str:
    return text if len(text) <= _WIDTH else text[:_WIDTH] + "…"
